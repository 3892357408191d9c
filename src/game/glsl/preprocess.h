/* Runs a shader's directives. Imports are left to the caller, who puts in the files that it has beforehand.
 */
#pragma once

#include "game/glsl/code.h"

struct preprocessed {
    struct code code;
    size_t *imports; /* where the live ones stand in the source */
    size_t import_count;
    bool asks_driver; /* some condition names a macro that only some drivers define */
    struct glsl_fault fault;
    struct arena arena;
};

/* `macros` is such as "A B=2". `driver_has_all` is what to assume of drivers' macros.
 * The result points into `source`. */
void preprocess(struct preprocessed *result, const struct tokens *source, const char *macros,
                bool driver_has_all);

void preprocessed_free(struct preprocessed *result);
