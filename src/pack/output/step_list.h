/* What an admin is told to do next: messages, in order. next_steps.h chooses them. */
#pragma once

#include "base/util/message.h"

/* All but the first belong to the last STEP before them. */
enum step_form {
    STEP,
    STEP_DETAIL,
    STEP_LITERAL,       /* a command, a path or a line of a file, which the admin copies */
    STEP_SETTING,       /* only for the page: a key with its value, which the admin looks for in a file */
    STEP_PACK_DOWNLOAD, /* only for the page: the place for a button that gives the resource pack */
};

struct next_step {
    const char *message;
    enum step_form form;
};

/* Starts zeroed. */
struct next_steps {
    bool is_brief;    /* set it first for a terminal: long lists are cut, and say how to see the rest */
    bool is_for_page; /* set it first for the studio, whose user types no keys and copies each literal by
                         itself */
    struct next_step *items;
    size_t count;
    struct arena arena;
};

void next_steps_add(struct next_steps *steps, const char *format, ...) PRINTF_LIKE(2);
void next_steps_detail(struct next_steps *steps, const char *format, ...) PRINTF_LIKE(2);
void next_steps_literal(struct next_steps *steps, const char *text);
void next_steps_offer_pack(struct next_steps *steps);

/* A message that ends in a colon, and the settings or the literal that it is about. A terminal gets them on
 * one line. */
void next_steps_with_settings(struct next_steps *steps, const char *message, const struct strings *settings);
void next_steps_with_literal(struct next_steps *steps, const char *message, const char *text);

/* How many of `total` details of one kind are shown: all of a few, or one example of many. */
size_t next_steps_shown(const struct next_steps *steps, size_t total);

/* Says how many of `total` such details were left out, if any were. */
void next_steps_count_rest(struct next_steps *steps, size_t total);

void next_steps_free(struct next_steps *steps);
