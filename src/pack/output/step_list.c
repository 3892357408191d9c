#include "pack/output/step_list.h"

#define MOST_ALIKE 6

static void add(struct next_steps *steps, bool is_detail, const char *format, va_list arguments) {
    APPEND(steps->items, steps->count,
           (struct next_step){arena_keep(&steps->arena, message_vnew(format, arguments)), is_detail});
}

void next_steps_add(struct next_steps *steps, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(steps, false, format, arguments);
    va_end(arguments);
}

void next_steps_detail(struct next_steps *steps, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(steps, true, format, arguments);
    va_end(arguments);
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
