/* A manifest as the page shows it: the pack, the defaults, and each emoji within its groups. */
#pragma once

#include "base/util/strmap.h"
#include "pack/manifest/manifest.h"
#include "studio/session/project.h"

enum part_kind { PART_PACK, PART_DEFAULTS, PART_PATTERN, PART_STATES, PART_EMOJI };

struct part {
    enum part_kind kind;
    const char *id;
    const char *place_id; /* the id that its place gives it, before any alias */
    struct part *parent, *first_child, *last_child, *next;
    int entry;   /* that holds its keys, from 1; 0 for a pattern's file that no entry overrides */
    int pattern; /* the entry whose pattern found its file; else 0 */
    const struct wider_pattern *wider; /* the further patterns that it inherits from */
    const char *file;                  /* that a pattern found; NULL for others */
    const char *state;
    const char *name;
    const struct member *member; /* of an emoji; of a group, its first emoji's */
    const struct settings *keys; /* with all that it inherits */
    json_t *settings;            /* the same, as in requests.md */

    /* Filled in by the view. */
    const struct animation_spec *spec; /* of an emoji with no error */
    const struct emoji *emoji;         /* the same, once the build has given out characters */
    enum mode mode;
    json_t *problems, *picture_warnings;
    bool faulty;
    json_t *shown;     /* its `Part` */
    size_t changed_at; /* the revision in which that last changed */
};

struct parts {
    struct part **items; /* the pack, the defaults, then each group before what is in it */
    size_t count;
    struct part **made; /* in any order */
    size_t made_count;
    struct strmap by_id, by_subject; /* to an index of `made` */
    struct arena arena;
};

/* The manifest is that of the version, and must outlive the parts. */
void parts_make(struct parts *parts, const struct manifest *manifest, const struct version *version);

/* NULL if there is none, or `id` is NULL. */
struct part *parts_find(const struct parts *parts, const char *id);

/* The nearest part to what a diagnostic is about; NULL if it names none. */
struct part *parts_of_subject(const struct parts *parts, const struct subject *subject);

/* The malloc'ed id that its place gives to a file or a state within a group. */
char *part_id_within(const char *group_id, const char *name);

/* KEY_GIF, KEY_SHEET or KEY_FRAMES; ALL_KEYS if it names no source. */
enum key part_source(const struct part *part);

/* The text of one of its settings, or NULL. */
const char *part_setting(const struct part *part, enum key key);

/* Where a part's value for a key stands. FROM_ENTRY is for a state. */
enum value_origin { FROM_NOWHERE, FROM_OWN, FROM_ANCHOR, FROM_ENTRY, FROM_PATTERN, FROM_DEFAULTS };

enum value_origin part_origin(const struct part *part, enum key key);

/* Whether the key stands in the part's own map. */
bool part_owns(const struct part *part, enum key key);

/* The same, or that map takes it from an anchor. */
bool part_gives(const struct part *part, enum key key);

void parts_free(struct parts *parts);
