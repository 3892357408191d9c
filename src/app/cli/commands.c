#include "app/cli/commands.h"

#include "app/cli/help.h"
#include "base/util/text.h"
#include "base/util/version.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(struct arguments *arguments);
} commands[] = {
    {"build", command_build},   {"init", command_init},     {"add", command_add},
    {"sprite", command_sprite}, {"verify", command_verify}, {"preview", command_preview},
    {"studio", command_studio}, {"import", command_import}, {"deploy", command_deploy},
    {"patch", command_patch},
};

static int print_help(const char *topic, FILE *stream) {
    help_print(topic, stream);
    return stream == stdout ? EXIT_DONE : EXIT_USAGE;
}

static bool asks_for_help(char **words) {
    for (; *words && !text_equal(*words, "--"); words++)
        if (text_equal(*words, "--help") || text_equal(*words, "-h"))
            return true;
    return false;
}

int commands_run(struct host *host, char **words) {
    if (!*words)
        return print_help("packgen", stderr);
    if (text_equal(*words, "--version") || text_equal(*words, "-V")) {
        printf("packgen %s\n", packgen_version);
        return EXIT_DONE;
    }
    bool help_first = text_equal(*words, "help") || text_equal(*words, "--help") || text_equal(*words, "-h");
    if (help_first && !*++words)
        return print_help("packgen", stdout);
    if (help_first && text_equal(*words, "keys"))
        return print_help("keys", stdout);

    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i].name;
        if (!text_equal(*words, names[i]))
            continue;
        struct arguments arguments = {.host = host, .command = names[i], .words = words + 1};
        return help_first || asks_for_help(words) ? print_help(names[i], stdout)
                                                  : commands[i].run(&arguments);
    }
    const char *nearest =
        text_ends_with(*words, ".yml") ? "build" : text_nearest(*words, names, COUNT_OF(names));
    if (nearest)
        arguments_refuse(&(struct arguments){0}, "unknown command %s; did you mean `packgen %s`?", *words,
                         nearest);
    else
        arguments_refuse(&(struct arguments){0}, "unknown command %s", *words);
    return EXIT_USAGE;
}
