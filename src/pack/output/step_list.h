/* What an admin is told to do next: messages, in order. next_steps.h chooses them. */
#pragma once

#include "base/util/message.h"

struct next_step {
    const char *message;
    bool is_detail; /* of the last step that is none */
};

/* Starts zeroed. */
struct next_steps {
    bool is_brief; /* set it first for a terminal: long lists are cut, and say how to see the rest */
    struct next_step *items;
    size_t count;
    struct arena arena;
};

void next_steps_add(struct next_steps *steps, const char *format, ...) PRINTF_LIKE(2);
void next_steps_detail(struct next_steps *steps, const char *format, ...) PRINTF_LIKE(2);

/* How many of `total` details of one kind are shown: all of a few, or one example of many. */
size_t next_steps_shown(const struct next_steps *steps, size_t total);

/* Says how many of `total` such details were left out, if any were. */
void next_steps_count_rest(struct next_steps *steps, size_t total);

void next_steps_free(struct next_steps *steps);
