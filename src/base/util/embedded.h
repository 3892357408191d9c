/* The shaders, the templates, the pages and the demo, compiled into the program. */
#pragma once

#include "base/util/buffer.h"

struct embedded_file {
    const char *path;   /* from the repository's root */
    struct bytes bytes; /* a zero byte follows them */
};

/* Sorted by path, and ended by a NULL path. The build generates it. */
extern const struct embedded_file embedded_files[];

/* `data` is NULL if there is no such file. */
struct bytes embedded_find(const char *path);

/* A file that the code knows to be there. */
const char *embedded_text(const char *path);
