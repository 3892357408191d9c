/* Comparing and listing strings, the same in every locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A list of malloc'ed strings. Starts zeroed. */
struct strings {
    char **items;
    size_t count;
};

/* Takes over `item`. */
void strings_add(struct strings *list, char *item);

/* Orders as people count: "2" before "10", with the case of A to Z only breaking ties. The order of frames
 * and of new characters follows from it, so it must not change. */
int text_compare_naturally(const char *a, const char *b);

/* In that order. */
void strings_sort(struct strings *list);

void strings_free(struct strings *list);

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);

/* Ignores letter case, as it is mostly asked about file extensions. */
bool text_ends_with(const char *text, const char *end);

/* A malloc'ed copy with every `from`, which is not empty, replaced. */
char *text_replace(const char *text, const char *from, const char *to);

/* The candidate that `typed` is most likely a misspelling of, or NULL if none is close. */
const char *text_nearest(const char *typed, const char *const *candidates, size_t count);

/* Whether one letter is wrong, missing or extra, or two are swapped. Ignores letter case. */
bool text_is_one_typo_from(const char *typed, const char *word);
