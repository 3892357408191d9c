#include "base/util/diag.h"

#include "base/util/utf8.h"

#define EXCERPT_LEAD 80
#define EXCERPT_LENGTH 160
#define FARTHEST_EXCERPT 2000 /* finding each of many columns in one huge line would take minutes */

static char *copy_or_null(const char *text) {
    return text ? utf8_repair(text) : NULL;
}

static struct subject copy_subject(const struct subject *subject) {
    return (struct subject){subject->entry, copy_or_null(subject->state), copy_or_null(subject->file),
                            copy_or_null(subject->id)};
}

static void free_subject(const struct subject *subject) {
    free((char *)subject->state);
    free((char *)subject->file);
    free((char *)subject->id);
}

static bool at_line_end(const char *text) {
    return *text == '\0' || *text == '\n' || *text == '\r';
}

static void cut_excerpt(struct diagnostic *item, const char *line) {
    item->excerpt_column = item->column;
    for (; item->excerpt_column > EXCERPT_LEAD && !at_line_end(line); item->excerpt_column--)
        utf8_next(&line);
    struct buffer excerpt = {0};
    for (int i = 0; i < EXCERPT_LENGTH && !at_line_end(line); i++) {
        uint32_t character = utf8_next(&line);
        utf8_add(&excerpt, utf8_is_control(character) ? ' ' : character);
    }
    item->excerpt = buffer_take(&excerpt);
}

void diag_add(struct diag *diag, enum severity severity, const struct place *place, const char *message) {
    /* The first error is always kept, so that a failure never goes unexplained. */
    bool first_error = severity == SEVERITY_ERROR && diag->errors++ == 0;
    diag->dropped = diag->count >= DIAG_MOST_KEPT && !first_error;
    if (diag->dropped)
        return;
    struct diagnostic item = {.severity = severity, .message = mem_string(message)};
    if (place) {
        item.file = copy_or_null(place->file);
        item.key = copy_or_null(place->key);
        item.subject = copy_subject(&place->subject);
        item.line = place->line;
        item.column = place->column;
        if (place->line_text && place->column <= FARTHEST_EXCERPT)
            cut_excerpt(&item, place->line_text);
    }
    APPEND(diag->items, diag->count, item);
}

/* The body of each variadic function below. */
#define ADD_FORMATTED(severity, place)                                                                       \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    char *message = message_vnew(format, arguments);                                                         \
    va_end(arguments);                                                                                       \
    diag_add(diag, severity, place, message);                                                                \
    free(message)

bool diag_error(struct diag *diag, const char *format, ...) {
    ADD_FORMATTED(SEVERITY_ERROR, NULL);
    return false;
}

bool diag_error_at(struct diag *diag, const struct place *place, const char *format, ...) {
    ADD_FORMATTED(SEVERITY_ERROR, place);
    return false;
}

bool diag_error_in(struct diag *diag, const char *file, const char *format, ...) {
    const struct place place = {.file = file};
    ADD_FORMATTED(SEVERITY_ERROR, &place);
    return false;
}

void diag_warning(struct diag *diag, const char *format, ...) {
    ADD_FORMATTED(SEVERITY_WARNING, NULL);
}

void diag_warning_at(struct diag *diag, const struct place *place, const char *format, ...) {
    ADD_FORMATTED(SEVERITY_WARNING, place);
}

/* Takes over `value`. */
static void add_advice(struct diag *diag, const char *key, char *value) {
    struct diagnostic *item = diag->count && !diag->dropped ? &diag->items[diag->count - 1] : NULL;
    if (item)
        APPEND(item->advice, item->advice_count, (struct advice){mem_string(key), value});
    else
        free(value);
}

void diag_advise(struct diag *diag, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_advice(diag, key, mem_vformat(format, arguments));
    va_end(arguments);
}

void diag_advise_removal(struct diag *diag, const char *key) {
    add_advice(diag, key, NULL);
}

void diag_name_other(struct diag *diag, const struct subject *other) {
    if (!diag->count || diag->dropped)
        return;
    free_subject(&diag->items[diag->count - 1].other);
    diag->items[diag->count - 1].other = copy_subject(other);
}

const char *diag_line(struct arena *arena, int line) {
    return message_format(arena, " (line %d)", line);
}

bool diag_is_line(const json_t *message_data) {
    return message_is_kind(message_data, " (line %d)");
}

void diag_name_subject(struct diag *diag, size_t first, const struct subject *subject) {
    for (size_t i = first; i < diag->count; i++) {
        if (diag->items[i].subject.entry)
            continue;
        free_subject(&diag->items[i].subject);
        diag->items[i].subject = copy_subject(subject);
    }
}

void diag_relay_one(struct diag *diag, const struct diagnostic *item, const struct place *place,
                    const char *prefix) {
    char *message = prefix ? message_new("%s: %s", prefix, item->message) : mem_string(item->message);
    diag_add(diag, item->severity, place, message);
    free(message);
    diag_name_other(diag, &item->other);
    for (size_t i = 0; i < item->advice_count; i++)
        add_advice(diag, item->advice[i].key, copy_or_null(item->advice[i].value));
}

void diag_relay(struct diag *diag, const struct diag *from, const struct place *place, const char *prefix) {
    for (size_t i = 0; i < from->count; i++)
        diag_relay_one(diag, &from->items[i], place, prefix);
}

static void free_item(struct diagnostic *item) {
    for (size_t i = 0; i < item->advice_count; i++) {
        free(item->advice[i].key);
        free(item->advice[i].value);
    }
    free(item->advice);
    free_subject(&item->subject);
    free_subject(&item->other);
    free(item->message);
    free(item->file);
    free(item->key);
    free(item->excerpt);
}

void diag_absorb(struct diag *diag, struct diag *from) {
    for (size_t i = 0; i < from->count; i++) {
        bool first_error = from->items[i].severity == SEVERITY_ERROR && !diag->errors;
        diag->dropped = diag->count >= DIAG_MOST_KEPT && !first_error;
        if (diag->dropped)
            free_item(&from->items[i]);
        else
            APPEND(diag->items, diag->count, from->items[i]);
    }
    diag->errors += from->errors;
    free(from->items);
    *from = (struct diag){0};
}

void diag_free(struct diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        free_item(&diag->items[i]);
    free(diag->items);
    *diag = (struct diag){0};
}
