#include "app/cli/terminal.h"

#include "app/cli/annotation.h"
#include "app/cli/arguments.h"
#include "app/os/os.h"
#include "base/util/json.h"
#include "base/util/message.h"
#include "base/util/quote.h"
#include "base/util/utf8.h"

const char *terminal_words(struct arena *arena, const char *message) {
    return arena_keep(arena, message_words(message, os_language()));
}

const char *terminal_column(struct arena *arena, const char *message, int width) {
    const char *words = terminal_words(arena, message);
    for (const char *at = words; *at;)
        width -= utf8_width(utf8_next(&at));
    return arena_format(arena, "%s%*s", words, width > 0 ? width : 0, "");
}

static bool wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    return os_is_terminal(stderr) && !(refusal && *refusal);
}

static void print_excerpt(const struct diagnostic *item, const char *color, const char *plain) {
    struct arena arena = {0};
    int indent = 0;
    const char *at = item->excerpt;
    for (int column = 1; column < item->excerpt_column && *at; column++)
        indent += utf8_width(utf8_next(&at));
    fprintf(stderr, "%5d | %s\n      | %*s%s^%s\n", item->line, quote_terminal(&arena, item->excerpt), indent,
            "", color, plain);
    arena_free(&arena);
}

static void print_diagnostic(const struct diagnostic *item, struct arena *arena) {
    bool colored = wants_color(), error = item->severity == SEVERITY_ERROR;
    const char *color = !colored ? ""
                        : error  ? "\033[1;31m"
                                 : "\033[1;33m",
               *plain = colored ? "\033[0m" : "";
    const char *where = item->file ? item->file : "packgen";
    if (item->line > 0)
        where = arena_format(arena, "%s:%d:%d", where, item->line, item->column);
    fprintf(stderr, "%s: %s%s%s ", quote_terminal(arena, where), color,
            terminal_words(arena, error ? MESSAGE("error:") : MESSAGE("warning:")), plain);
    terminal_print(stderr, item->message);
    if (item->excerpt && *item->excerpt)
        print_excerpt(item, color, plain);
}

int terminal_report(struct diag *diag, FILE *annotations) {
    fflush(stdout);
    for (size_t i = 0; i < diag->count; i++) {
        struct arena arena = {0};
        print_diagnostic(&diag->items[i], &arena);
        annotation_print(&diag->items[i], annotations);
        arena_free(&arena);
    }
    int status = diag->errors ? EXIT_FAULT : EXIT_DONE;
    diag_free(diag);
    return status;
}

void terminal_print(FILE *stream, const char *message) {
    struct arena arena = {0};
    fprintf(stream, "%s\n", quote_terminal(&arena, terminal_words(&arena, message)));
    arena_free(&arena);
}

void terminal_json(const json_t *json) {
    struct arena arena = {0};
    /* The same string in JSON, but not a command to GitHub Actions. */
    fputs(arena_keep(&arena, text_replace((const char *)json_print(&arena, json).data, "##[", "#\\u0023[")),
          stdout);
    arena_free(&arena);
}

void terminal_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = message_vnew(format, arguments);
    va_end(arguments);
    terminal_print(stdout, message);
    free(message);
}
