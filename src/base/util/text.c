#include "base/util/text.h"

#include "base/util/buffer.h"
#include "base/util/numbers.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define LONGEST_COMPARED 128

void strings_add(struct strings *list, char *item) {
    APPEND(list->items, list->count, item);
}

static int compare_without_case(const char *a, const char *b) {
    while (*a && *b) {
        if (isdigit((uint8_t)*a) && isdigit((uint8_t)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            size_t digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
            if (digits_a != digits_b)
                return digits_a < digits_b ? -1 : 1;
            int order = strncmp(a, b, digits_a);
            if (order)
                return order;
            a += digits_a;
            b += digits_b;
        } else if (tolower((uint8_t)*a) == tolower((uint8_t)*b)) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return tolower((uint8_t)*a) - tolower((uint8_t)*b);
}

int text_compare_naturally(const char *a, const char *b) {
    int order = compare_without_case(a, b);
    return order ? order : strcmp(a, b);
}

static int compare_items(const void *left, const void *right) {
    return text_compare_naturally(*(char *const *)left, *(char *const *)right);
}

void strings_sort(struct strings *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_items);
}

void strings_free(struct strings *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){0};
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcasecmp(text + length - end_length, end) == 0;
}

char *text_replace(const char *text, const char *from, const char *to) {
    struct buffer out = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        buffer_add(&out, text, (size_t)(found - text));
        buffer_add_string(&out, to);
    }
    buffer_add_string(&out, text);
    return buffer_take(&out);
}

static bool same_letter(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

/* Edits that turn `a` into `b`. Swapping two neighbours counts as one. */
static int edit_distance(const char *a, int length_a, const char *b, int length_b) {
    int rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= length_a; i++) {
        int *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= length_b; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                min_int(min_int(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = min_int(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[length_a % 3][length_b];
}

const char *text_nearest(const char *typed, const char *const *candidates, size_t count) {
    int length = (int)strnlen(typed, LONGEST_COMPARED);
    int best_distance = clamp_int(length / 3 + 1, 1, 4) + 1;
    const char *best = NULL;
    for (size_t i = 0; i < count; i++) {
        int candidate_length = (int)strnlen(candidates[i], LONGEST_COMPARED);
        if (abs(candidate_length - length) >= best_distance)
            continue;
        int distance = edit_distance(typed, length, candidates[i], candidate_length);
        if (distance < best_distance && distance < max_int(length, candidate_length)) {
            best_distance = distance;
            best = candidates[i];
        }
    }
    return best;
}

bool text_is_one_typo_from(const char *typed, const char *word) {
    return edit_distance(typed, (int)strnlen(typed, LONGEST_COMPARED), word,
                         (int)strnlen(word, LONGEST_COMPARED)) == 1;
}
