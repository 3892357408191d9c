#include "pack/manifest/animation.h"

#include "base/util/message.h"
#include "base/util/numbers.h"
#include "pack/manifest/names.h"

#include <string.h>

#define LARGEST_SPRITE 255

static const struct {
    int g, height, ascent, colors;
} mode_defaults[] = {[MODE_LEGACY] = {2, 48, 42, 0},
                     [MODE_GRID] = {20, 48, 42, 0},
                     [MODE_TIMELINE] = {0, 11, 9, 256},
                     [MODE_SPRITE] = {0, 8, 8, 0}};

static enum mode mode_of_code(int g) {
    return g <= LAST_LEGACY_CODE ? MODE_LEGACY : MODE_GRID;
}

/* The key that decides the mode: the nearest. Of equally near ones, `mode` comes first, and then `g`. */
static enum key deciding_key(const struct settings *settings) {
    static const enum key keys[] = {KEY_MODE, KEY_G, KEY_SPEED, KEY_TIER};
    enum key best = KEY_MODE;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (settings_scope(settings, keys[i]) > settings_scope(settings, best))
            best = keys[i];
    return best;
}

static enum mode decide_mode(const struct settings *settings, enum key decider) {
    if (decider == KEY_MODE)
        return (enum mode)settings_number(settings, KEY_MODE);
    return decider == KEY_G ? mode_of_code(settings_number(settings, KEY_G)) : MODE_GRID;
}

static const char *remedy_for(enum key key, enum mode mode) {
    if (mode == MODE_SPRITE)
        return MESSAGE("remove it, as the client shows every sprite alike");
    if (mode == MODE_TIMELINE)
        return key == KEY_G ? MESSAGE("remove it, or the `mode`")
                            : MESSAGE("set the pace with `fps` or `delay`");
    if (key == KEY_G)
        return MESSAGE("`g` 1 to 5 is legacy and 6 to 50 is grid");
    if (key == KEY_SPEED || key == KEY_TIER || key == KEY_SIZE)
        return MESSAGE("remove it, or use a `g` from 6 to 50 for a grid");
    return MESSAGE("remove it, or make the entry a timeline, which has no `g`, `speed` or `tier`");
}

static bool mode_honours(enum mode mode, enum key key, const struct value *value) {
    return key_works_in(key, mode) && (key != KEY_G || mode_of_code(value->number) == mode);
}

static bool drop_unhonoured(struct settings *settings, enum mode mode, enum key decider, struct diag *diag) {
    /* A key is inherited if it comes from `defaults`, or from an entry whose state has overruled it. */
    enum scope mode_scope = settings_scope(settings, decider);
    enum key source = settings_source(settings);
    enum scope source_scope = settings_scope(settings, source);
    bool ok = true;
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        const struct value *value = settings->values[key];
        const char *name = key_rules[key].name;
        if (value && !mode_honours(mode, key, value)) {
            if (value->scope >= IN_ENTRY && value->scope >= mode_scope) {
                ok = diag_error_at(diag, &value->place, "%s mode, set by `%s`, cannot use this `%s`; %s",
                                   mode_name(mode), key_rules[decider].name, name, remedy_for(key, mode));
                diag_advise_removal(diag, name);
            }
            settings->values[key] = NULL;
        } else if (value && !key_suits_source(key, source)) {
            if (value->scope >= source_scope && key_rules[key].group == GROUP_TEXT)
                ok = diag_error_at(diag, &value->place, "`%s` is for drawing a `text`; remove it", name);
            else if (value->scope >= source_scope)
                ok = diag_error_at(diag, &value->place,
                                   "`%s` is for cutting a `sheet`; name the picture with `sheet`, or pick "
                                   "frames with `order`",
                                   name);
            settings->values[key] = NULL;
        }
    }
    return ok;
}

static bool configure_display(struct animation_spec *spec, const struct settings *settings,
                              struct arena *arena, struct diag *diag) {
    int usual_height = mode_defaults[spec->sheet.mode].height,
        usual_ascent = mode_defaults[spec->sheet.mode].ascent;
    bool is_text = spec->source.kind == SOURCE_TEXT && spec->sheet.mode != MODE_SPRITE;
    if (!settings_has(settings, KEY_HEIGHT))
        spec->sheet.height = is_text ? HEIGHT_SOURCE : usual_height;
    int height = spec->sheet.height;
    spec->source.tag.height = is_text ? max_int(height, 0) : 0;
    if (!settings_has(settings, KEY_ASCENT) && height != HEIGHT_SOURCE)
        spec->ascent = scale_rounded(height, usual_ascent, usual_height);
    const char *font = settings_text(settings, KEY_FONT, "default");
    spec->font = strchr(font, ':') ? font : arena_format(arena, "minecraft:%s", font);

    bool ok = true;
    if (height != HEIGHT_SOURCE && spec->ascent > height)
        ok = diag_error_at(diag, spec_place(spec, KEY_ASCENT),
                           "`ascent` %d is above `height` %d for the entry%s, which makes the "
                           "client drop the font; lower `ascent` or raise `height`",
                           spec->ascent, height, diag_line(arena, spec->place->line));
    if (!name_is_resource(font) || strlen(font) > 200)
        ok = diag_error_at(diag, spec_place(spec, KEY_FONT),
                           "\"%.60s\" is not a font id; use a-z, 0-9 and _ . - /, like minecraft:default",
                           font);
    return ok;
}

bool animation_configure(struct animation_spec *spec, struct settings *settings, struct arena *arena,
                         struct diag *diag) {
    enum key decider = deciding_key(settings);
    enum mode mode = decide_mode(settings, decider);
    bool ok = drop_unhonoured(settings, mode, decider, diag);
    spec->settings = settings;
    for (enum key key = 0; key < ANIMATION_KEYS; key++)
        spec->places[key] = settings_place(settings, key);
    settings_store(settings, IN_ENTRY, spec);
    spec->sheet.mode = mode;
    spec->sheet.g = spec->sheet.g ? spec->sheet.g : mode_defaults[mode].g;
    if (!settings_has(settings, KEY_COLORS))
        spec->sheet.colors = mode_defaults[mode].colors;
    /* A prefix has room for few characters. */
    if (spec->source.kind == SOURCE_TEXT && !settings_has(settings, KEY_PAGES))
        spec->sheet.pages = 1;
    spec->source.cut.legacy = mode == MODE_LEGACY;
    if (spec->edit.end_us && spec->edit.end_us <= spec->edit.start_us)
        ok = diag_error_at(diag, spec_place(spec, KEY_END),
                           "`end` is not after `start`; both count seconds from the beginning of the source");
    if (mode == MODE_GRID && spec->sheet.size > LARGEST_GRID_CELL)
        ok = diag_error_at(
            diag, spec_place(spec, KEY_SIZE),
            "a grid cannot hold frames of %d texels; the largest `size` is %d, and 128 gives four cells",
            spec->sheet.size, LARGEST_GRID_CELL);
    if (mode == MODE_SPRITE && spec->sheet.size > LARGEST_SPRITE)
        ok = diag_error_at(diag, spec_place(spec, KEY_SIZE),
                           "a sprite shows 8 units high, so its largest `size` is %d; 32 is sharp enough",
                           LARGEST_SPRITE);
    return configure_display(spec, settings, arena, diag) && ok;
}
