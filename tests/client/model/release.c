#include "client/model/release.h"

#include "base/util/text.h"
#include "support/testing.h"

const struct release releases[RELEASE_COUNT] = {
    {"1.20.1", 15, 0, 0, 0},   {"1.20.2", 18, 0, 0, 0},   {"1.20.3", 22, 0, 0, 0},
    {"1.20.5", 32, 0, 0, 0},   {"1.21", 34, 0, 0, 0},     {"1.21.2", 42, 0, 0, 0},
    {"1.21.4", 46, 0, 0, 0},   {"1.21.5", 55, 0, 0, 0},   {"1.21.6", 63, 0, 12, 64},
    {"1.21.7", 64, 0, 12, 64}, {"1.21.9", 69, 0, 12, 64}, {"1.21.11", 75, 0, 44, 64},
    {"26.1", 84, 0, 44, 64},   {"26.2", 88, 0, 44, 64},   {"26.3", 97, 1, 28, 128},
    {"26.4", 104, 0, 28, 128},
};

const struct release later_release = {"a later release", 140, 2, 28, 128};

const struct release *release_named(const char *name) {
    for (size_t i = 0; i < RELEASE_COUNT; i++) {
        if (text_equal(releases[i].name, name)) {
            return &releases[i];
        }
    }
    FAIL("the model has no release %s", name);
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

const char *pass_define(enum pass pass, const struct release *release) {
    if (release->format >= FORMAT_WORLD_DEFINE) {
        return pass == PASS_WORLD ? "AFFECTED_BY_FOG_AND_LIGHT" : "";
    }
    if (release->format < FORMAT_ONE_TEXT_SHADER || pass == PASS_WORLD) {
        return "";
    }
    return pass == PASS_GUI ? "IS_GUI" : "IS_SEE_THROUGH";
}
