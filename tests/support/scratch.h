/* A temporary folder for a test's files. Anything that goes wrong here fails the test. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"

struct scratch {
    const char *path;   /* absolute, under $TMPDIR or /tmp */
    struct arena arena; /* owns every result below; the test may use it too */
};

struct scratch *scratch_new(void);

/* Removes the folder and all in it. */
void scratch_free(struct scratch *scratch);

/* The same two as cmocka fixtures, with the scratch in `*state`. */
int scratch_setup(void **state);
int scratch_teardown(void **state);

/* The absolute path of a name inside the folder. */
const char *scratch_path(struct scratch *scratch, const char *name);

/* These make the folders on the way, and return the file's absolute path. */
const char *scratch_write(struct scratch *scratch, const char *name, struct bytes contents);
const char *scratch_write_text(struct scratch *scratch, const char *name, const char *text);

/* A zero byte follows the contents. */
struct bytes scratch_read(struct scratch *scratch, const char *name);
