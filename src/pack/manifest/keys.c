#include "pack/manifest/keys.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/text.h"

#include <ctype.h>
#include <string.h>

#define ANYWHERE .scopes = (IN_DEFAULTS | IN_ENTRY | IN_STATE)
#define OWN .scopes = (IN_ENTRY | IN_STATE)
#define PACK .scopes = IN_PACK
#define RANGE(from, to) .least = (from), .most = (to)
#define WORD(text, number) .word = (text), .word_means = (number)
#define CHOICES(...)                                                                                         \
    .choices = (const char *const[]) {                                                                       \
        __VA_ARGS__, NULL                                                                                    \
    }
#define LEGACY (1u << MODE_LEGACY)
#define GRID (1u << MODE_GRID)
#define TIMELINE (1u << MODE_TIMELINE)
#define SPRITE (1u << MODE_SPRITE)

#define MEMBER(type, member) .field.offset = offsetof(type, member), .field.size = sizeof(((type *)0)->member)
#define FIELD(member) MEMBER(struct animation_spec, member)
#define FIELDS(member, other) FIELD(member), .field.second = offsetof(struct animation_spec, other)
#define PACK_FIELD(member) MEMBER(struct pack_spec, member)

/* Choices are in the order of their enums in spec.h. */
const struct key_rule key_rules[ALL_KEYS] = {
    [KEY_NAME] = {"name", GROUP_SOURCE, TYPE_TEXT, MESSAGE("what it is called (default: the file's name)"),
                  .scopes = IN_ENTRY},
    [KEY_GIF] = {"gif", GROUP_SOURCE, TYPE_TEXT,
                 MESSAGE("a picture, or a pattern to make an emoji of each file"), .alias = "file", OWN,
                 .rivals = RIVALS_SOURCE},
    [KEY_FRAMES] = {"frames", GROUP_SOURCE, TYPE_TEXTS,
                    MESSAGE("stills to join: a folder, a pattern or a list"), OWN, RANGE(1, MAX_FRAMES),
                    .rivals = RIVALS_SOURCE},
    [KEY_SHEET] = {"sheet", GROUP_SOURCE, TYPE_TEXT, MESSAGE("a picture to cut into frames"), OWN,
                   .rivals = RIVALS_SOURCE},
    [KEY_TEXT] = {"text", GROUP_SOURCE, TYPE_TEXT, MESSAGE("letters to draw, for a rank tag"), OWN,
                  .rivals = RIVALS_SOURCE, FIELD(source.tag.text)},
    [KEY_EXCLUDE] = {"exclude", GROUP_SOURCE, TYPE_TEXTS,
                     MESSAGE("files or patterns that the pattern leaves out"), ANYWHERE,
                     RANGE(0, MAX_ANIMATIONS)},
    [KEY_STATES] = {"states", GROUP_SOURCE, TYPE_NODE, MESSAGE("named variants, each with keys of its own"),
                    .scopes = IN_DEFAULTS | IN_ENTRY},

    [KEY_INK] = {"ink", GROUP_TEXT, TYPE_COLOURS, MESSAGE("the letters' colour; a list is a gradient"),
                 ANYWHERE, RANGE(1, 16), FIELDS(source.tag.ink, source.tag.ink_count)},
    [KEY_PLATE] = {"plate", GROUP_TEXT, TYPE_COLOURS, MESSAGE("the colour behind them, like \"#aa0000\""),
                   ANYWHERE, RANGE(1, 16), .may_be_false = true,
                   FIELDS(source.tag.plate, source.tag.plate_count)},
    [KEY_TYPEFACE] = {"typeface", GROUP_TEXT, TYPE_TEXT,
                      MESSAGE("a TTF or OTF file, for other scripts and looks"), ANYWHERE,
                      .may_be_false = true},

    [KEY_CUT] = {"cut", GROUP_CUT, TYPE_PAIR, MESSAGE("columns x rows, like 4x2"), ANYWHERE,
                 RANGE(1, MAX_FRAMES), .rivals = RIVALS_CUT, FIELDS(source.cut.columns, source.cut.rows)},
    [KEY_CELL] = {"cell", GROUP_CUT, TYPE_PAIR, MESSAGE("or the size of one frame, like 48x38"), ANYWHERE,
                  RANGE(1, 65535), .rivals = RIVALS_CUT,
                  FIELDS(source.cut.cell_width, source.cut.cell_height)},
    [KEY_GAP] = {"gap", GROUP_CUT, TYPE_NUMBER, MESSAGE("pixels between the cells"), ANYWHERE,
                 RANGE(0, 65535), FIELD(source.cut.gap)},
    [KEY_MARGIN] = {"margin", GROUP_CUT, TYPE_NUMBER, MESSAGE("pixels around the cells"), ANYWHERE,
                    RANGE(0, 65535), FIELD(source.cut.margin)},
    [KEY_ROW] = {"row", GROUP_CUT, TYPE_NUMBER, MESSAGE("only this row, from 0"), ANYWHERE,
                 RANGE(0, MAX_FRAMES), .fallback = -1, FIELD(source.cut.row)},
    [KEY_COUNT] = {"count", GROUP_CUT, TYPE_NUMBER, MESSAGE("only this many frames"), ANYWHERE,
                   RANGE(1, MAX_FRAMES), FIELD(source.cut.count)},

    [KEY_MODE] = {"mode", GROUP_SHEET, TYPE_CHOICE, MESSAGE("how it is stored and played"), ANYWHERE,
                  CHOICES("legacy", "grid", "timeline", "sprite"), .fallback = MODE_TIMELINE,
                  FIELD(sheet.mode)},
    [KEY_G] = {"g", GROUP_SHEET, TYPE_NUMBER, MESSAGE("colour code: up to 5 is legacy, more is a grid"),
               .alias = "g_code", ANYWHERE, RANGE(1, 50), .only_modes = LEGACY | GRID, FIELD(sheet.g)},
    [KEY_SPEED] = {"speed", GROUP_SHEET, TYPE_NUMBER, MESSAGE("a grid's speed"), ANYWHERE, RANGE(1, 255),
                   WORD("auto", SPEED_AUTO), .only_modes = GRID, FIELD(sheet.speed)},
    [KEY_TIER] = {"tier", GROUP_SHEET, TYPE_NUMBER, MESSAGE("a grid's range of speeds"), ANYWHERE,
                  RANGE(1, 3), .only_modes = GRID, FIELD(sheet.tier)},
    [KEY_HEIGHT] = {"height", GROUP_SHEET, TYPE_NUMBER, MESSAGE("how high it shows; a line of chat is 9"),
                    ANYWHERE, RANGE(1, LARGEST_HEIGHT), WORD("source", HEIGHT_SOURCE),
                    .only_modes = LEGACY | GRID | TIMELINE, FIELD(sheet.height)},
    [KEY_SIZE] = {"size", GROUP_SHEET, TYPE_NUMBER, MESSAGE("the height of a stored frame, in pixels"),
                  ANYWHERE, RANGE(1, 65535), .only_modes = GRID | TIMELINE | SPRITE, FIELD(sheet.size)},
    [KEY_PAGES] = {"pages", GROUP_SHEET, TYPE_NUMBER, MESSAGE("the most glyphs to use"), ANYWHERE,
                   RANGE(1, MAX_PAGES), .fallback = PAGES_AUTO, WORD("auto", PAGES_AUTO),
                   .only_modes = TIMELINE, FIELD(sheet.pages)},
    [KEY_COLORS] = {"colors", GROUP_SHEET, TYPE_NUMBER, MESSAGE("the most colours, for a smaller pack"),
                    .alias = "colours", ANYWHERE, RANGE(32, 256), WORD("lossless", 0),
                    .fallback = -1 /* by mode */, FIELD(sheet.colors)},

    [KEY_BACKGROUND] = {"background", GROUP_PICTURE, TYPE_COLOUR,
                        MESSAGE("a flat colour to clear, like \"#ffffff\""), ANYWHERE,
                        WORD("auto", BACKGROUND_AUTO), .may_be_false = true, FIELD(edit.background)},
    [KEY_TRIM] = {"trim", GROUP_PICTURE, TYPE_SWITCH, MESSAGE("crop away empty margins"), ANYWHERE,
                  WORD("auto", TRIM_AUTO), FIELD(edit.trim)},
    [KEY_FIT] = {"fit", GROUP_PICTURE, TYPE_CHOICE, MESSAGE("how it fills a square"), ANYWHERE,
                 CHOICES("contain", "stretch", "cover"), FIELD(sheet.fit)},
    [KEY_FILTER] = {"filter", GROUP_PICTURE, TYPE_CHOICE, MESSAGE("smooth or blocky scaling"), ANYWHERE,
                    CHOICES("auto", "lanczos", "nearest"), .keeps_frames = true, FIELD(sheet.filter)},
    [KEY_FLIP] = {"flip", GROUP_PICTURE, TYPE_CHOICE, MESSAGE("mirror it"), ANYWHERE,
                  CHOICES("none", "horizontal", "vertical", "both"), FIELD(sheet.flip)},
    [KEY_EFFECT] = {"effect", GROUP_PICTURE, TYPE_CHOICES, MESSAGE("moves a text or a still"), ANYWHERE,
                    RANGE(0, 64), CHOICES("shine", "rainbow", "pulse", "bounce", "shake", "spin"),
                    .may_be_false = true, FIELD(edit.effects)},

    [KEY_FPS] = {"fps", GROUP_TIMING, TYPE_FPS, MESSAGE("frames a second"), ANYWHERE,
                 .only_modes = TIMELINE | SPRITE, .rivals = RIVALS_PACE,
                 FIELDS(edit.delays_us, edit.delay_count)},
    [KEY_DELAY] = {"delay", GROUP_TIMING, TYPE_DELAYS,
                   MESSAGE("or milliseconds: one for all frames, or one each"), ANYWHERE,
                   RANGE(1, MAX_FRAMES), .only_modes = TIMELINE | SPRITE, .rivals = RIVALS_PACE,
                   FIELDS(edit.delays_us, edit.delay_count)},
    [KEY_ORDER] = {"order", GROUP_TIMING, TYPE_ORDER, MESSAGE("frames to play, from 0, like [0-5, 3]"),
                   ANYWHERE, RANGE(1, MAX_FRAMES), FIELDS(edit.order, edit.order_count)},
    [KEY_START] = {"start", GROUP_TIMING, TYPE_SECONDS, MESSAGE("where in the source to start, in seconds"),
                   ANYWHERE, FIELD(edit.start_us)},
    [KEY_END] = {"end", GROUP_TIMING, TYPE_SECONDS, MESSAGE("where to end"), ANYWHERE, .may_be_false = true,
                 FIELD(edit.end_us)},
    [KEY_MAX_FPS] = {"max_fps", GROUP_TIMING, TYPE_FPS, MESSAGE("fewer frames at the same pace"), ANYWHERE,
                     .may_be_false = true, FIELD(edit.shortest_us)},
    [KEY_PLAY] = {"play", GROUP_TIMING, TYPE_CHOICE, MESSAGE("the direction"), ANYWHERE,
                  CHOICES("forward", "reverse", "pingpong"), FIELD(edit.play)},

    [KEY_KEYWORDS] = {"keywords", GROUP_CHAT, TYPE_TEXTS, MESSAGE("what players type, like [\":<slug>:\"]"),
                      .alias = "keyword", ANYWHERE, RANGE(1, 64), .may_be_false = true},
    [KEY_PERMISSION] = {"permission", GROUP_CHAT, TYPE_TEXT, MESSAGE("who may type it; false for everyone"),
                        ANYWHERE},
    [KEY_CATEGORY] = {"category", GROUP_CHAT, TYPE_TEXT, MESSAGE("its group in lists (default: its folder)"),
                      ANYWHERE, .may_be_false = true},
    [KEY_HOVER] = {"hover", GROUP_CHAT, TYPE_TEXT, MESSAGE("text under the mouse (default: the keyword)"),
                   ANYWHERE, .may_be_false = true},
    [KEY_COMPLETION] = {"completion", GROUP_CHAT, TYPE_SWITCH,
                        MESSAGE("whether the Tab key offers its keywords"), ANYWHERE, .fallback = 1,
                        FIELD(completion)},
    [KEY_ASCENT] = {"ascent", GROUP_CHAT, TYPE_NUMBER,
                    MESSAGE("how much of its height is above the baseline"), ANYWHERE, RANGE(-32768, 32767),
                    .only_modes = LEGACY | GRID | TIMELINE, FIELD(ascent)},
    [KEY_FONT] = {"font", GROUP_CHAT, TYPE_TEXT, MESSAGE("the font that holds it"), ANYWHERE},
    [KEY_CHAR] = {"char", GROUP_CHAT, TYPE_CHARACTER, MESSAGE("its character, like U+E900"), ANYWHERE,
                  FIELD(character)},
    [KEY_WAS] = {"was", GROUP_CHAT, TYPE_TEXTS, MESSAGE("an earlier name, whose characters it keeps"), OWN,
                 RANGE(0, 64)},
    [KEY_IMAGE] = {"image", GROUP_CHAT, TYPE_TEXT, MESSAGE("the id of its sheet, in place of NAME_gif"), OWN},

    [KEY_PACK_NAME] = {"name", GROUP_PACK, TYPE_TEXT, MESSAGE("names the output files"), PACK,
                       PACK_FIELD(name)},
    [KEY_DESCRIPTION] = {"description", GROUP_PACK, TYPE_TEXT, MESSAGE("shown in the client's list of packs"),
                         PACK, PACK_FIELD(description)},
    [KEY_ICON] = {"icon", GROUP_PACK, TYPE_TEXT, MESSAGE("a picture for that list"), PACK},
    [KEY_NAMESPACE] = {"namespace", GROUP_PACK, TYPE_TEXT,
                       MESSAGE("the namespace of textures and plugin ids"), PACK, PACK_FIELD(namespace)},
    [KEY_NEWER_CLIENTS] = {"newer_clients", GROUP_PACK, TYPE_CHOICE,
                           MESSAGE("what unknown later releases get"), PACK, CHOICES("still", "animate"),
                           PACK_FIELD(animate_newer)},
    [KEY_PLUGINS] = {"plugins", GROUP_PACK, TYPE_CHOICES, MESSAGE("the plugins to make files for"), PACK,
                     RANGE(0, 64), .fallback = 1 << PLUGIN_CRAFTENGINE,
                     CHOICES("craftengine", "nexo", "oraxen", "itemsadder", "skript", "styledchat", "geyser",
                             "discordsrv")},
    [KEY_URL] = {"url", GROUP_PACK, TYPE_TEXT,
                 MESSAGE("where the zip is hosted; <sha1> stands for its SHA-1"), PACK},
    [KEY_RELEASES] = {"releases", GROUP_PACK, TYPE_TEXTS,
                      MESSAGE("the clients that the server takes, like 1.21.4-26.2"), PACK, RANGE(1, 64)},
    [KEY_BASE] = {"base", GROUP_PACK, TYPE_TEXT, MESSAGE("a pack to build on, zip or folder"), PACK},
    [KEY_SHADERS] = {"shaders", GROUP_PACK, TYPE_CHOICE, MESSAGE("what to do about the base's text shaders"),
                     PACK, CHOICES("replace", "include", "patch"), .fallback = SHADERS_NOT_GIVEN,
                     PACK_FIELD(shaders)},
    [KEY_FIRST_CHAR] = {"first_char", GROUP_PACK, TYPE_CHARACTER,
                        MESSAGE("the first character to hand out, like U+F000"), PACK,
                        PACK_FIELD(first_char)},

    [KEY_PACK] = {"pack", GROUP_TOP, TYPE_NODE, MESSAGE("keys of the whole pack"), .scopes = IN_TOP},
    [KEY_DEFAULTS] = {"defaults", GROUP_TOP, TYPE_NODE, MESSAGE("keys that every animation inherits"),
                      .scopes = IN_TOP},
    [KEY_ANIMATIONS] = {"animations", GROUP_TOP, TYPE_NODE, MESSAGE("the list of entries"), .scopes = IN_TOP},
};

bool key_spells(const char *typed, const char *word) {
    for (;; typed++, word++) {
        typed += strspn(typed, "-_ ");
        word += strspn(word, "_");
        if (tolower((uint8_t)*typed) != *word)
            return false;
        if (!*word)
            return true;
    }
}

enum key key_find(const char *typed, unsigned scopes) {
    for (enum key key = 0; key < ALL_KEYS; key++) {
        const struct key_rule *rule = &key_rules[key];
        if ((rule->scopes & scopes) &&
            (key_spells(typed, rule->name) || (rule->alias && key_spells(typed, rule->alias))))
            return key;
    }
    return ALL_KEYS;
}

const char *key_suggest(const char *typed, enum scope scope) {
    const char *names[2 * ALL_KEYS];
    size_t count = 0;
    for (enum key key = 0; key < ALL_KEYS; key++) {
        if (!(key_rules[key].scopes & scope))
            continue;
        names[count++] = key_rules[key].name;
        if (key_rules[key].alias)
            names[count++] = key_rules[key].alias;
    }
    return text_nearest(typed, names, count);
}

bool keys_are_rivals(enum key a, enum key b) {
    return a == b || (key_rules[a].rivals && key_rules[a].rivals == key_rules[b].rivals);
}

bool key_works_in(enum key key, enum mode mode) {
    return !key_rules[key].only_modes || key_rules[key].only_modes & 1u << mode;
}

bool key_suits_source(enum key key, enum key source) {
    enum key_group group = key_rules[key].group;
    return group == GROUP_CUT ? source == KEY_SHEET : group != GROUP_TEXT || source == KEY_TEXT;
}

bool key_names_files(enum key key) {
    return (key_rules[key].rivals == RIVALS_SOURCE && key != KEY_TEXT) || key == KEY_TYPEFACE ||
           key == KEY_ICON || key == KEY_BASE;
}

void keys_fingerprint(const struct animation_spec *spec, struct buffer *out) {
    const char *base = (const char *)spec;
    for (const struct key_rule *rule = key_rules; rule < key_rules + ANIMATION_KEYS; rule++) {
        const struct key_field *field = &rule->field;
        if (rule->group == GROUP_CHAT)
            continue;
        if (field->second && rule->type != TYPE_PAIR) {
            size_t count = *(const size_t *)(base + field->second);
            buffer_format(out, "%zu;", count);
            buffer_add(out, *(const uint32_t *const *)(base + field->offset), count * sizeof(uint32_t));
        } else if (field->size && rule->type == TYPE_TEXT) {
            const char *text = *(const char *const *)(base + field->offset);
            buffer_format(out, "%zu;%s", text ? strlen(text) : 0, text ? text : "");
        } else {
            buffer_add(out, base + field->offset, field->size);
            buffer_add(out, base + field->second, field->second ? field->size : 0);
        }
    }
}

bool keys_edit_frames(const struct animation_spec *spec) {
    for (const struct key_rule *rule = key_rules; rule < key_rules + ANIMATION_KEYS; rule++) {
        bool edits = (rule->group == GROUP_PICTURE || rule->group == GROUP_TIMING) && !rule->keeps_frames;
        for (size_t i = 0; edits && i < rule->field.size; i++)
            if (((const char *)spec)[rule->field.offset + i])
                return true;
    }
    return false;
}

const char *key_group_name(enum key_group group) {
    static const char *const names[] = {
        [GROUP_SOURCE] = MESSAGE("Source"),       [GROUP_CUT] = MESSAGE("Cutting a sheet"),
        [GROUP_SHEET] = MESSAGE("Size and mode"), [GROUP_PICTURE] = MESSAGE("Picture"),
        [GROUP_TIMING] = MESSAGE("Timing"),       [GROUP_CHAT] = MESSAGE("In chat"),
        [GROUP_PACK] = MESSAGE("Pack"),           [GROUP_TOP] = MESSAGE("Top of the manifest"),
        [GROUP_TEXT] = MESSAGE("Drawing a text"),
    };
    return names[group];
}

const char *mode_name(enum mode mode) {
    return key_rules[KEY_MODE].choices[mode];
}
