#include "pack/manifest/pattern.h"

#include "base/util/accents.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "picture/codec/formats.h"

#include <ctype.h>
#include <string.h>

#define MOST_EXCLUDED_PATTERNS 1000

/* The first pair of braces with a comma in it. */
static const char *find_braces(const char *pattern) {
    for (const char *open = pattern; (open = strchr(open, '{')); open++) {
        size_t length = strcspn(open + 1, "{}");
        bool is_escaped = open > pattern && open[-1] == '[' && open[1] == ']';
        if (!is_escaped && open[length + 1] == '}' && memchr(open + 1, ',', length))
            return open;
    }
    return NULL;
}

bool pattern_has_signs(const char *path) {
    return strpbrk(path, "*?[") || find_braces(path);
}

char *pattern_of_all_pictures(void) {
    struct buffer out = {0};
    for (const struct format *format = formats; format < formats + format_count; format++)
        for (const char *const *ending = format->endings; format_is_picture(format) && *ending; ending++)
            buffer_format(&out, "%s%s", out.size ? "," : "**/*.{", *ending + 1);
    buffer_add_char(&out, '}');
    return buffer_take(&out);
}

bool pattern_finds_all(const char *pattern) {
    char *all = pattern_of_all_pictures();
    bool same = text_equal(pattern, all);
    free(all);
    return same;
}

char *pattern_fold(const char *text) {
    char *joined = accents_join(text);
    struct buffer out = {0};
    for (const char *at = joined; *at;) {
        const char *start = at;
        uint32_t character = utf8_next(&at);
        if (character < 0x80) {
            buffer_add_char(&out, (char)tolower((int)character));
            continue;
        }
        /* A letter that folds to several, as "ß" does, stays, so that it is still one `?`. */
        char *letter = mem_copy(start, (size_t)(at - start)), *folded = accents_join_folded(letter);
        const char *rest = folded;
        if (*rest)
            utf8_next(&rest);
        buffer_add_string(&out, *folded && !*rest ? folded : letter);
        free(folded);
        free(letter);
    }
    free(joined);
    return buffer_take(&out);
}

static bool expand(const char *pattern, struct strings *alternatives, size_t most, int depth) {
    const char *open = find_braces(pattern);
    if (alternatives->count >= most || depth > MOST_ALTERNATIVES)
        return false;
    if (!open) {
        strings_add(alternatives, mem_string(pattern));
        return true;
    }
    const char *close = strchr(open, '}');
    bool ok = true;
    for (const char *at = open + 1; ok && at <= close; at += strcspn(at, ",}") + 1) {
        char *one =
            mem_format("%.*s%.*s%s", (int)(open - pattern), pattern, (int)strcspn(at, ",}"), at, close + 1);
        ok = expand(one, alternatives, most, depth + 1);
        free(one);
    }
    return ok;
}

bool pattern_expand(const char *pattern, struct strings *alternatives) {
    return expand(pattern, alternatives, alternatives->count + MOST_ALTERNATIVES, 0);
}

/* Reads a class such as [:digit:], if one starts at `*at`. */
static bool read_class(const char **at, uint32_t character, bool *inside) {
    static const struct {
        const char *name;
        int (*has)(int character);
    } classes[] = {{"[:digit:]", isdigit}, {"[:alpha:]", isalpha}, {"[:alnum:]", isalnum},
                   {"[:lower:]", isalpha}, {"[:upper:]", isalpha}, {"[:space:]", isspace},
                   {"[:blank:]", isblank}, {"[:punct:]", ispunct}, {"[:xdigit:]", isxdigit}};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (text_starts_with(*at, classes[i].name)) {
            *inside = *inside || (character < 0x80 && classes[i].has((int)character));
            *at += strlen(classes[i].name);
            return true;
        }
    return false;
}

/* Reads the set in brackets at `open`, and returns what follows it; NULL if it is never closed. */
static const char *read_set(const char *open, uint32_t character, bool *matches) {
    bool negated = open[1] == '!' || open[1] == '^', inside = false;
    const char *first = open + 1 + negated, *at = first;
    while (*at && (*at != ']' || at == first)) {
        if (read_class(&at, character, &inside))
            continue;
        uint32_t low = utf8_next(&at), high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = utf8_next(&at);
        }
        inside = inside || (character >= low && character <= high);
    }
    *matches = inside != negated;
    return *at ? at + 1 : NULL;
}

/* Whether the first character of the name fits that of the part, which is not a star. Moves past both. */
static bool step(const char **part, const char **name) {
    uint32_t character = utf8_next(name);
    bool matches = false;
    const char *after_set = **part == '[' ? read_set(*part, character, &matches) : NULL;
    if (after_set) {
        *part = after_set;
        return matches;
    }
    uint32_t wanted = **part ? utf8_next(part) : 0;
    return wanted == '?' || wanted == character;
}

bool pattern_matches_name(const char *part, const char *name) {
    if (*name == '.' && *part != '.')
        return false;
    const char *after_star = NULL, *resume = NULL;
    while (*name) {
        if (*part == '*') {
            after_star = ++part;
            resume = name;
        } else if (!step(&part, &name)) {
            if (!after_star)
                return false;
            utf8_next(&resume);
            part = after_star;
            name = resume;
        }
    }
    return !part[strspn(part, "*")];
}

size_t pattern_plain_run(const char *part, const char **next) {
    size_t length = strcspn(part, "*?[");
    bool ignored;
    const char *after_set = part[length] == '[' ? read_set(part + length, 0, &ignored) : NULL;
    *next = after_set ? after_set : part + length + (part[length] != '\0');
    return length;
}

static bool part_matches(const char *pattern, const char *path) {
    char *part = mem_copy(pattern, strcspn(pattern, "/")), *name = mem_copy(path, strcspn(path, "/"));
    bool matches = pattern_matches_name(part, name);
    free(name);
    free(part);
    return matches;
}

static const char *next_part(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : path + strlen(path);
}

/* Whether the pattern fits the path, or a folder that holds it. */
static bool covers(const char *pattern, const char *path) {
    const char *after_stars = NULL, *resume = NULL;
    while (*pattern && *path) {
        if (text_starts_with(pattern, "**/")) {
            pattern = after_stars = next_part(pattern);
            resume = path;
        } else if (part_matches(pattern, path)) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = resume = next_part(resume);
        } else {
            return false;
        }
    }
    return !*pattern;
}

/* Without a slash it would count in every folder. A `?` stands for what a manifest cannot spell. */
char *exclusion_for(const char *path) {
    struct buffer out = {0};
    bool has_signs = pattern_has_signs(path);
    buffer_add_string(&out, strchr(path, '/') ? "" : "./");
    while (*path) {
        bool is_sign = has_signs && strchr("*?[{", *path);
        uint32_t character = utf8_next(&path);
        if (is_sign)
            buffer_format(&out, "[%c]", (char)character);
        else
            utf8_add(&out, character == REPLACEMENT_CHARACTER || character == '\\' ? '?' : character);
    }
    return buffer_take(&out);
}

bool exclusions_add(struct exclusions *exclusions, const char *typed) {
    const char *slash = strpbrk(typed, "/\\");
    bool anywhere = !slash || !slash[1];
    char *tidy = path_tidy(typed), *folded = pattern_fold(tidy);
    char *whole = mem_format("%s%s", anywhere ? "**/" : "", folded);
    strmap_add(anywhere ? &exclusions->names : &exclusions->paths, folded);
    bool ok = !pattern_has_signs(tidy) || pattern_expand(whole, &exclusions->patterns);
    free(whole);
    free(folded);
    free(tidy);
    return ok && exclusions->patterns.count <= MOST_EXCLUDED_PATTERNS;
}

bool exclusions_cover(const struct exclusions *exclusions, const char *path) {
    if (!exclusions->names.count && !exclusions->paths.count)
        return false;
    char *folded = pattern_fold(path);
    bool covered = false;
    for (size_t i = 0; !covered && i < exclusions->patterns.count; i++)
        covered = covers(exclusions->patterns.items[i], folded);
    for (char *end = folded + strlen(folded); !covered && end; end = strrchr(folded, '/')) {
        *end = '\0';
        covered = strmap_get(&exclusions->paths, folded, NULL) ||
                  strmap_get(&exclusions->names, path_name(folded), NULL);
    }
    free(folded);
    return covered;
}

void exclusions_free(struct exclusions *exclusions) {
    strmap_free(&exclusions->paths);
    strmap_free(&exclusions->names);
    strmap_free(&exclusions->files);
    strings_free(&exclusions->patterns);
}
