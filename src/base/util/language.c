#include "base/util/language.h"

#include "base/util/text.h"

#include <string.h>
#include <strings.h>

/* Whether the first `length` bytes of a locale are the name's language, or its language and region. */
static bool fits(const char *name, const char *locale, size_t length) {
    return strncasecmp(name, locale, length) == 0 && strchr("_", name[length]);
}

const struct language *language_choose(const char *locales) {
    for (const char *at = locales; *(at += strspn(at, ":")); at += strcspn(at, ":")) {
        const size_t lengths[] = {strcspn(at, ".@:"), strcspn(at, "_-.@:")};
        for (size_t i = 0; i < 2; i++)
            for (const struct language *language = languages; language->name; language++)
                if (fits(language->name, at, lengths[i]))
                    return language;
        if (fits("en", at, lengths[1]))
            break;
    }
    return NULL;
}

const char *language_translate(const struct language *language, const char *english) {
    for (const char *const *pair = language ? language->translations : NULL; pair && *pair; pair += 2)
        if (text_equal(pair[0], english))
            return pair[1];
    return NULL;
}

int language_plural_form(const struct language *language, long long count) {
    if (!language)
        return count != 1;
    return language->plural_forms[count < 0 ? 0 : count < 100 ? count : 100 + count % 100] - '0';
}
