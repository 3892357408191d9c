/* Fills the {{name}} slots of an embedded template. */
#pragma once

#include "base/util/buffer.h"

struct slot {
    const char *name, *value;
};

/* The slots for template_fill, such as SLOTS({"id", id}, {"height", height}). */
#define SLOTS(...) ((const struct slot[]){__VA_ARGS__, {NULL, NULL}})

/* Appends the template at `path`. Values go in as they are and are not searched for slots, so the caller
 * quotes them for the template's language. A line whose slot has a NULL value is left out. */
void template_fill(struct buffer *out, const char *path, const struct slot *slots);
