#include "pack/manifest/spec.h"

#include "base/util/numbers.h"
#include "pack/manifest/keys.h"

#define CAPITAL_HEIGHT 7
#define LINE_HEIGHT 9
#define LINE_ASCENT 8

int spec_ascent(const struct animation_spec *spec, int height) {
    bool is_text = spec->source.kind == SOURCE_TEXT && spec->sheet.mode != MODE_SPRITE;
    if (spec->places[KEY_ASCENT] || (spec->sheet.height != HEIGHT_SOURCE && !is_text))
        return min_int(spec->ascent, height);
    return min_int(is_text && height <= LINE_HEIGHT ? LINE_ASCENT : (height + CAPITAL_HEIGHT) / 2, height);
}

char *spec_image(const struct animation_spec *spec) {
    if (spec->image)
        return mem_string(spec->image);
    return mem_format("%s_%s", spec->id, spec->sheet.mode == MODE_LEGACY ? "sprite" : "gif");
}

struct place spec_place_of(const struct animation_spec *spec, enum key key) {
    struct place entry = spec->place ? *spec->place : (struct place){0};
    struct place place = key < ANIMATION_KEYS && spec->places[key] ? *spec->places[key] : entry;
    place.key = key < ANIMATION_KEYS ? key_rules[key].name : NULL;
    place.subject = entry.subject;
    return place;
}
