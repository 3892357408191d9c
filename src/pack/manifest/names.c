#include "pack/manifest/names.h"

#include "base/util/accents.h"
#include "base/util/path.h"
#include "base/util/text.h"
#include "base/util/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

#define NAMESPACE_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_.-"
#define LONGEST_ID 80

static void spell(struct buffer *id, const char *name, bool spell_punctuation) {
    bool gap = false;
    while (*name) {
        uint32_t character = utf8_next(&name);
        bool kept = character < 0x80 && (isalnum((int)character) || character == '_' || character == '-');
        if (!kept && character < 0x80 && !spell_punctuation) {
            gap = true;
            continue;
        }
        if ((gap || !kept) && id->size && id->data[id->size - 1] != '_' && character != '_')
            buffer_add_char(id, '_');
        if (kept)
            buffer_add_char(id, (char)tolower((int)character));
        else
            buffer_format(id, "u%04x", character);
        gap = !kept;
    }
}

char *name_to_id(const char *name) {
    struct buffer id = {0};
    char *joined = accents_join(name);
    spell(&id, joined, false);
    if (!id.size)
        spell(&id, *joined ? joined : "_", true);
    free(joined);
    if (id.size > LONGEST_ID) {
        uint32_t hash = XXH32(id.data, id.size, 0);
        buffer_cut(&id, LONGEST_ID - 9);
        buffer_format(&id, "_%08x", hash);
    }
    return buffer_take(&id);
}

/* The character that a word of an id spells, or 0. */
static uint32_t spelled_by(const char *word, size_t length) {
    bool is_number =
        *word == 'u' && length >= 5 && length <= 6 && strspn(word + 1, "0123456789abcdef") == length - 1;
    uint32_t character = is_number ? (uint32_t)strtoul(word + 1, NULL, 16) : 0;
    return utf8_is_control(character) || utf8_is_private(character) ? 0 : character;
}

char *name_from_id(const char *id) {
    struct buffer name = {0};
    uint32_t before = 0;
    for (const char *word = id; *word;) {
        size_t gap = strspn(word, "_"), length = strcspn(word + gap, "_");
        uint32_t character = spelled_by(word + gap, length);
        bool is_separator = gap == 1 && word != id && length && (before || character);
        buffer_add(&name, word, is_separator ? 0 : gap);
        if (character)
            utf8_add(&name, character);
        else
            buffer_add(&name, word + gap, length);
        before = character;
        word += gap + length;
    }
    /* A name in ASCII may look like a spelled one. */
    char *again = name_to_id(buffer_string(&name));
    if (!text_equal(again, id)) {
        buffer_cut(&name, 0);
        buffer_add_string(&name, id);
    }
    free(again);
    return buffer_take(&name);
}

char *name_to_slug(const char *name) {
    struct buffer slug = {0};
    char *lower = utf8_lower(name), *joined = accents_join(lower);
    free(lower);
    bool gap = false;
    for (const char *at = joined; *at;) {
        uint32_t character = utf8_next(&at);
        /* A variation selector counts as a mark, but belongs to the symbol before it. */
        bool kept = character != '_' && utf8_is_word_character(character) && (character & ~0xFu) != 0xFE00;
        if (kept && gap && slug.size)
            buffer_add_char(&slug, '_');
        if (kept)
            utf8_add(&slug, character);
        gap = !kept;
    }
    free(joined);
    return buffer_take(&slug);
}

static bool is_padding(uint32_t character) {
    return character <= ' ' || character == 0xA0 || character == 0x200B || character == 0x3000 ||
           character == 0xFEFF;
}

char *name_trim(const char *name) {
    const char *start = NULL, *end = NULL;
    for (const char *at = name; *at;) {
        const char *before = at;
        if (!is_padding(utf8_next(&at))) {
            start = start ? start : before;
            end = at;
        }
    }
    return start ? mem_copy(start, (size_t)(end - start)) : mem_string(name);
}

bool name_claim(struct strmap *ids, const char *name) {
    char *id = name_to_id(name);
    bool is_free = strmap_add(ids, id);
    free(id);
    return is_free;
}

bool name_is_namespace(const char *text) {
    return !text[strspn(text, NAMESPACE_CHARACTERS)] && path_is_contained(text) && strlen(text) <= LONGEST_ID;
}

bool name_is_resource(const char *text) {
    const char *colon = strchr(text, ':'), *path = colon ? colon + 1 : text;
    char *namespace = colon ? mem_copy(text, (size_t)(colon - text)) : NULL;
    bool ok = (!namespace || name_is_namespace(namespace)) && !path[strspn(path, NAMESPACE_CHARACTERS "/")] &&
              path_is_contained(path);
    free(namespace);
    return ok;
}

bool name_is_file_name(const char *text) {
    return path_is_contained(text) && !strpbrk(text, "/:*?\"<>|\x7F") && text[0] != '.' &&
           strlen(text) <= 120;
}

bool name_upsets_windows(const char *text) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(text, "/:"), stem = strcspn(text, "/:.");
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        bool numbered = i >= 4;
        if (stem == 3u + numbered && strncasecmp(text, devices[i], 3) == 0 &&
            (!numbered || isdigit((uint8_t)text[3])))
            return true;
    }
    return (length && strchr(". ", text[length - 1])) ||
           (text[length] && name_upsets_windows(text + length + 1));
}
