#include "pack/output/step_list.h"

#include <stdint.h>

#define MOST_ALIKE 6

static void add(struct next_steps *steps, enum step_form form, const char *format, va_list arguments) {
    APPEND(steps->items, steps->count,
           (struct next_step){arena_keep(&steps->arena, message_vnew(format, arguments)), form});
}

void next_steps_add(struct next_steps *steps, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(steps, STEP, format, arguments);
    va_end(arguments);
}

void next_steps_detail(struct next_steps *steps, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(steps, STEP_DETAIL, format, arguments);
    va_end(arguments);
}

static void add_text(struct next_steps *steps, enum step_form form, const char *text) {
    APPEND(steps->items, steps->count, (struct next_step){arena_format(&steps->arena, "%s", text), form});
}

void next_steps_literal(struct next_steps *steps, const char *text) {
    add_text(steps, STEP_LITERAL, text);
}

void next_steps_offer_pack(struct next_steps *steps) {
    add_text(steps, STEP_PACK_DOWNLOAD, "");
}

void next_steps_with_settings(struct next_steps *steps, const char *message, const struct strings *settings) {
    if (!steps->is_for_page) {
        next_steps_detail(steps, "%s %s", message, message_list(&steps->arena, settings, SIZE_MAX));
        return;
    }
    add_text(steps, STEP_DETAIL, message);
    for (size_t i = 0; i < settings->count; i++)
        add_text(steps, STEP_SETTING, settings->items[i]);
    next_steps_detail(steps, "A dot stands for a level of the file: `a.b` is the line `b` under `a`.");
}

void next_steps_with_literal(struct next_steps *steps, const char *message, const char *text) {
    if (!steps->is_for_page) {
        next_steps_detail(steps, "%s %s", message, text);
        return;
    }
    add_text(steps, STEP_DETAIL, message);
    add_text(steps, STEP_LITERAL, text);
}

size_t next_steps_shown(const struct next_steps *steps, size_t total) {
    return steps->is_brief && total > MOST_ALIKE ? 1 : total;
}

void next_steps_count_rest(struct next_steps *steps, size_t total) {
    if (total > next_steps_shown(steps, total))
        next_steps_detail(steps, "And %zu more; add --steps to see them all.",
                          total - next_steps_shown(steps, total));
}

void next_steps_free(struct next_steps *steps) {
    free(steps->items);
    arena_free(&steps->arena);
}
