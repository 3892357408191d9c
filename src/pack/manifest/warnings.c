#include "pack/manifest/warnings.h"

#include "base/util/message.h"
#include "base/util/strmap.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/manifest/settings.h"

#include <string.h>

#define LARGEST_OF_SEVERAL_CELLS 128

static const char *warning_for_keywords(const struct animation_spec *spec) {
    for (size_t i = 0; i < spec->keyword_count; i++) {
        const char *keyword = spec->keywords[i];
        if (strstr(keyword, ":,") || strstr(keyword, ": :") || strstr(keyword, ":\uFF0C") ||
            strstr(keyword, ":\u3001") || strstr(keyword, ":\n:"))
            return MESSAGE("this is read as one keyword; list several like [\":a:\", \":b:\"]");
        if (*keyword && (*keyword == ' ' || text_ends_with(keyword, " ")))
            return MESSAGE("players must type the space at the end of this keyword too; take it out");
    }
    return NULL;
}

static const char *warning_for_name(const struct animation_spec *spec) {
    return spec->keyword_count && text_starts_with(spec->keywords[0], "::")
               ? MESSAGE("the keyword adds colons of its own to the name; leave them out here")
               : NULL;
}

static const char *warning_for_character(const struct animation_spec *spec) {
    return !utf8_is_private(spec->character) && text_equal(spec->font, "minecraft:default")
               ? MESSAGE("the emoji will replace this character in all of the game's text; remove `char`, or "
                         "give it "
                         "a `font` of its own")
               : NULL;
}

static const char *warning_for_permission(const struct animation_spec *spec) {
    return spec->permission && (strchr(spec->permission, ' ') || value_is_false(spec->permission) ||
                                text_is_one_typo_from(spec->permission, "false"))
               ? MESSAGE("this is read as a permission that players must have; write `permission: false` to "
                         "open the "
                         "emoji to all")
               : NULL;
}

static const char *warning_for_size(const struct animation_spec *spec) {
    return spec->sheet.mode == MODE_GRID && spec->sheet.size > LARGEST_OF_SEVERAL_CELLS
               ? MESSAGE(
                     "a grid has one cell at this size, so it is a still; use a `size` of 128 or less, or a "
                     "timeline with `pages`")
               : NULL;
}

static const char *warning_for_source(const struct animation_spec *spec) {
    return spec->source.mcmeta_path ? MESSAGE("a picture with a .mcmeta beside it shows whole under `gif`; "
                                              "name it with `sheet` to play it")
                                    : NULL;
}

/* Whether a plain value on one line is followed by what looks like the rest of it, as in `text: Top #1`. */
static bool is_cut_by_comment(const struct node *node) {
    const char *line = node->place.line_text, *end = line + strcspn(line, "\r\n");
    const char *sign =
        node->kind == NODE_SCALAR && !node->quoted ? memchr(line, '#', (size_t)(end - line)) : NULL;
    size_t length = strlen(node->text);
    return sign && sign + 1 < end && sign[1] != ' ' && (size_t)(sign - line) > length &&
           strncmp(sign - length - 1, node->text, length) == 0 && sign[-1] == ' ';
}

static const char *warning_for_text(const struct animation_spec *spec) {
    const char *text = spec->source.tag.text;
    bool has_code = text[0] == '&' && text[1] && strchr("#0123456789abcdefABCDEFlL", text[1]);
    if (has_code || (text[0] == '<' && strchr(text, '>') && strchr(text, '>')[1]))
        return MESSAGE("the colour code is drawn as letters; take it out, and give the colour in `ink`");
    return is_cut_by_comment(settings_node(spec->settings, KEY_TEXT))
               ? MESSAGE("YAML reads # as the start of a comment; if the rest belongs to the text, put it in "
                         "quotes")
               : NULL;
}

static const char *warning_for_font(const struct animation_spec *spec) {
    if (text_ends_with(spec->font, ".ttf") || text_ends_with(spec->font, ".otf") ||
        text_ends_with(spec->font, ".ttc"))
        return MESSAGE(
            "`font` names one of the game's fonts; to draw a `text` with this file, write `typeface`");
    return name_upsets_windows(spec->font)
               ? MESSAGE("Windows cannot have a file of this name; use another `font`")
               : NULL;
}

static const char *warning_for_image(const struct animation_spec *spec) {
    return name_upsets_windows(spec->image)
               ? MESSAGE("Windows cannot have a file of this name; use another `image`")
               : NULL;
}

static const struct {
    enum key key;
    const char *(*warning)(const struct animation_spec *spec);
} checks[] = {
    {KEY_KEYWORDS, warning_for_keywords}, {KEY_NAME, warning_for_name},
    {KEY_CHAR, warning_for_character},    {KEY_PERMISSION, warning_for_permission},
    {KEY_SIZE, warning_for_size},         {KEY_GIF, warning_for_source},
    {KEY_FONT, warning_for_font},         {KEY_IMAGE, warning_for_image},
    {KEY_TEXT, warning_for_text},
};

void warnings_report(const struct animation_spec *animations, size_t count, struct diag *diag) {
    struct strmap told = {0};
    for (size_t index = 0; index < count; index++) {
        const struct animation_spec *spec = &animations[index];
        for (size_t i = 0; i < COUNT_OF(checks); i++) {
            const struct place *place = spec->places[checks[i].key];
            const char *message = place ? checks[i].warning(spec) : NULL;
            if (!message)
                continue;
            char *where = mem_format("%d:%d", place->line, place->column);
            if (strmap_add(&told, where))
                diag_warning_at(diag, spec_place(spec, checks[i].key), "%s: %s", spec->name, message);
            free(where);
        }
    }
    strmap_free(&told);
}
