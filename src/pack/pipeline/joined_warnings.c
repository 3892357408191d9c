#include "pack/pipeline/joined_warnings.h"

#define MOST_NAMED 200

/* The value that it advises for `background`, or NULL. */
static const char *advice_of(const struct diagnostic *item) {
    bool is_such = item->severity == SEVERITY_WARNING && item->subject.file && item->advice_count == 1 &&
                   text_equal(item->advice[0].key, "background");
    return is_such ? item->advice[0].value : NULL;
}

static char *word_joined(bool is_safe, const struct strings *files) {
    struct arena arena = {0};
    const char *list = message_list(&arena, files, MOST_NAMED);
    char *message =
        is_safe ? message_new(
                      "%zu pictures touch their border, so `background: auto` leaves them; give them "
                      "`background: \"#ffffff\"`, or the colour after their name, or `false` to keep it: %s",
                      files->count, list)
                : message_new(
                      "%zu drawings touch their border and may have a body of the background's colour, so "
                      "`background: auto` leaves them; give them `background: false`, or clear them in an "
                      "image editor: %s",
                      files->count, list);
    arena_free(&arena);
    return message;
}

/* Joins those that advise a colour, or else those that advise `false`. */
static void join(struct diag *diag, bool is_safe) {
    struct strings files = {0};
    size_t kept = 0, first = 0;
    for (size_t i = 0; i < diag->count; i++) {
        struct diagnostic item = diag->items[i];
        const char *value = advice_of(&item);
        bool joins = value && text_equal(value, "false") != is_safe;
        if (joins) {
            first = files.count ? first : kept;
            bool needs_colour = is_safe && !text_equal(value, "\"#ffffff\"");
            strings_add(&files, needs_colour ? mem_format("%s (%s)", item.subject.file, value)
                                             : mem_string(item.subject.file));
        }
        if (joins && files.count > 1)
            diag_free(&(struct diag){mem_copy(&item, sizeof item), .count = 1});
        else
            diag->items[kept++] = item;
    }
    diag->count = kept;
    if (files.count > 1) {
        free(diag->items[first].message);
        diag->items[first].message = word_joined(is_safe, &files);
    }
    strings_free(&files);
}

void joined_warnings_apply(struct diag *diag) {
    join(diag, true);
    join(diag, false);
}
