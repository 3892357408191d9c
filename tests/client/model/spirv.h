/* Lists what a SPIR-V module declares. It needs the names, which `glslc -O0` keeps. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"

/* The values are SPIR-V's storage classes. */
enum storage { STORAGE_SAMPLER = 0, STORAGE_INPUT = 1, STORAGE_BLOCK = 2, STORAGE_OUTPUT = 3 };

struct declaration {
    const char *name; /* points into the module; for a block, the name of its type */
    enum storage storage;
    int location;   /* or -1 */
    int components; /* of a float or a vector of floats, else 0 */
    bool flat;
    size_t number_at; /* the word of the module that holds its location or its binding */
    const struct declaration *next;
};

/* Built-in variables are left out. The arena owns the list. A malformed module fails the test. */
const struct declaration *spirv_declarations(struct arena *arena, struct bytes module);
