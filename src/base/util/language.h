/* The catalogues of po/, compiled into the program by scripts/languages.sh. NULL stands for English. */
#pragma once

#include <stdbool.h>

struct language {
    const char *name;                /* of its file, such as zh_CN */
    const char *plural_forms;        /* a digit for each count below 200; any rule repeats from 100 on */
    const char *const *translations; /* each msgid and then its msgstr, ended by NULL */
};

/* Ended by a NULL name. */
extern const struct language languages[];

/* The same for the pages, as JSON with no "<" in it. */
extern const char languages_json[];

/* Takes locales in order of preference, such as "fr:zh_CN.UTF-8" or "zh-Hans-CN". Another region's catalogue
 * will do if a locale has none of its own. */
const struct language *language_choose(const char *locales);

/* NULL if there is no translation. */
const char *language_translate(const struct language *language, const char *english);

/* From 0. */
int language_plural_form(const struct language *language, long long count);
