#include "app/cli/terminal.h"

#include "app/cli/annotation.h"
#include "app/cli/arguments.h"
#include "app/os/os.h"
#include "base/util/quote.h"
#include "base/util/utf8.h"

static bool wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    return os_is_terminal(stderr) && !(refusal && *refusal);
}

static void print_excerpt(const struct diagnostic *item, const char *color, const char *plain) {
    int indent = 0;
    const char *at = item->excerpt;
    for (int column = 1; column < item->excerpt_column && *at; column++)
        indent += utf8_width(utf8_next(&at));
    fprintf(stderr, "%5d | %s\n      | %*s%s^%s\n", item->line, item->excerpt, indent, "", color, plain);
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
    fprintf(stderr, "%s: %s%s:%s %s\n", quote_terminal(arena, where), color, error ? "error" : "warning",
            plain, quote_terminal(arena, item->message));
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

void terminal_line(const char *format, ...) {
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    puts(quote_terminal(&arena, arena_keep(&arena, mem_vformat(format, arguments))));
    va_end(arguments);
    arena_free(&arena);
}
