/* The macros that are defined at some point of a shader, and their expansion. */
#pragma once

#include "base/util/strmap.h"
#include "game/glsl/code.h"

/* Starts zeroed but for the two pointers. */
struct macros {
    struct arena *arena; /* owns the tokens that ## makes */
    struct glsl_fault *fault;
    struct macro *items;
    size_t count;
    struct strmap index;
    size_t work; /* so that macros which multiply cannot take for ever */
};

/* Takes the #define at `directive`. The tokens are borrowed; `is_source` tells whether they count as origins.
 */
bool macros_define(struct macros *macros, const struct tokens *tokens, size_t directive, bool is_source);

void macros_undefine(struct macros *macros, const char *name);
bool macros_have(const struct macros *macros, const char *name);

/* Appends the expansion of `input` to `out`. False with the fault set. */
bool macros_expand(struct macros *macros, const struct code *input, struct code *out);

void macros_free(struct macros *macros);
