/* A reader whose frames are the cells of one picture: a strip, a grid, or a classic sheet. */
#pragma once

#include "picture/clip/options.h"
#include "picture/clip/spacing.h"
#include "picture/codec/reader.h"

/* A picture that is decoded once, however often it is cut. Starts zeroed but for the files. */
struct cutter_input {
    struct bytes file;
    struct bytes mcmeta,
        json; /* beside the picture, under its name; `data` is NULL for one that is not there */
    struct image picture;
    struct diag messages; /* of decoding */
    struct plain_lines lines;
};

/* `ordered` says that the entry picks among the cells itself, so that empty ones need no warning. The input
 * must outlive the reader. NULL after an error. */
struct reader *cutter_open(struct cutter_input *input, const struct cut_spec *cut, bool ordered,
                           struct diag *diag);

/* Where in the picture a frame lies, for a reader from cutter_open. */
struct rect cutter_frame_place(const struct reader *reader, int index);

void cutter_input_free(struct cutter_input *input);

/* Whether a file is a sheet that describes itself in its first pixels. */
bool cutter_knows_grid(struct bytes picture);
