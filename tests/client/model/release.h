/* The releases that the model knows. It shares no table with packgen, so that one checks the other. */
#pragma once

#include "base/util/arena.h"

#include <stdbool.h>
#include <stddef.h>

/* The resource formats at which the client's behaviour changes. */
enum {
    FORMAT_OVERLAYS = 18,        /* 1.20.2 */
    FORMAT_PLAIN_FOG = 32,       /* 1.20.5: no IViewRotMat, and no attributes in a .json */
    FORMAT_SHADER_IDS = 42,      /* 1.21.2: ids have namespaces, and every shader is preprocessed */
    FORMAT_NO_PROGRAM_JSON = 55, /* 1.21.5 */
    FORMAT_UNIFORM_BLOCKS = 63,  /* 1.21.6 */
    FORMAT_LAST_WITHOUT_MINOR = 64,
    FORMAT_GUI_LIGHTMAP = 84,    /* 26.1: one white texel */
    FORMAT_ONE_TEXT_SHADER = 88, /* 26.2: defines, Vulkan, and a vertex buffer shared by all draws */
    FORMAT_SHADERC = 97,         /* 26.3: #include, locations, and transparency passes */
    FORMAT_WORLD_DEFINE = 104,   /* 26.4: a macro marks world text, and no longer the other kinds */
};

/* From 26.2 the game compiles the text shader again for each of these, with further macros. */
enum variant {
    VARIANT_PLAIN = 0,
    VARIANT_GRAYSCALE = 1,    /* added to any of the others */
    VARIANT_DEPTH_BOUNDS = 2, /* from 26.3: the three passes of transparency, which only world text has */
    VARIANT_TRANSMITTANCE = 4,
    VARIANT_ACCUMULATE = 6,
    VARIANT_COUNT = 8,
};

struct release {
    const char *name;
    int format, minor;
    int game_time_offset, modulator_offset; /* within their uniform blocks */
    bool on_vulkan;
    enum variant variant;
};

#define RELEASE_COUNT 16

/* One release for each format from 1.20.1 to 26.4, oldest first. */
extern const struct release releases[RELEASE_COUNT];

/* Behaves as 26.4, under a format that packgen has never heard of. */
extern const struct release later_release;

/* Fails the test if there is none. */
const struct release *release_named(const char *name);

/* The same release on its other back end, which it has from 26.2. The arena owns it. */
const struct release *release_on_vulkan(struct arena *arena, const struct release *release);

/* The release has the variants below this number. */
enum variant release_variant_count(const struct release *release);

/* The same release, drawing with another variant. The arena owns it. */
const struct release *release_in_variant(struct arena *arena, const struct release *release,
                                         enum variant variant);

enum pass { PASS_GUI, PASS_WORLD, PASS_SEE_THROUGH, PASS_COUNT };

const char *pass_name(enum pass pass);

/* Whether the pass's pipeline offers UV2, Sampler2 and fog. */
bool pass_is_lit(enum pass pass, const struct release *release);

/* The name that the pass's files have under shaders/core/. */
const char *pass_program(enum pass pass, const struct release *release);

/* The macros of the pass and the release's variant, such as "A B=2". The arena owns them. */
const char *pass_defines(struct arena *arena, enum pass pass, const struct release *release);
