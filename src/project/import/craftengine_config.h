/* The images and emoji of CraftEngine's config files, with its aliases, defaults and templates applied. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/strmap.h"
#include "base/util/text.h"
#include "base/yaml/tree.h"

struct config_file {
    const char *path;
    const char *pack_folder;
    const char *namespace; /* of its pack, for ids that have none */
    size_t entry_count;    /* in all its sections, known or not */
    bool is_neighbour;     /* of what is imported: only its templates are read */
};

/* One id under a section. */
struct config_entry {
    const char *id; /* with its namespace */
    const struct place *place;
    const struct node *node;
    const struct config_file *file;
};

enum config_section { SECTION_IMAGES, SECTION_EMOJI, SECTION_TEMPLATES, SECTION_VARIABLES, SECTION_COUNT };

struct config_entries {
    struct config_entry *items;
    size_t count;
    struct strmap index; /* by id, and by id without its namespace; the first one counts */
};

/* Starts zeroed. Owns every string below. */
struct config {
    struct config_entries sections[SECTION_COUNT];
    size_t template_visits;
    const char *unknown_part; /* the latest that a search for a key passed over */
    struct arena arena;
};

struct config_image {
    const char *file; /* namespace:path.png; NULL if not given */
    const char *font;
    const char *height, *ascent; /* NULL if not given */
    uint32_t character;          /* 0 if not given */
    bool is_divided;             /* into several characters */
};

struct config_emoji {
    const char *content;
    const char *image, *permission; /* NULL if not given */
    const char **keywords;
    size_t keyword_count;
    bool lacks_completion; /* `chat_completion: false` */
    /* With no `permission`: a template that was not found, or a key that was not understood, which may give
     * one. */
    const char *unknown_part;
};

/* Adds a file's entries. `file` must outlive the config. False if it is not YAML. */
bool config_add(struct config *config, struct config_file *file, struct bytes contents, struct diag *diag);

/* The value of a key at the top of a small file such as pack.yml, or NULL. */
const char *config_setting(struct config *config, struct bytes contents, const char *key);

/* NULL if there is none. */
const struct config_entry *config_find(const struct config *config, enum config_section section,
                                       const char *id);

struct config_image config_image(struct config *config, const struct config_entry *entry);
struct config_emoji config_emoji(struct config *config, const struct config_entry *entry);

/* The MiniMessage of a template or a global variable; "" if it has none. */
const char *config_text(struct config *config, const struct config_entry *entry);

/* The first of an emoji's own keys that struct config_emoji does not hold, or NULL. */
const char *config_other_key(const struct config_entry *emoji);

void config_free(struct config *config);
