/* DiscordSRV's two maps of filters, from Java regular expressions to their replacements. */
#include "pack/output/discordsrv.h"

#include "base/util/template.h"
#include "base/util/utf8.h"
#include "pack/output/plain_text.h"
#include "pack/output/plugins.h"

#include <string.h>

#define LONGEST_KEY 1000 /* YAML reads no key past 1,024 characters */

const char *const discordsrv_maps[DISCORDSRV_MAPS] = {"DiscordChatChannelGameFilters",
                                                      "DiscordChatChannelDiscordFilters"};

/* All ASCII, since DiscordSRV reads its config in the system's encoding. */
static const char *quote_ascii(struct arena *arena, const char *text) {
    struct buffer out = {0};
    buffer_add_char(&out, '"');
    while (*text) {
        uint32_t character = utf8_next(&text);
        if (character == '"' || character == '\\')
            buffer_add_char(&out, '\\');
        if (character >= ' ' && character <= '~')
            buffer_add_char(&out, (char)character);
        else
            buffer_format(&out, character > 0xFFFF ? "\\U%08X" : "\\u%04X", character);
    }
    buffer_add_char(&out, '"');
    return arena_keep(arena, buffer_take(&out));
}

static const char *escape(struct arena *arena, const char *text, const char *signs) {
    struct buffer out = {0};
    for (; *text; text++) {
        if (strchr(signs, *text))
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *text);
    }
    return arena_keep(arena, buffer_take(&out));
}

static void put(json_t *map, const char *pattern, const char *replacement, struct arena *arena) {
    json_object_set_new(map, pattern, json_text(escape(arena, replacement, "$\\")));
}

/* The filter sees Discord's raw text, where a guild's emoji is <:name:123>. It also sees links and the
 * message's format, so any other keyword must stand between spaces. */
static const char *pattern_for(struct arena *arena, const char *keyword) {
    const char *literal = escape(arena, keyword, "\\^$.|?*+()[]{}");
    return plain_text_name_length(keyword) ? arena_format(arena, "<a?%s\\d+>|%s", literal, literal)
                                           : arena_format(arena, "(?<!\\S)%s(?!\\S)", literal);
}

/* DiscordSRV turns :name: into the guild's emoji of that name. A rank tag has no words. */
static const char *words_for(const struct animation_spec *spec) {
    for (size_t i = 0; i < spec->keyword_count; i++)
        if (plain_text_name_length(spec->keywords[i]))
            return spec->keywords[i];
    return spec->keyword_count ? spec->keywords[0] : "";
}

static void add_characters(json_t *to_discord, json_t *to_game, const struct emoji *emoji,
                           struct arena *arena) {
    size_t count;
    const struct pasted_character *pasted = plain_text_characters(arena, emoji, &count);
    for (size_t i = 0; i < count; i++) {
        const char *character = character_text(arena, pasted[i].character);
        put(to_discord, character, pasted[i].is_first ? words_for(emoji->spec) : "", arena);
        /* Nobody on Discord has a permission. Rank tags pass, as the admin's own format may hold them. */
        if (emoji->spec->permission && emoji->spec->keyword_count)
            put(to_game, character, "?", arena);
    }
    for (int page = 1; count && page < emoji->sheet->facts.pages; page++)
        put(to_discord, character_text(arena, emoji->characters->spaces[page]), "", arena);
}

json_t *discordsrv_filters(const struct pack *pack, struct diag *diag) {
    struct arena arena = {0};
    json_t *to_discord = json_object(), *to_game = json_object();
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        add_characters(to_discord, to_game, emoji, &arena);
        if (emoji->spec->keyword_count && !emoji->spec->permission &&
            !text_equal(emoji->spec->font, DEFAULT_FONT))
            plain_text_warn_of_font(emoji, "DiscordSRV", diag);
    }
    size_t count;
    const struct typed_keyword *keywords = plain_text_keywords(&arena, pack, &count);
    for (size_t i = 0; i < count; i++) {
        const struct animation_spec *spec = keywords[i].emoji->spec;
        if (spec->permission || !text_equal(spec->font, DEFAULT_FONT))
            continue;
        const char *pattern = pattern_for(&arena, keywords[i].text);
        if (strlen(quote_ascii(&arena, pattern)) <= LONGEST_KEY)
            put(to_game, pattern, emoji_text(&arena, keywords[i].emoji), &arena);
        else
            diag_warning_at(
                diag, spec_place(spec, KEY_KEYWORDS),
                "the keyword %.80s of \"%s\" is too long for DiscordSRV, so it is left out there; "
                "shorten it",
                keywords[i].text, spec->name);
    }
    arena_free(&arena);
    return mem_check(json_pack("{s:o, s:o}", discordsrv_maps[0], to_discord, discordsrv_maps[1], to_game));
}

static const char *lines_of(json_t *map, struct arena *arena) {
    struct buffer lines = {0};
    const char *pattern;
    const json_t *replacement;
    json_object_foreach(map, pattern, replacement) {
        buffer_format(&lines, "  %s: %s,\n", quote_ascii(arena, pattern),
                      quote_ascii(arena, json_string_value(replacement)));
    }
    return arena_keep(arena, buffer_take(&lines));
}

void discordsrv_check_pack(const struct pack *pack, struct diag *diag) {
    json_decref(discordsrv_filters(pack, diag));
}

void discordsrv_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena arena = {0};
    struct buffer text = {0};
    struct diag told_by_check = {0};
    json_t *filters = discordsrv_filters(pack, &told_by_check);
    template_fill(&text, "templates/discordsrv/filters.yml",
                  SLOTS({"to_discord", lines_of(json_object_get(filters, discordsrv_maps[0]), &arena)},
                        {"to_game", lines_of(json_object_get(filters, discordsrv_maps[1]), &arena)}));
    fileset_put(files, fileset_own(files, &text), DISCORDSRV_FILE);
    json_decref(filters);
    diag_free(&told_by_check);
    arena_free(&arena);
}
