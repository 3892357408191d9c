/* What each system gives to the other files of src/app/os. */
#pragma once

#include "base/util/host.h"
#include "base/util/language.h"

/* What another program prints past this many bytes is dropped. */
#define MOST_PROGRAM_MESSAGES (1 << 20)

/* How many processors this process may use. */
int system_processors(void);

/* The user's language where no variable of the environment names one. */
const struct language *system_language(void);

/* The `run_program` of the host on disk. */
int system_run_program(struct host *host, const char *const *words, struct program_result *result);
