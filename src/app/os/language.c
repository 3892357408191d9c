/* The user's language, by gettext's rules. No locale needs to be installed. */
#include "app/os/os.h"
#include "app/os/system.h"
#include "base/util/message.h"

#include <string.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const struct language *os_language(void) {
    const char *locale = variable("LC_ALL"), *preferred = variable("LANGUAGE");
    locale = locale ? locale : variable("LC_MESSAGES");
    locale = locale ? locale : variable("LANG");
    if (!locale)
        return preferred ? language_choose(preferred) : system_language();
    /* A terminal that expects another encoding would garble all but English. */
    bool takes_utf8 = !strchr(locale, '.') || strcasestr(locale, ".utf");
    if (!takes_utf8 || text_equal(locale, "C") || text_equal(locale, "POSIX"))
        return NULL;
    return language_choose(preferred ? preferred : locale);
}

void os_say(const char *message) {
    const char *english = message + strlen(MESSAGE_MARK), *words = language_translate(os_language(), english);
    fprintf(stderr, "%s\n", words ? words : english);
}
