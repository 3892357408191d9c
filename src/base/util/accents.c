#include "base/util/accents.h"

#include "base/util/memory.h"
#include "base/util/utf8.h"

#include <utf8proc.h>

/* Sorting a letter's marks takes quadratic time. No language comes near this many. */
#define MOST_MARKS 30

static bool piles_marks(const char *text) {
    for (int marks = 0; *text;) {
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)utf8_next(&text));
        marks = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
        if (marks > MOST_MARKS)
            return true;
    }
    return false;
}

static char *normalize(const char *text, utf8proc_option_t form) {
    utf8proc_uint8_t *normalized = NULL;
    if (!piles_marks(text))
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &normalized,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | form);
    return normalized ? (char *)normalized : mem_string(text);
}

char *accents_join(const char *text) {
    return normalize(text, UTF8PROC_COMPOSE);
}

char *accents_split(const char *text) {
    return normalize(text, UTF8PROC_DECOMPOSE);
}

char *accents_join_folded(const char *text) {
    return normalize(text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}
