#include "app/cli/arguments.h"

#include "app/cli/terminal.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "pack/manifest/value.h"

#include <stdio.h>
#include <string.h>

bool arguments_refuse(const struct arguments *arguments, const char *format, ...) {
    struct arena arena = {0};
    va_list values;
    va_start(values, format);
    const char *message = arena_keep(&arena, message_vnew(format, values));
    va_end(values);
    terminal_print(stderr, message_format(&arena, "packgen: error: %s", message));
    terminal_print(stderr, arguments->command
                               ? message_format(&arena, "Try `packgen %s --help`.", arguments->command)
                               : MESSAGE("Try `packgen --help`."));
    arena_free(&arena);
    return false;
}

/* Also finds a value that is joined to the option. */
static const struct option *find_option(const struct option *options, const char *word, const char **joined) {
    for (; options->name; options++) {
        size_t length = strlen(options->name);
        if (word[1] == '-' && strncmp(word + 2, options->name, length) == 0 &&
            strchr("=", word[2 + length])) {
            *joined = word[2 + length] ? word + 3 + length : NULL;
            return options;
        }
        if (word[1] == options->letter) {
            *joined = word[2] ? word + 2 : NULL;
            return options;
        }
    }
    return NULL;
}

static bool refuse_option(const struct arguments *arguments, const struct option *options, const char *word) {
    for (; options->name; options++)
        if (text_nearest(word + strspn(word, "-"), &options->name, 1))
            return arguments_refuse(arguments, "unknown option %s; did you mean --%s?", word, options->name);
    return arguments_refuse(arguments, "unknown option %s", word);
}

static bool take_option(const struct arguments *arguments, const struct option *options, char ***words) {
    const char *word = **words, *value = NULL;
    const struct option *option = find_option(options, word, &value);
    if (!option)
        return refuse_option(arguments, options, word);
    if (option->flag) {
        *option->flag = true;
        return !value || arguments_refuse(arguments, "--%s takes no value", option->name);
    }
    if (!value && (*words)[1])
        value = *++*words;
    *option->value = value;
    return (value && *value) || arguments_refuse(arguments, "%s needs a value", word);
}

bool arguments_parse(struct arguments *arguments, const struct option *options, int least, int most) {
    bool options_ended = false;
    arguments->operands = (const char **)arguments->words;
    for (char **words = arguments->words; *words; words++) {
        if (!options_ended && text_equal(*words, "--")) {
            options_ended = true;
        } else if (!options_ended && (*words)[0] == '-' && (*words)[1]) {
            if (!take_option(arguments, options, &words))
                return false;
        } else if (arguments->operand_count == most) {
            return arguments_refuse(
                arguments, "%s is one argument too many; put quotes around a path with spaces", *words);
        } else {
            arguments->operands[arguments->operand_count++] = *words;
        }
    }
    return arguments->operand_count >= least ||
           arguments_refuse(arguments, least == 1 ? "`%s` needs a file" : "`%s` needs two files",
                            arguments->command);
}

bool arguments_number(const struct arguments *arguments, const char *option, const char *value, int least,
                      int most, int *number) {
    return !value || (value_parse_integer(value, number) && *number >= least && *number <= most) ||
           arguments_refuse(arguments, "%s takes a whole number from %d to %d, not %s", option, least, most,
                            value);
}
