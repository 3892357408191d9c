/* Runs another program and waits for it. */
#pragma once

#include "support/scratch.h"

struct command_result {
    int status;         /* the exit status, or 128 plus the signal that ended it */
    const char *output; /* standard output and error together; the scratch owns it */
};

/* Runs in the scratch folder, with no shell. `arguments` ends with NULL, and its first is looked up in PATH.
 * A program that cannot be started fails the test. */
struct command_result command_run(struct scratch *scratch, const char *const *arguments);
