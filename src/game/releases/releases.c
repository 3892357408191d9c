#include "game/releases/releases.h"

#include "base/util/buffer.h"
#include "base/util/message.h"

#include <string.h>

static const struct shader_set from_1_20_1 = {
    .name = "1_20_1",
    .text = {"shaders/1.20.1/text.vsh", "shaders/1.20.1/text.fsh"},
    .see_through = {"shaders/1.20.1/see_through.vsh", "shaders/1.20.1/see_through.fsh"},
};
static const struct shader_set from_1_20_5 = {
    .name = "1_20_5",
    .text = {"shaders/1.20.5/text.vsh", "shaders/1.20.1/text.fsh"},
    .see_through = {"shaders/1.20.1/see_through.vsh", "shaders/1.20.1/see_through.fsh"},
};
static const struct shader_set from_1_21_2 = {
    .name = "1_21_2",
    .text = {"shaders/1.20.5/text.vsh", "shaders/1.20.1/text.fsh"},
    .see_through = {"shaders/1.20.1/see_through.vsh", "shaders/1.20.1/see_through.fsh"},
};
static const struct shader_set from_1_21_6 = {
    .name = "1_21_6",
    .text = {"shaders/1.21.6/text.vsh", "shaders/1.21.6/text.fsh"},
    .see_through = {"shaders/1.21.6/see_through.vsh", "shaders/1.21.6/see_through.fsh"},
};
static const struct shader_set from_26_2 = {
    .name = "26_2",
    .text = {"shaders/26.2/text.vsh", "shaders/26.2/text.fsh"},
    .macros = {[TEXT_GUI] = "IS_GUI", [TEXT_SEE_THROUGH] = "IS_SEE_THROUGH"},
};
static const struct shader_set from_26_3 = {
    .name = "26_3",
    .text = {"shaders/26.3/text.vsh", "shaders/26.3/text.fsh"},
    .macros = {[TEXT_GUI] = "IS_GUI", [TEXT_SEE_THROUGH] = "IS_SEE_THROUGH"},
    .transparency_macros = "OIT OIT_WAVELET_RANK=2 OIT_COEFF_COUNT=8 OIT_COEFF_ATTACHMENT_COUNT=2",
};
static const struct shader_set from_26_4 = {
    .name = "26_4",
    .text = {"shaders/26.4/text.vsh", "shaders/26.4/text.fsh"},
    .macros = {[TEXT_WORLD] = "AFFECTED_BY_FOG_AND_LIGHT"},
    .transparency_macros = "OIT OIT_NUMBER_OF_DEPTH_BINS=8 OIT_TRANSMITTANCE_TARGET_COUNT=2",
};

// clang-format off
const struct release releases[] = {
    {"1.20.1",           15, 0, &from_1_20_1,
        .gains = RULE_PROGRAM_JSON | RULE_ATTRIBUTE_LIST | RULE_MATRIX_FOG | RULE_LOOSE_UNIFORMS},
    {"1.20.2",           18, 0, &from_1_20_1, .gains = RULE_OVERLAYS},
    {"1.20.3, 1.20.4",   22, 0, &from_1_20_1, .gains = RULE_PNG_ONLY},
    {"1.20.5, 1.20.6",   32, 0, &from_1_20_5, .gains = RULE_PLAIN_FOG, .loses = RULE_MATRIX_FOG | RULE_ATTRIBUTE_LIST},
    {"1.21, 1.21.1",     34, 0, &from_1_20_5, .gains = 0},
    {"1.21.2, 1.21.3",   42, 0, &from_1_21_2, .gains = RULE_SHADER_IDS | RULE_PREPROCESS_ALL},
    {"1.21.4",           46, 0, &from_1_21_2, .gains = 0},
    {"1.21.5",           55, 0, &from_1_21_2, .loses = RULE_PROGRAM_JSON},
    {"1.21.6",           63, 0, &from_1_21_6, .game_time_offset = 12,
        .gains = RULE_UNIFORM_BLOCKS, .loses = RULE_LOOSE_UNIFORMS | RULE_PLAIN_FOG},
    {"1.21.7, 1.21.8",   64, 0, &from_1_21_6, .game_time_offset = 12},
    {"1.21.9, 1.21.10",  69, 0, &from_1_21_6, .game_time_offset = 12, .gains = RULE_MIN_FORMAT | RULE_SPRITE_TEXT},
    {"1.21.11",          75, 0, &from_1_21_6, .game_time_offset = 44, .gains = RULE_CAMERA_UNIFORMS},
    {"26.1",             84, 0, &from_1_21_6, .game_time_offset = 44, .gains = RULE_STRICT_OVERLAYS | RULE_LIGHTMAP_INCLUDE},
    {"26.2",             88, 0, &from_26_2,   .game_time_offset = 44, .gains = RULE_ONE_TEXT_SHADER | RULE_STRICT_JSON},
    {"26.3",             97, 1, &from_26_3,   .game_time_offset = 28, .gains = RULE_SHADERC, .loses = RULE_PREPROCESS_ALL},
    {"26.4",            104, 0, &from_26_4,   .game_time_offset = 28, .unlike_snapshots = true},
};
// clang-format on

const size_t release_count = COUNT_OF(releases);
_Static_assert(COUNT_OF(releases) < 64, "a release_set has a bit for each");

bool release_has(const struct release *release, enum rule rule) {
    unsigned rules = 0;
    for (const struct release *row = releases; row <= release; row++)
        rules = (rules | row->gains) & ~row->loses;
    return (rules & rule) == rule;
}

const struct release *release_first_with(enum rule rule) {
    const struct release *release = releases;
    while (!(release->gains & rule))
        release++;
    return release;
}

int release_last_format(const struct release *release) {
    const struct release *next = release + 1;
    return next == releases + release_count || next->unlike_snapshots ? release->format : next->format - 1;
}

release_set release_bit(const struct release *release) {
    return (release_set)1 << (release - releases);
}

release_set releases_all(void) {
    return release_bit(releases + release_count) - 1;
}

const char *releases_describe(struct arena *arena, release_set set) {
    const char *text = NULL;
    for (const struct release *first = releases, *last; set; first = last + 1) {
        while (!(set & release_bit(first)))
            first++;
        for (last = first; set & release_bit(last + 1);)
            last++;
        set &= ~(release_bit(last + 1) - 1);
        const char *space = strrchr(last->name, ' ');
        const char *range = space ? space + 1 : last->name;
        if (first != last || space)
            range = message_format(arena, "%s to %s",
                                   arena_format(arena, "%.*s", (int)strcspn(first->name, ","), first->name),
                                   range);
        text = text ? message_format(arena, set ? "%s, %s" : "%s and %s", text, range) : range;
    }
    return text ? text : "";
}

#define VERSION_PART 1000L /* one more than the largest part of a version */
#define LAST_VERSION (VERSION_PART * VERSION_PART * VERSION_PART)

/* Reads 1.21.4 or 1.21.x as the first and last number that it stands for. Returns the rest, or NULL. */
static const char *read_version(const char *text, long *first, long *last) {
    long unit = VERSION_PART * VERSION_PART;
    int parts = 0;
    *first = 0;
    for (text += strspn(text, " \t"); parts < 3; parts++, unit /= VERSION_PART) {
        const char *part = parts ? text + 1 : text;
        if (parts && *text != '.')
            break;
        if (parts && (*part == 'x' || *part == 'X' || *part == '*')) {
            *last = *first + unit * VERSION_PART - 1;
            return part + 1 + strspn(part + 1, " \t");
        }
        size_t digits = strspn(part, "0123456789");
        if (!digits || digits > 3)
            return NULL;
        *first += unit * strtol(part, NULL, 10);
        text = part + digits;
    }
    *last = *first;
    return parts > 1 ? text + strspn(text, " \t") : NULL;
}

/* A row stands for every version up to the next row's, and the last for its own patches. */
static release_set releases_between(long first, long last) {
    release_set set = 0;
    long start = 0, end = 0, ignored;
    for (size_t i = release_count; i-- > 0; end = start) {
        read_version(releases[i].name, &start, &ignored);
        end = end ? end : start + VERSION_PART;
        start -= i ? 0 : start % VERSION_PART;
        if (first < end && last >= start && first <= last)
            set |= release_bit(&releases[i]);
    }
    return set;
}

release_set releases_parse(const char *text) {
    static const char *const dashes[] = {"-", "\u2013", "~", "to"};
    release_set set = 0;
    for (;; text++) {
        long first, last, ignored;
        text = read_version(text, &first, &last);
        for (size_t i = 0; text && i < COUNT_OF(dashes); i++) {
            if (strncmp(text, dashes[i], strlen(dashes[i])) == 0) {
                text = read_version(text + strlen(dashes[i]), &ignored, &last);
                break;
            }
        }
        if (text && *text == '+') {
            last = LAST_VERSION;
            text += 1 + strspn(text + 1, " \t");
        }
        if (!text || !releases_between(first, last) || (*text && *text != ','))
            return 0;
        set |= releases_between(first, last);
        if (!*text)
            return set;
    }
}

const char *release_import(const struct release *release) {
    return release_has(release, RULE_SHADERC) ? "include" : "moj_import";
}

const char *release_program(const struct release *release, enum text_kind kind) {
    if (release_has(release, RULE_ONE_TEXT_SHADER))
        return "text";
    return kind == TEXT_SEE_THROUGH ? "rendertype_text_see_through" : "rendertype_text";
}

bool release_adds_program(const struct release *release, enum text_kind kind) {
    return kind == TEXT_GUI || (kind == TEXT_SEE_THROUGH && !release_has(release, RULE_ONE_TEXT_SHADER));
}

const char *release_grayscale_program(const struct release *release, enum text_kind kind) {
    if (release_has(release, RULE_ONE_TEXT_SHADER))
        return "text";
    return kind == TEXT_SEE_THROUGH ? "rendertype_text_intensity_see_through" : "rendertype_text_intensity";
}
