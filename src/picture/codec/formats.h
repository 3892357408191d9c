/* The one table of picture formats, and of the videos that can be turned into one. To add a format, write its
 * `open` and give it a row in formats.c. */
#pragma once

#include "picture/codec/reader.h"

#define FORMAT_MOST_ENDINGS 4

struct format {
    const char *name;                             /* as people call it */
    const char *endings[FORMAT_MOST_ENDINGS + 1]; /* with the dot, in lower case; NULL after the last */
    size_t magic_offset;
    const char *magic;
    /* Sets *opened at once, so that the caller can close it even on failure. NULL for a video. */
    bool (*open)(struct reader **opened, struct bytes bytes, struct diag *diag);
};

extern const struct format formats[];
extern const size_t format_count;

/* By the name's ending, in any letter case. NULL if no row has it. */
const struct format *format_of_name(const char *path);

/* By the file's first bytes. NULL if no row has them. */
const struct format *format_of_content(struct bytes bytes);

/* Whether `text` starts anywhere in a file's first `head_size` bytes. */
bool format_head_has(struct bytes bytes, size_t head_size, const char *text);

/* Whether it is a format that packgen reads. Accepts NULL. */
static inline bool format_is_picture(const struct format *format) {
    return format && format->open;
}

/* Whether it must be converted first; see video.h. Accepts NULL. */
static inline bool format_is_video(const struct format *format) {
    return format && !format->open;
}
