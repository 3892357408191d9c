/* The arithmetic of #if. */
#pragma once

#include "game/glsl/code.h"

/* The value of an expression whose macros are expanded; any word that is left counts as 0.
 * False if it is not an expression. */
bool condition_evaluate(const struct code *expression, int64_t *value);
