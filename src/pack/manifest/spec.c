#include "pack/manifest/spec.h"

#include "base/util/numbers.h"
#include "pack/manifest/keys.h"

#define CAPITAL_HEIGHT 7

int spec_ascent(const struct animation_spec *spec, int height) {
    bool centred = spec->sheet.height == HEIGHT_SOURCE && !spec->places[KEY_ASCENT];
    return min_int(centred ? (height + CAPITAL_HEIGHT) / 2 : spec->ascent, height);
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
