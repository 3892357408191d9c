/* A script for Skript 2.10 to 2.16. It replaces keywords in chat, offers them for completion, and keeps
 * players from pasting the characters that they have no permission for. */
#include "base/util/template.h"
#include "base/util/utf8.h"
#include "pack/output/plain_text.h"
#include "pack/output/plugins.h"

#include <string.h>

#define INDENT "    "

/* Skript's strings have no escapes but "" and %%. Up to 2.14 it turns &a and <red> into colour codes in every
 * string, and loses backslashes while it does. {@name} is an option, and # may start a comment. */
static bool is_writable(const char *text) {
    const char *opening = strchr(text, '<');
    if (strpbrk(text, "&#\\") || strstr(text, "\u00A7") || strstr(text, "{@") ||
        (opening && strchr(opening, '>')))
        return false;
    while (*text)
        if (utf8_is_control(utf8_next(&text)))
            return false;
    return true;
}

static const char *quote(struct arena *arena, const char *text) {
    const char *doubled = arena_keep(arena, text_replace(text, "\"", "\"\""));
    return arena_format(arena, "\"%s\"", (char *)arena_keep(arena, text_replace(doubled, "%", "%%")));
}

/* The key that keeps the whole emoji out of the script, or ALL_KEYS. */
static enum key obstacle(const struct emoji *emoji) {
    const struct animation_spec *spec = emoji->spec;
    if (!text_equal(spec->font, DEFAULT_FONT))
        return KEY_FONT;
    if (spec->permission && !is_writable(spec->permission))
        return KEY_PERMISSION;
    return spec->character && spec->character < 0x80 && strchr("&#\\", (int)spec->character) ? KEY_CHAR
                                                                                             : ALL_KEYS;
}

bool skript_types(const struct emoji *emoji, const char *keyword) {
    return obstacle(emoji) == ALL_KEYS && is_writable(keyword);
}

static void warn_of_losses(const struct emoji *emoji, struct diag *diag) {
    const struct animation_spec *spec = emoji->spec;
    enum key key = spec->keyword_count ? obstacle(emoji) : ALL_KEYS;
    if (key == KEY_FONT)
        plain_text_warn_of_font(emoji, "Skript", diag);
    else if (key != ALL_KEYS)
        diag_warning_at(diag, spec_place(spec, key),
                        "a script cannot hold this value safely, so nobody can type \"%s\" with Skript; use "
                        "none of & # \\ {@ and no <...>",
                        spec->name);
    for (size_t i = 0; key == ALL_KEYS && i < spec->keyword_count; i++)
        if (!is_writable(spec->keywords[i]))
            diag_warning_at(diag, spec_place(spec, KEY_KEYWORDS),
                            "a script cannot hold the keyword %.80s of \"%s\" safely, so it is left out for "
                            "Skript; use none of & # \\ {@ and no <...>",
                            spec->keywords[i], spec->name);
}

/* Lines of a section, each under a test of its permission. Starts zeroed but for `test`. */
struct section {
    const char *test;       /* the words before the permission */
    const char *permission; /* of the latest line */
    struct buffer text;
};

static void add_line(struct section *section, const char *permission, const char *line, struct arena *arena) {
    if (permission && !(section->permission && text_equal(permission, section->permission)))
        buffer_format(&section->text, INDENT "if %s %s:\n", section->test, quote(arena, permission));
    section->permission = permission;
    buffer_format(&section->text, INDENT "%s%s\n", permission ? INDENT : "", line);
}

static const char *replacing(struct arena *arena, const char *from, const char *to) {
    return arena_format(arena, "replace all %s with %s in {_new} with case sensitivity", quote(arena, from),
                        quote(arena, to));
}

static void add_guards(struct section *guards, const struct emoji *emoji, struct arena *arena) {
    const char *permission = emoji->spec->permission;
    size_t count;
    const struct pasted_character *pasted = plain_text_characters(arena, emoji, &count);
    /* A permission that cannot be tested is granted to nobody. */
    for (size_t i = 0; permission && i < count; i++)
        add_line(guards, is_writable(permission) ? permission : NULL,
                 replacing(arena, character_text(arena, pasted[i].character), "?"), arena);
}

void skript_check_pack(const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->count; i++)
        warn_of_losses(&pack->emoji[i], diag);
}

void skript_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena arena = {0};
    struct section guards = {.test = "{_who} does not have permission"},
                   replacements = {.test = "{_who} has permission"},
                   completions = {.test = "player has permission"};
    for (size_t i = 0; i < pack->count; i++)
        add_guards(&guards, &pack->emoji[i], &arena);
    size_t count;
    const struct typed_keyword *keywords = plain_text_keywords(&arena, pack, &count);
    for (size_t i = 0; i < count; i++) {
        const struct emoji *emoji = keywords[i].emoji;
        const char *keyword = keywords[i].text, *permission = emoji->spec->permission;
        if (!skript_types(emoji, keyword))
            continue;
        add_line(&replacements, permission, replacing(&arena, keyword, emoji_text(&arena, emoji)), &arena);
        if (emoji->spec->completion)
            add_line(&completions, permission,
                     arena_format(&arena, "set {_keywords::%zu} to %s", i + 1, quote(&arena, keyword)),
                     &arena);
    }

    struct buffer script = {0};
    const struct slot slots[] = {{"guards", buffer_string(&guards.text)},
                                 {"replacements", buffer_string(&replacements.text)},
                                 {"completions", buffer_string(&completions.text)},
                                 {NULL, NULL}};
    template_fill(&script, "templates/skript/chat.sk", slots);
    if (completions.text.size)
        template_fill(&script, "templates/skript/completion.sk", slots);
    if (guards.text.size)
        template_fill(&script, "templates/skript/pasting.sk", slots);
    fileset_put(files, fileset_own(files, &script), "scripts/packgen_%s.sk", pack->spec->id);
    buffer_free(&guards.text);
    buffer_free(&replacements.text);
    buffer_free(&completions.text);
    arena_free(&arena);
}

/* The colour codes that LuckPerms' prefixes, TAB and most hologram plugins read. They cannot name a font. */
const char *skript_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    (void)for_display;
    const char *text = emoji_text(arena, emoji), *font = emoji->spec->font;
    return text_equal(font, DEFAULT_FONT)
               ? arena_format(arena, "&f%s&r", text)
               : arena_format(arena, "<white><font:%s>%s</font></white>", font, text);
}
