/* Styled Chat's imports: a file of the emoji that are open to all, and one for each permission. */
#include "pack/output/styledchat.h"

#include "base/util/utf8.h"
#include "pack/output/plain_text.h"
#include "pack/output/plugins.h"

#include <sha1.h>
#include <string.h>

#define FILE_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789._-"
#define LONGEST_IN_FILE_NAME 60

/* Its values are parsed for <tags>, %placeholders% and ${variables}, and its versions differ on escapes. */
static bool is_plain(const char *text) {
    if (strpbrk(text, "<>%$\\'\"`") || strstr(text, "\u00A7"))
        return false;
    while (*text)
        if (utf8_is_control(utf8_next(&text)))
            return false;
    return true;
}

static bool has_plain_character(const struct emoji *emoji) {
    struct arena arena = {0};
    bool plain = is_plain(emoji_text(&arena, emoji));
    arena_free(&arena);
    return plain;
}

bool styledchat_types(const struct emoji *emoji, const char *keyword) {
    return plain_text_name_length(keyword) && !strchr(keyword, '\\') && has_plain_character(emoji);
}

const char *styledchat_spell(struct arena *arena, const struct emoji *emoji, bool for_display) {
    (void)for_display;
    const char *text = emoji_text(arena, emoji);
    if (!text_equal(emoji->spec->font, DEFAULT_FONT))
        text = arena_format(arena, "<font:'%s'>%s</font>", emoji->spec->font, text);
    return arena_format(arena, "<white>%s</white>", text);
}

/* The name follows from the permission alone, as the admin's config holds it. */
static const char *styledchat_file(struct arena *arena, const struct pack_spec *spec,
                                   const char *permission) {
    if (!permission)
        return arena_format(arena, "packgen_%s.json", spec->id);
    size_t length = strlen(permission);
    char sha1[SHA1_DIGEST_STRING_LENGTH];
    if (length > LONGEST_IN_FILE_NAME || strspn(permission, FILE_NAME_CHARACTERS) < length)
        permission = arena_format(arena, "%.12s", SHA1Data((const uint8_t *)permission, length, sha1));
    return arena_format(arena, "packgen_%s.%s.json", spec->id, permission);
}

static void warn_of_losses(const struct emoji *emoji, struct diag *diag) {
    const struct animation_spec *spec = emoji->spec;
    if (spec->hover && !is_plain(spec->hover) && spec->places[KEY_HOVER])
        diag_warning_at(diag, spec_place(spec, KEY_HOVER),
                        "Styled Chat would read this text as its own syntax, so \"%s\" has no hover text "
                        "there; use no quotes and none of < > %% $ \\",
                        spec->name);
    for (size_t i = 0; i < spec->keyword_count; i++) {
        const char *keyword = spec->keywords[i];
        if (styledchat_types(emoji, keyword))
            continue;
        if (has_plain_character(emoji))
            diag_warning_at(diag, spec_place(spec, KEY_KEYWORDS),
                            "Styled Chat knows only names between two colons, so the keyword %.80s of \"%s\" "
                            "is left out there; write it like :wave:",
                            keyword, spec->name);
        else
            diag_warning_at(
                diag, spec_place(spec, KEY_CHAR),
                "Styled Chat would read this character as its own syntax, so the keyword %.80s is "
                "left out there; remove `char`",
                keyword);
    }
}

void styledchat_check_pack(const struct pack *pack, struct diag *diag) {
    for (size_t i = 0; i < pack->count; i++)
        if (pack->emoji[i].spec->keyword_count)
            warn_of_losses(&pack->emoji[i], diag);
}

static void add_keywords(json_t *names, const struct emoji *emoji, struct arena *arena) {
    const struct animation_spec *spec = emoji->spec;
    const char *value = styledchat_spell(arena, emoji, false);
    if (spec->hover && is_plain(spec->hover))
        value = arena_format(arena, "<hover:show_text:'%s'>%s</hover>", spec->hover, value);
    for (size_t i = 0; i < spec->keyword_count; i++) {
        const char *keyword = spec->keywords[i];
        if (styledchat_types(emoji, keyword))
            json_object_set_new(
                names, arena_format(arena, "%.*s", (int)plain_text_name_length(keyword), keyword + 1),
                json_text(value));
    }
}

void styledchat_write(struct fileset *files, const struct pack *pack, struct diag *diag) {
    (void)diag;
    struct arena *arena = &files->arena;
    /* The open file is always there, so that the admin's config need not change when it gains an emoji. */
    json_t *imports = mem_check(json_pack("{s:{}}", styledchat_file(arena, pack->spec, NULL))), *names;
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        if (!emoji->spec->keyword_count)
            continue;
        const char *file = styledchat_file(arena, pack->spec, emoji->spec->permission);
        if (!json_object_get(imports, file))
            json_object_set_new(imports, file, json_object());
        add_keywords(json_object_get(imports, file), emoji, arena);
    }
    const char *file;
    json_object_foreach(imports, file, names) {
        fileset_put(files, json_print(arena, names), "config/%s", file);
    }
    json_decref(imports);
}

static const char *import_key(struct arena *arena, const struct pack_spec *spec, const char *permission) {
    return arena_format(arena, "$default:from_file:%s", styledchat_file(arena, spec, permission));
}

static bool has_style(const json_t *config, const char *key, const char *permission) {
    const json_t *style;
    size_t index;
    json_array_foreach(json_object_get(config, "styles"), index, style) {
        const json_t *require = json_object_get(style, "require");
        const char *type = json_get_string(require, "type"), *given = json_get_string(require, "permission");
        /* A test of another type is the admin's own choice. */
        if (json_object_get(json_object_get(style, "emoticons"), key) && type &&
            (!text_ends_with(type, "permission") || (given && text_equal(given, permission))))
            return true;
    }
    return false;
}

/* Takes over the value. */
static char *one_line(json_t *value) {
    char *line = mem_check(json_dumps(value, JSON_ENSURE_ASCII));
    json_decref(value);
    return line;
}

/* The key of the last of the mod's own lists of Unicode emoji, or NULL. `after` is set if it follows `ours`.
 */
static const char *find_builtin(json_t *emoticons, const char *ours, bool *after) {
    const char *key, *builtin = NULL;
    const json_t *value;
    bool has_ours = false;
    json_object_foreach(emoticons, key, value) {
        has_ours = has_ours || text_equal(key, ours);
        if (*key == '$' && strstr(key, ":builtin:")) {
            builtin = key;
            *after = has_ours;
        }
    }
    return builtin;
}

static void check_styles(const struct pack *pack, const json_t *config, const char *builtin,
                         struct next_steps *steps) {
    struct strings permissions = {0};
    pack_list_permissions(pack, NULL, &permissions);
    const char **lacking = arena_alloc(&steps->arena, permissions.count, sizeof *lacking);
    size_t missing = 0;
    for (size_t i = 0; i < permissions.count; i++)
        if (!has_style(config, import_key(&steps->arena, pack->spec, permissions.items[i]),
                       permissions.items[i]))
            lacking[missing++] = permissions.items[i];
    for (size_t i = 0; i < next_steps_shown(steps, missing); i++) {
        const char *permission = lacking[i], *key = import_key(&steps->arena, pack->spec, permission);
        json_t *style = json_pack("{s:{s:s, s:o}, s:{s:s}}", "require", "type", "permission", "permission",
                                  json_text(permission), "emoticons", key, "${emoji}");
        next_steps_with_literal(
            steps, message_format(&steps->arena, "In %s, add this to the list `styles`:", STYLEDCHAT_CONFIG),
            arena_keep(&steps->arena, one_line(style)));
    }
    next_steps_count_rest(steps, missing);
    /* A style cannot replace a name that `default` has, and the mod's list has thousands. */
    if (missing && builtin)
        next_steps_with_literal(
            steps,
            message_format(&steps->arena,
                           "Its own names, such as :fire:, win over those that need a permission. To change "
                           "that, remove "
                           "the line with %s from default.emoticons, and end `styles` with:",
                           builtin),
            arena_keep(&steps->arena,
                       one_line(json_pack("{s:{s:s, s:i}, s:{s:s}}", "require", "type", "operator",
                                          "operator", 0, "emoticons", builtin, "${emoji}"))));
    strings_free(&permissions);
}

void styledchat_check(const struct pack *pack, const json_t *config, struct next_steps *steps) {
    json_t *emoticons = json_object_get(json_object_get(config, "default"), "emoticons");
    const char *key = import_key(&steps->arena, pack->spec, NULL);
    bool is_overruled = false;
    const char *builtin =
        config ? find_builtin(emoticons, key, &is_overruled) : "$emojibase:builtin:joypixels";
    if (!json_object_get(emoticons, key))
        next_steps_with_literal(
            steps,
            message_format(&steps->arena,
                           "In %s, add this as the last line of default.emoticons:", STYLEDCHAT_CONFIG),
            arena_format(&steps->arena, "\"%s\": \"${emoji}\"", key));
    else if (is_overruled)
        next_steps_detail(steps,
                          "In %s, move the line with %s to the end of default.emoticons, as later names win.",
                          STYLEDCHAT_CONFIG, key);
    check_styles(pack, config, builtin, steps);
}
