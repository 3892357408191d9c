/* Setting keys of the project's parts. */
#pragma once

#include "studio/requests/exchange.h"

/* Gives the request's `changes` to its `ids`, as the project's next step. `run` marks that step as made by a
 * run of typing, or is 0. False after a refusal. */
bool editing_set_keys(struct exchange *exchange, uint64_t run);
