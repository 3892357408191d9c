/* What a manifest asks for, checked and with every default filled in. The manifest owns all of it. */
#pragma once

#include "base/util/diag.h"
#include "game/releases/releases.h"
#include "picture/clip/options.h"

/* What the id follows in the permission of an entry that gives none. A rank tag's is apart, so that no
 * wildcard for the emoji grants it. */
#define USUAL_PERMISSIONS "emoji.gif."
#define TAG_PERMISSIONS "packgen.tag."

#define SHA1_SLOT "<sha1>"

/* Each has a row in keys.c. */
enum key {
    KEY_NAME,
    KEY_GIF,
    KEY_FRAMES,
    KEY_SHEET,
    KEY_TEXT,
    KEY_EXCLUDE,
    KEY_STATES,
    KEY_INK,
    KEY_PLATE,
    KEY_TYPEFACE,
    KEY_CUT,
    KEY_CELL,
    KEY_GAP,
    KEY_MARGIN,
    KEY_ROW,
    KEY_COUNT,
    KEY_MODE,
    KEY_G,
    KEY_SPEED,
    KEY_TIER,
    KEY_HEIGHT,
    KEY_SIZE,
    KEY_PAGES,
    KEY_COLORS,
    KEY_BACKGROUND,
    KEY_TRIM,
    KEY_FIT,
    KEY_FILTER,
    KEY_FLIP,
    KEY_EFFECT,
    KEY_FPS,
    KEY_DELAY,
    KEY_ORDER,
    KEY_START,
    KEY_END,
    KEY_MAX_FPS,
    KEY_PLAY,
    KEY_KEYWORDS,
    KEY_PERMISSION,
    KEY_CATEGORY,
    KEY_HOVER,
    KEY_COMPLETION,
    KEY_ASCENT,
    KEY_FONT,
    KEY_CHAR,
    KEY_WAS,
    KEY_IMAGE,
    ANIMATION_KEYS,
    KEY_PACK_NAME = ANIMATION_KEYS,
    KEY_DESCRIPTION,
    KEY_ICON,
    KEY_NAMESPACE,
    KEY_NEWER_CLIENTS,
    KEY_PLUGINS,
    KEY_URL,
    KEY_RELEASES,
    KEY_BASE,
    KEY_SHADERS,
    KEY_FIRST_CHAR,
    KEY_PACK,
    KEY_DEFAULTS,
    KEY_ANIMATIONS,
    ALL_KEYS
};

/* The keys of the sources run from KEY_GIF to this one, in the order of enum source_kind. */
#define LAST_SOURCE_KEY KEY_TEXT

enum shaders { SHADERS_REPLACE, SHADERS_INCLUDE, SHADERS_PATCH, SHADERS_NOT_GIVEN };
enum plugin {
    PLUGIN_CRAFTENGINE,
    PLUGIN_NEXO,
    PLUGIN_ORAXEN,
    PLUGIN_ITEMSADDER,
    PLUGIN_SKRIPT,
    PLUGIN_STYLEDCHAT,
    PLUGIN_GEYSER,
    PLUGIN_DISCORDSRV,
    PLUGIN_COUNT
};

struct animation_spec {
    const char *name; /* as typed */
    const char *id;   /* its safe form */
    struct source_spec source;
    struct edit_spec edit;
    struct sheet_spec sheet;
    int ascent;         /* read it through spec_ascent */
    const char *font;   /* with its namespace */
    uint32_t character; /* 0 to have one assigned */
    const char *const *keywords;
    size_t keyword_count;       /* 0 if nobody types it */
    bool completion;            /* the Tab key offers its keywords */
    const char *permission;     /* NULL if open to all */
    const char *category;       /* like vip/cats; "" for none */
    const char *slot_category;  /* what <category> is made from, which a file outside the project has too */
    const char *hover;          /* plain text; NULL for nothing */
    const char *image;          /* the id and file stem of its sheet; NULL for the usual one */
    const char *const *was_ids; /* the ids of its earlier names */
    size_t was_count;
    size_t state_group; /* equal for the states that share one crop, from 1; 0 without states */
    int pattern_entry;  /* the entry whose pattern found the file that this one lists, from 1; else 0 */
    const struct place *place;                  /* of the entry or the state; its subject is this animation */
    const struct place *places[ANIMATION_KEYS]; /* of each value that was given */
    const struct settings *settings;            /* those values as typed, and where each comes from */
};

struct pack_spec {
    const char *name, *id;
    const char *description; /* NULL if not given, like the two paths */
    const char *icon_path, *base_path;
    const struct place *icon_place, *base_place, *shaders_place, *first_char_place;
    const char *namespace;
    bool animate_newer; /* newer_clients: animate */
    enum shaders shaders;
    uint32_t first_char; /* 0 if not given */
    bool plugins[PLUGIN_COUNT], plugins_given;
    const char *url;      /* where the zip is hosted, with SHA1_SLOT; NULL if not given */
    release_set releases; /* that the server takes; never empty */
    bool releases_given;
};

static inline const char *pack_description(const struct pack_spec *spec) {
    return spec->description ? spec->description : "Animated emoji";
}

/* The key that names a source of this kind. */
static inline enum key source_key(enum source_kind kind) {
    return (enum key)(KEY_GIF + kind);
}

static inline enum source_kind source_kind_of(enum key key) {
    return key > KEY_GIF && key <= LAST_SOURCE_KEY ? (enum source_kind)(key - KEY_GIF) : SOURCE_GIF;
}

/* The ascent at the height that it shows with, which under `height: source` only its sheet can tell. It is
 * then centred on a capital letter unless `ascent` is given, and is never above the height. A text
 * that fits a line of chat stands on the baseline. */
int spec_ascent(const struct animation_spec *spec, int height);

/* The malloc'ed id of its first picture: its `image`, or else one made from its own id. */
char *spec_image(const struct animation_spec *spec);

/* Where a key's value was typed, or else the entry; with that key, and this animation as its subject. */
struct place spec_place_of(const struct animation_spec *spec, enum key key);

/* A pointer to the same, which is valid until the end of the block. */
#define spec_place(spec, key) ((const struct place[]){spec_place_of(spec, key)})
