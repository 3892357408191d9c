/* The Minecraft releases that packgen knows: how each reads a pack, and which shaders it needs. */
#pragma once

#include "base/util/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* What tells one release from another. */
enum rule {
    RULE_NONE = 0,                 /* holds for every release */
    RULE_OVERLAYS = 1 << 0,        /* pack.mcmeta may list overlays */
    RULE_MIN_FORMAT = 1 << 1,      /* ranges are `min_format` and `max_format` */
    RULE_STRICT_OVERLAYS = 1 << 2, /* bad overlays cost the whole pack; before, they are only dropped */
    RULE_STRICT_JSON = 1 << 3,     /* pack.mcmeta is standard JSON and nothing else */
    RULE_PNG_ONLY = 1 << 4,        /* before, a texture may be any picture that stb_image reads */
    RULE_SPRITE_TEXT = 1 << 5,     /* text can show a sprite of an atlas */
    RULE_PROGRAM_JSON = 1 << 6,    /* a .json names each program's stages and uniforms */
    RULE_ATTRIBUTE_LIST = 1 << 7,  /* and its attributes */
    RULE_SHADER_IDS = 1 << 8,      /* shaders and includes have namespaces */
    RULE_PREPROCESS_ALL = 1 << 9,  /* the imports of every shader are followed, used or not */
    RULE_MATRIX_FOG = 1 << 10,     /* fog_distance() takes a matrix */
    RULE_PLAIN_FOG = 1 << 11,      /* it takes none */
    RULE_LOOSE_UNIFORMS = 1 << 12,
    RULE_UNIFORM_BLOCKS = 1 << 13,
    RULE_LIGHTMAP_INCLUDE = 1 << 14,
    RULE_ONE_TEXT_SHADER = 1 << 15, /* all text shares a program, and macros tell where it draws */
    RULE_SHADERC = 1 << 16,         /* Vulkan's GLSL, with #include, on every backend */
    RULE_CAMERA_UNIFORMS = 1 << 17, /* Globals has the camera's position */
};

enum text_kind { TEXT_GUI, TEXT_WORLD, TEXT_SEE_THROUGH, TEXT_KINDS };
enum stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COUNT };

/* A run of releases that load the same text shaders. */
struct shader_set {
    const char *name; /* of its first release, as an overlay spells it */

    /* The embedded files of packgen's own stages. See-through text has them only if it has its own program.
     */
    const char *text[STAGE_COUNT], *see_through[STAGE_COUNT];

    /* The macros that the client defines, such as "A B=2": for each kind of text, and in all the passes of
     * order-independent transparency. NULL for none. */
    const char *macros[TEXT_KINDS], *transparency_macros;
};

struct release {
    const char *name;
    int format, minor;
    const struct shader_set *shaders;
    unsigned gains, loses; /* rules, against the release before */
    int game_time_offset;  /* in the Globals block */
    bool unlike_snapshots; /* those that lead up to it differ among themselves, so no shader suits them */
};

/* Oldest first. */
extern const struct release releases[];
extern const size_t release_count;

bool release_has(const struct release *release, enum rule rule);

/* The oldest release with the rule. */
const struct release *release_first_with(enum rule rule);

/* The last format that is taken to behave as the release does: usually that of the next one's last snapshot.
 */
int release_last_format(const struct release *release);

/* Some of the releases: a bit for each row. */
typedef uint64_t release_set;

release_set release_bit(const struct release *release);
release_set releases_all(void);

/* Such as "1.20.1 to 1.21.4 and 26.2". The arena owns it. */
const char *releases_describe(struct arena *arena, release_set set);

/* Reads a release, a range like 1.21.4-26.2 or 26.1+, or several with commas between them. A range may start
 * or end outside the table. 0 if any part is not such a text, or holds no release of the table. */
release_set releases_parse(const char *text);

/* The directive that brings in an include, without its #. */
const char *release_import(const struct release *release);

/* The name, under shaders/core, of the program that draws this text. */
const char *release_program(const struct release *release, enum text_kind kind);

/* The same for glyphs of one channel, which TrueType fonts give. */
const char *release_grayscale_program(const struct release *release, enum text_kind kind);

/* Whether this text has a program that the kinds before it do not use. */
bool release_adds_program(const struct release *release, enum text_kind kind);
