#include "base/yaml/typos.h"

#include "base/util/message.h"
#include "base/util/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#define WIDE_SPACE "\xE3\x80\x80"
#define WIDE_COLON "\xEF\xBC\x9A"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* Whether some value on the line starts with `first`, without quotes, and has one of `later` in it. */
static bool has_bare_value(const char *line, char first, const char *later) {
    for (const char *at = line; (at = strchr(at, first)); at++) {
        size_t length = strcspn(at + 1, " ,]");
        if (at > line && strchr(" [,", at[-1]) && strcspn(at + 1, later) < length)
            return true;
    }
    return false;
}

static bool has_surrogate(const char *line) {
    for (const char *at = line; (at = strstr(at, "\\u")); at++)
        if (toupper((uint8_t)at[2]) == 'D' && at[3] && strchr("89abAB", at[3]))
            return true;
    return false;
}

static const char *explain(const char *line) {
    size_t indentation = strspn(line, " \t-");
    const char *rest = line + indentation, *after_key = rest + strspn(rest, LETTERS);
    if (memchr(line, '\t', indentation))
        return MESSAGE("this line is indented with a tab, which YAML does not allow; indent with spaces");
    if (text_starts_with(rest, "```"))
        return MESSAGE("this line is a code fence from a chat or a web page; remove both lines of backticks");
    if (text_starts_with(rest, WIDE_SPACE))
        return MESSAGE("this line is indented with a full-width space; indent with ordinary spaces");
    if (after_key > rest && text_starts_with(after_key, WIDE_COLON))
        return MESSAGE("the colon is a full-width one; type an ordinary colon and a space after the key");
    if (after_key > rest && after_key[0] == ':' && after_key[1] && !isblank((uint8_t)after_key[1]))
        return MESSAGE("there is no space after the colon; write `key: value`");
    if (rest > line && rest[-1] == '-' && after_key > rest && *after_key == ':')
        return MESSAGE("there is no space after the dash; write `- key: value`");
    if (has_surrogate(line) && strchr(line, '"'))
        return MESSAGE(
            "YAML cannot read a character that is spelled as a pair of \\u escapes, as JSON writers do; "
            "write the "
            "character itself, or one escape with eight digits, like \"\\U0001F680\"");
    if (has_bare_value(line, ':', ":"))
        return MESSAGE(
            "YAML cannot read a keyword with colons unless it has quotes; write it like \":wizard:\"");
    if (has_bare_value(line, '*', "./\\"))
        return MESSAGE("YAML reads a leading * as an alias; put the pattern in quotes, like \"*.gif\"");
    return NULL;
}

/* Whether a value starts like #aa0000 without quotes. */
static bool has_bare_colour(const char *line) {
    for (const char *at = line; (at = strchr(at, '#')); at++) {
        size_t digits = strspn(at + 1, "0123456789abcdefABCDEF");
        const char *before = at;
        while (before > line && before[-1] == ' ')
            before--;
        if (before > line && strchr(":[,-", before[-1]) && (digits == 3 || digits == 6) &&
            strchr(",]}", at[1 + digits + strspn(at + 1 + digits, " ")]))
            return true;
    }
    return false;
}

const char *typos_explain(const char *line) {
    char copy[512] = {0};
    for (size_t i = 0; i < sizeof copy - 1 && !strchr("\r\n", line[i]); i++)
        copy[i] = line[i];
    if (has_bare_colour(copy))
        return MESSAGE("YAML reads # as the start of a comment; give a colour in quotes, like \"#aa0000\"");
    char *comment = strstr(copy, " #");
    if (comment)
        *comment = '\0';
    return explain(copy);
}
