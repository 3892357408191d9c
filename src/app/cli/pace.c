#include "app/cli/pace.h"

#include "pack/manifest/keys.h"

bool pace_parse(const struct arguments *arguments, const char *speed, const char *tier,
                struct sheet_spec *spec) {
    bool automatic = speed && key_spells(speed, "auto");
    if (automatic)
        spec->speed = SPEED_AUTO;
    return (automatic ||
            arguments_number(arguments, "--speed", speed, 1, key_rules[KEY_SPEED].most, &spec->speed)) &&
           arguments_number(arguments, "--tier", tier, 1, key_rules[KEY_TIER].most, &spec->tier);
}
