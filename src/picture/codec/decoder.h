/* What the file of each format needs. */
#pragma once

#include "picture/codec/reader.h"

/* Each sets *opened at once, so that the caller can close it even on failure. */
bool gif_open(struct reader **opened, struct bytes bytes, struct diag *diag);
bool png_open(struct reader **opened, struct bytes bytes, struct diag *diag);
bool webp_open(struct reader **opened, struct bytes bytes, struct diag *diag);
bool jpeg_open(struct reader **opened, struct bytes bytes, struct diag *diag);

/* Refuses a size of nothing, or past the limit for one frame. */
bool decoder_check_size(uint64_t width, uint64_t height, struct diag *diag);

/* Refuses `pixels` past the limit for a whole source. */
bool decoder_check_total(uint64_t pixels, struct diag *diag);

/* Sets the outline's size, if it is within the limits. */
bool decoder_set_size(struct reader *reader, uint64_t width, uint64_t height);

/* Adds a frame to an outline that has its size, if that is within the limits. */
bool decoder_add_frame(struct reader *reader, uint32_t delay_us);

/* A delay as browsers play it: 10 ms or less means 100 ms. */
uint32_t decoder_browser_delay(uint64_t delay_us);

/* Allocates a transparent image of the outline's size, unless it has pixels already. */
bool decoder_need_canvas(struct reader *reader, struct image *canvas);

/* Returns false. */
bool decoder_report_no_memory(struct diag *diag);

/* Says that only the frames in the outline are left. False, with an error, if there are none. */
bool decoder_report_cut_off(struct reader *reader);

/* The start of a reader that changes another's frames, with a copy of its outline. */
struct reader decoder_wrap(const struct reader *inner,
                           bool (*read)(struct reader *reader, int index, struct frame *frame),
                           void (*release)(struct reader *reader));

/* The result of an `open`: the reader, or NULL once it is closed. */
struct reader *decoder_finish(struct reader *reader, bool ok);
