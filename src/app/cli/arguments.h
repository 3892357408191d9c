/* Command-line options: -x VALUE, -xVALUE, --name VALUE and --name=VALUE, anywhere among the operands. */
#pragma once

#include "base/util/host.h"

#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_FAULT = 1, EXIT_USAGE = 2 };

/* Exactly one of `flag` and `value` is set. A list of them ends with a NULL name. */
struct option {
    const char *name;
    char letter; /* 0 for none */
    bool *flag;
    const char **value;
};

struct arguments {
    struct host *host;
    const char *command;
    char **words;          /* after the command, ended by NULL */
    const char **operands; /* the words that are not options; parsing moves them to the front of `words` */
    int operand_count;
};

/* False, after printing why, if an option is unknown or the operands are not `least` to `most`. */
bool arguments_parse(struct arguments *arguments, const struct option *options, int least, int most);

/* Reads an option's value, unless that is NULL. False, after printing why, if it is not from `least` to
 * `most`. */
bool arguments_number(const struct arguments *arguments, const char *option, const char *value, int least,
                      int most, int *number);

/* Prints a usage error and where the help is. Returns false. */
bool arguments_refuse(const struct arguments *arguments, const char *format, ...) PRINTF_LIKE(2);
