#include "client/model/release.h"

#include "base/util/text.h"
#include "support/testing.h"

const struct release releases[RELEASE_COUNT] = {
    {"1.20.1", 15, .minor = 0},
    {"1.20.2", 18, .minor = 0},
    {"1.20.3", 22, .minor = 0},
    {"1.20.5", 32, .minor = 0},
    {"1.21", 34, .minor = 0},
    {"1.21.2", 42, .minor = 0},
    {"1.21.4", 46, .minor = 0},
    {"1.21.5", 55, .minor = 0},
    {"1.21.6", 63, 0, .game_time_offset = 12, .modulator_offset = 64},
    {"1.21.7", 64, 0, .game_time_offset = 12, .modulator_offset = 64},
    {"1.21.9", 69, 0, .game_time_offset = 12, .modulator_offset = 64},
    {"1.21.11", 75, 0, .game_time_offset = 44, .modulator_offset = 64},
    {"26.1", 84, 0, .game_time_offset = 44, .modulator_offset = 64},
    {"26.2", 88, 0, .game_time_offset = 44, .modulator_offset = 64},
    {"26.3", 97, 1, .game_time_offset = 28, .modulator_offset = 128},
    {"26.4", 104, 0, .game_time_offset = 28, .modulator_offset = 128},
};

const struct release later_release = {"a later release", 140, 2, .game_time_offset = 28,
                                      .modulator_offset = 128};

const struct release *release_named(const char *name) {
    for (size_t i = 0; i < RELEASE_COUNT; i++) {
        if (text_equal(releases[i].name, name)) {
            return &releases[i];
        }
    }
    FAIL("the model has no release %s", name);
}

const struct release *release_on_vulkan(struct arena *arena, const struct release *release) {
    struct release *copy = arena_alloc(arena, 1, sizeof *copy);
    *copy = *release;
    copy->name = arena_format(arena, "%s on Vulkan", release->name);
    copy->on_vulkan = true;
    return copy;
}

enum variant release_variant_count(const struct release *release) {
    return release->format >= FORMAT_SHADERC           ? VARIANT_COUNT
           : release->format >= FORMAT_ONE_TEXT_SHADER ? VARIANT_DEPTH_BOUNDS
                                                       : VARIANT_GRAYSCALE;
}

const struct release *release_in_variant(struct arena *arena, const struct release *release,
                                         enum variant variant) {
    struct release *copy = arena_alloc(arena, 1, sizeof *copy);
    *copy = *release;
    copy->variant = variant;
    copy->name = arena_format(arena, "%s with [%s]", release->name, pass_defines(arena, PASS_WORLD, copy));
    return copy;
}

const char *pass_name(enum pass pass) {
    return pass == PASS_GUI ? "GUI" : pass == PASS_WORLD ? "world" : "see-through";
}

bool pass_is_lit(enum pass pass, const struct release *release) {
    return pass == PASS_WORLD || (pass == PASS_GUI && release->format < FORMAT_ONE_TEXT_SHADER);
}

const char *pass_program(enum pass pass, const struct release *release) {
    if (release->format >= FORMAT_ONE_TEXT_SHADER) {
        return "text";
    }
    return pass == PASS_SEE_THROUGH ? "rendertype_text_see_through" : "rendertype_text";
}

static const char *pass_define(enum pass pass, const struct release *release) {
    if (release->format >= FORMAT_WORLD_DEFINE) {
        return pass == PASS_WORLD ? "AFFECTED_BY_FOG_AND_LIGHT" : "";
    }
    if (release->format < FORMAT_ONE_TEXT_SHADER || pass == PASS_WORLD) {
        return "";
    }
    return pass == PASS_GUI ? "IS_GUI" : "IS_SEE_THROUGH";
}

const char *pass_defines(struct arena *arena, enum pass pass, const struct release *release) {
    static const char *const phases[VARIANT_COUNT] = {
        [VARIANT_DEPTH_BOUNDS] = "OIT_ALPHA_ONLY OIT_DEPTH_BOUNDS",
        [VARIANT_TRANSMITTANCE] = "OIT_ALPHA_ONLY OIT_TRANSMITTANCE",
        [VARIANT_ACCUMULATE] = "OIT_ACCUMULATE"};
    const char *shade = release->variant & VARIANT_GRAYSCALE ? " IS_GRAYSCALE" : "";
    const char *phase = phases[release->variant & ~VARIANT_GRAYSCALE];
    if (!phase || pass != PASS_WORLD) {
        return arena_format(arena, "%s%s", pass_define(pass, release), shade);
    }
    const char *sizes = release->format >= FORMAT_WORLD_DEFINE
                            ? "OIT_NUMBER_OF_DEPTH_BINS=8 OIT_TRANSMITTANCE_TARGET_COUNT=2"
                            : "OIT_WAVELET_RANK=2 OIT_COEFF_COUNT=8 OIT_COEFF_ATTACHMENT_COUNT=2";
    return arena_format(arena, "%s%s OIT %s %s", pass_define(pass, release), shade, sizes, phase);
}
