#include "studio/session/parts.h"

#include "base/util/utf8.h"
#include "pack/manifest/naming.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"

#include <inttypes.h>

#define USUAL_LAYERS 4 /* a state, its entry, a pattern and `defaults` */

struct making {
    struct parts *parts;
    struct document *document;
    const json_t *entry_ids, *aliases;
    struct field *list, *defaults;
    bool *is_pattern; /* for each entry's number */
    struct strmap groups;
    struct state_index states;
    struct strmap settings; /* of inherited values, which many parts share, to an index of `shared` */
    json_t *shared;
};

struct state_listing {
    struct state_index *index;
    const struct field *states;
};

static void note_state(void *context, struct field *name, struct field *keys) {
    const struct state_listing *listing = context;
    char *key = mem_format("%p %s", (const void *)listing->states, name->text);
    strmap_put(&listing->index->found, key, listing->index->count);
    APPEND(listing->index->fields, listing->index->count, name);
    APPEND(listing->index->fields, listing->index->count, keys);
    free(key);
}

struct field **state_index_find(struct state_index *index, struct field *states, const char *name) {
    char *whole = mem_format("%p", (void *)states), *key = mem_format("%p %s", (void *)states, name);
    if (strmap_add(&index->found, whole))
        edit_visit_states(states, note_state, &(struct state_listing){index, states});
    size_t at;
    bool found = strmap_get(&index->found, key, &at);
    free(key);
    free(whole);
    return found ? &index->fields[at] : NULL;
}

void state_index_free(struct state_index *index) {
    strmap_free(&index->found);
    free(index->fields);
}

char *part_id_within(const char *group_id, const char *name) {
    return mem_format("%s-%010" PRIx64, group_id, project_hash(bytes_of_string(name)) >> 24);
}

static struct field *entry_at(const struct making *self, int number) {
    return number > 0 && self->list && (size_t)number <= self->list->count ? self->list->items[number - 1]
                                                                           : NULL;
}

static struct field *state_keys(struct making *self, int entry, int pattern, const char *state) {
    struct field *values[ALL_KEYS] = {0};
    edit_gather_all(entry_at(self, entry), IN_ENTRY, values);
    if (!values[KEY_STATES])
        edit_gather_all(entry_at(self, pattern), IN_ENTRY, values);
    if (!values[KEY_STATES])
        edit_gather_all(self->defaults, IN_DEFAULTS, values);
    struct field **found = state_index_find(&self->states, values[KEY_STATES], state);
    return found ? found[1] : NULL;
}

static json_t *list_items(enum key key, const struct field *value, struct arena *arena) {
    json_t *items = json_array();
    if (key == KEY_ORDER) {
        struct diag shown_already = {0};
        struct value read = {.node = value->origin};
        bool ok = value_read(key, &read, arena, &shown_already);
        for (size_t i = 0; ok && i < read.count; i++)
            json_array_append_new(items, json_sprintf("%" PRIu32, read.numbers[i]));
        diag_free(&shown_already);
        if (!ok)
            json_decref(items);
        return ok ? items : NULL;
    }
    struct strings texts = {0};
    typed_items(value, &texts);
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(items, json_text(texts.items[i]));
    strings_free(&texts);
    return items;
}

static json_t *describe_setting(struct making *self, enum key key, const struct field *value,
                                const char *from) {
    char *name = mem_format("%p %s", (const void *)value, from);
    size_t at = json_array_size(self->shared);
    if (!strmap_get(&self->settings, name, &at)) {
        strmap_put(&self->settings, name, at);
        char *text = typed_text(key, value);
        json_array_append_new(
            self->shared,
            json_pack("{s:o, s:o*, s:s}", "text", json_text(text), "items",
                      typed_is_list(key) ? list_items(key, value, &self->parts->arena) : NULL, "from", from));
        free(text);
    }
    free(name);
    return json_array_get(self->shared, at);
}

struct layer {
    struct field *map;
    enum scope scope;
    const char *from;
};

/* The maps that give a part its keys, nearest first. The first, which may be missing, is its own. */
static size_t list_layers(struct making *self, const struct part *part, struct layer *layers) {
    if (part->kind == PART_PACK) {
        layers[0] = (struct layer){self->document->root ? edit_find_section(self->document, KEY_PACK) : NULL,
                                   IN_PACK, "anchor"};
        return 1;
    }
    size_t count = 0;
    if (part->state) {
        struct field *values[ALL_KEYS] = {0};
        edit_gather_all(entry_at(self, part->entry), IN_ENTRY, values);
        const char *from = values[KEY_STATES] ? "anchor" : part->pattern ? "pattern" : "defaults";
        layers[count++] =
            (struct layer){state_keys(self, part->entry, part->pattern, part->state), IN_STATE, from};
    }
    if (part->kind != PART_DEFAULTS) {
        layers[count] = (struct layer){entry_at(self, part->entry), IN_ENTRY, count ? "entry" : "anchor"};
        layers[++count] = (struct layer){entry_at(self, part->pattern), IN_ENTRY, "pattern"};
        count++;
    }
    for (const struct wider_pattern *wider = part->wider; wider; wider = wider->next)
        layers[count++] = (struct layer){entry_at(self, wider->entry), IN_ENTRY, "pattern"};
    layers[count] = (struct layer){self->defaults, IN_DEFAULTS, count ? "defaults" : "anchor"};
    return count + 1;
}

static void give_settings(struct making *self, struct part *part) {
    size_t room = USUAL_LAYERS;
    for (const struct wider_pattern *wider = part->wider; wider; wider = wider->next)
        room++;
    struct layer *layers = mem_alloc(room, sizeof *layers);
    size_t nearest[ALL_KEYS] = {0}; /* the layer that gives each key */
    struct field *values[ALL_KEYS] = {0};
    const char *origins[ALL_KEYS] = {0};
    for (size_t i = 0, count = list_layers(self, part, layers); i < count; i++)
        for (int merged = 0; layers[i].map && merged < 2; merged++) {
            edit_gather(layers[i].map, layers[i].scope, merged, values);
            bool is_own = !merged && text_equal(layers[i].from, "anchor") && !layers[i].map->span.is_alias;
            for (enum key key = 0; key < ALL_KEYS; key++)
                if (values[key] && !origins[key]) {
                    origins[key] = is_own ? "own" : layers[i].from;
                    nearest[key] = i;
                }
        }
    free(layers);
    /* A state is named by its key in `states`, and a pattern's files need not hear of each other. */
    values[KEY_STATES] = NULL;
    values[KEY_NAME] = part->state ? NULL : values[KEY_NAME];
    values[KEY_EXCLUDE] = part->pattern ? NULL : values[KEY_EXCLUDE];
    /* A rank tag takes no permission from the emoji around it. */
    const struct field *keywords = values[KEY_KEYWORDS];
    const char *from = origins[KEY_PERMISSION];
    if (from && keywords && keywords->bare && key_spells(keywords->text, "false") &&
        (text_equal(from, "defaults") ||
         (text_equal(from, "pattern") && nearest[KEY_KEYWORDS] < nearest[KEY_PERMISSION])))
        values[KEY_PERMISSION] = NULL;
    part->settings = json_object();
    for (enum key key = 0; key < ALL_KEYS; key++)
        if (values[key])
            json_object_set(part->settings, key_rules[key].name,
                            describe_setting(self, key, values[key], origins[key]));
    if (part->state)
        json_object_set_new(part->settings, "name",
                            json_pack("{s:o, s:s}", "text", json_text(part->state), "from", "own"));
}

const char *part_setting(const struct part *part, enum key key) {
    return json_get_string(json_object_get(part->settings, key_rules[key].name), "text");
}

bool part_owns(const struct part *part, enum key key) {
    const char *from = json_get_string(json_object_get(part->settings, key_rules[key].name), "from");
    return from && text_equal(from, "own");
}

bool part_gives(const struct part *part, enum key key) {
    const char *from = json_get_string(json_object_get(part->settings, key_rules[key].name), "from");
    return from && (text_equal(from, "own") || text_equal(from, "anchor"));
}

enum key part_source(const struct part *part) {
    enum key key = KEY_GIF;
    while (key <= KEY_SHEET && !part_setting(part, key))
        key++;
    return key <= KEY_SHEET ? key : ALL_KEYS;
}

/* For a part with no animation to take it from. */
static const char *guess_name(const struct part *part, struct arena *arena) {
    enum key source = part_source(part);
    const char *typed = part_setting(part, KEY_NAME),
               *path = source == ALL_KEYS ? "?" : part_setting(part, source);
    if (part->state)
        return arena_format(arena, "%s_%s", part->parent->name, part->state);
    if (part->kind == PART_PATTERN)
        return path;
    if (typed && *typed && !naming_has_slot(typed))
        return typed;
    return naming_implied(KEY_GIF, part->file ? part->file : path, false, arena);
}

static struct part *add_part(struct making *self, struct part model) {
    struct parts *parts = self->parts;
    struct part *part = arena_keep(&parts->arena, mem_copy(&model, sizeof model));
    const char *alias = json_get_string(self->aliases, part->place_id);
    part->id = alias ? arena_format(&parts->arena, "%s", alias) : part->place_id;
    for (size_t copy = parts->made_count; strmap_get(&parts->by_id, part->id, NULL); copy++)
        part->id = arena_format(&parts->arena, "%s_x%zu", part->place_id, copy);
    strmap_put(&parts->by_id, part->id, parts->made_count);
    APPEND(parts->made, parts->made_count, part);
    if (part->parent) {
        *(part->parent->last_child ? &part->parent->last_child->next : &part->parent->first_child) = part;
        part->parent->last_child = part;
    }
    part->problems = json_array();
    give_settings(self, part);
    part->name = part->name ? part->name : guess_name(part, &parts->arena);
    return part;
}

/* Diagnostics hold repaired text. */
static char *subject_key(int entry, const char *state, const char *file) {
    char *key = mem_format("%d\n%s\n%s", entry, state ? state : "", file ? file : ""),
         *repaired = utf8_repair(key);
    free(key);
    return repaired;
}

/* For the latest part. */
static void stand_for(struct parts *parts, int entry, const char *state, const char *file) {
    char *key = subject_key(entry, state, file);
    if (!strmap_get(&parts->by_subject, key, NULL))
        strmap_put(&parts->by_subject, key, parts->made_count - 1);
    free(key);
}

struct part *parts_of_subject(const struct parts *parts, const struct subject *subject) {
    const char *const tries[][2] = {{subject->state, subject->file}, {subject->state, NULL}, {NULL, NULL}};
    for (size_t i = 0, at; i < COUNT_OF(tries); i++) {
        char *key = subject_key(subject->entry, tries[i][0], tries[i][1]);
        bool found = strmap_get(&parts->by_subject, key, &at);
        free(key);
        if (found)
            return parts->made[at];
    }
    return NULL;
}

struct part *parts_find(const struct parts *parts, const char *id) {
    size_t at;
    return id && strmap_get(&parts->by_id, id, &at) ? parts->made[at] : NULL;
}

/* The part of a whole entry, or of one of a pattern's files. Makes it if there is none. */
static struct part *holder(struct making *self, struct part model) {
    struct parts *parts = self->parts;
    if (model.parent) {
        model.place_id = arena_keep(&parts->arena, part_id_within(model.parent->id, model.file));
    } else {
        const char *id = json_string_value(json_array_get(self->entry_ids, (size_t)model.entry - 1));
        model.place_id =
            id ? arena_format(&parts->arena, "%s", id) : arena_format(&parts->arena, "n%d", model.entry);
    }
    size_t at = parts->made_count;
    if (strmap_get(&self->groups, model.place_id, &at) && model.kind != PART_EMOJI &&
        parts->made[at]->kind == model.kind && parts->made[at]->parent == model.parent)
        return parts->made[at];
    strmap_put(&self->groups, model.place_id, parts->made_count);
    struct part *part = add_part(self, model);
    if (model.entry)
        stand_for(parts, model.entry, NULL, NULL);
    return part;
}

static bool has_own_source(struct making *self, const struct member *member) {
    struct field *values[ALL_KEYS] = {0};
    if (member->subject.state)
        edit_gather_all(state_keys(self, member->subject.entry, member->pattern_entry, member->subject.state),
                        IN_STATE, values);
    return values[KEY_GIF] || values[KEY_SHEET] || values[KEY_FRAMES];
}

static bool is_by_pattern(const struct making *self, const struct member *member, const json_t *being_typed) {
    const char *id = json_string_value(json_array_get(self->entry_ids, (size_t)member->subject.entry - 1));
    return member->by_pattern || (!member->subject.file && id && json_object_get(being_typed, id));
}

static void add_member(struct making *self, const struct member *member) {
    const struct subject *subject = &member->subject;
    bool own_source = has_own_source(self, member);
    int pattern = member->pattern_entry              ? member->pattern_entry
                  : self->is_pattern[subject->entry] ? subject->entry
                                                     : 0;
    struct part model = {subject->state ? PART_STATES : PART_EMOJI, .entry = subject->entry, .member = member,
                         .wider = member->wider};
    struct part *part = NULL;
    for (const struct wider_pattern *wider = member->wider; wider; wider = wider->next)
        holder(self,
               (struct part){PART_PATTERN, .entry = wider->entry, .member = member, .wider = wider->next});
    if (pattern)
        part = holder(
            self, (struct part){PART_PATTERN, .entry = pattern, .member = member, .wider = member->wider});
    if (pattern && !member->pattern_entry && !own_source && !subject->file)
        return;
    if (pattern && (member->pattern_entry || !own_source)) {
        struct field *values[ALL_KEYS] = {0};
        edit_gather_all(own_source ? entry_at(self, subject->entry) : NULL, IN_ENTRY, values);
        const struct field *listed = values[KEY_GIF] ? values[KEY_GIF] : values[KEY_SHEET];
        model.parent = part;
        model.pattern = pattern;
        model.entry = member->pattern_entry ? subject->entry : 0;
        model.file = listed ? listed->text : subject->file ? subject->file : "";
    }
    if (!pattern || model.parent)
        part = holder(self, model);
    if (subject->state) {
        struct arena *arena = &self->parts->arena;
        const char *file = own_source && member->by_pattern ? subject->file : NULL;
        const char *name = file ? arena_format(arena, "%s\n%s", subject->state, file) : subject->state;
        add_part(self,
                 (struct part){PART_EMOJI, .place_id = arena_keep(arena, part_id_within(part->id, name)),
                               .parent = part, .entry = part->entry, .pattern = part->pattern, .file = file,
                               .state = subject->state, .member = member, .wider = member->wider});
    }
    stand_for(self->parts, subject->entry, subject->state, subject->file);
    if (!member->by_pattern)
        stand_for(self->parts, subject->entry, subject->state, NULL);
}

static void list_in_order(struct parts *parts, struct part *part) {
    APPEND(parts->items, parts->count, part);
    for (struct part *child = part->first_child; child; child = child->next)
        list_in_order(parts, child);
}

void parts_make(struct parts *parts, const struct manifest *manifest, struct document *document,
                const struct version *version) {
    *parts = (struct parts){0};
    struct making self = {parts, document, version->entries, version->aliases, .shared = json_array()};
    if (document->root) {
        self.list = edit_find_section(document, KEY_ANIMATIONS);
        self.defaults = edit_find_section(document, KEY_DEFAULTS);
    }
    add_part(&self, (struct part){PART_PACK, .place_id = "pack",
                                  .name = manifest->pack.name ? manifest->pack.name : "emoji"});
    stand_for(parts, SUBJECT_PACK, NULL, NULL);
    add_part(&self, (struct part){PART_DEFAULTS, .place_id = "defaults", .name = "defaults"});
    stand_for(parts, SUBJECT_DEFAULTS, NULL, NULL);

    const struct member *end = manifest->members + manifest->member_count;
    self.is_pattern = mem_alloc((manifest->list ? manifest->list->count : 0) + 1, sizeof(bool));
    for (const struct member *member = manifest->members; member < end; member++)
        if (member->pattern_entry ||
            (is_by_pattern(&self, member, version->patterns) && !has_own_source(&self, member)))
            self.is_pattern[member->pattern_entry ? member->pattern_entry : member->subject.entry] = true;
    for (const struct member *member = manifest->members; member < end; member++)
        add_member(&self, member);
    for (size_t i = 0; i < parts->made_count; i++)
        if (!parts->made[i]->parent)
            list_in_order(parts, parts->made[i]);

    free(self.is_pattern);
    json_decref(self.shared);
    strmap_free(&self.settings);
    strmap_free(&self.groups);
    state_index_free(&self.states);
}

void parts_free(struct parts *parts) {
    for (size_t i = 0; i < parts->made_count; i++) {
        json_decref(parts->made[i]->settings);
        json_decref(parts->made[i]->problems);
        json_decref(parts->made[i]->picture_warnings);
        json_decref(parts->made[i]->shown);
    }
    free(parts->items);
    free(parts->made);
    strmap_free(&parts->by_id);
    strmap_free(&parts->by_subject);
    arena_free(&parts->arena);
    *parts = (struct parts){0};
}
