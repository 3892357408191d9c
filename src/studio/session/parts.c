#include "studio/session/parts.h"

#include "base/util/utf8.h"
#include "pack/manifest/naming.h"
#include "project/edit/typed.h"

#include <inttypes.h>

struct making {
    struct parts *parts;
    const struct version *version;
    bool *is_pattern; /* for each entry's number */
    struct strmap groups;
    struct document scratch; /* owns the fields that values are spelled from */
    struct strmap settings;  /* of inherited values, which many parts share, to an index of `shared` */
    json_t *shared;
};

char *part_id_within(const char *group_id, const char *name) {
    return mem_format("%s-%010" PRIx64, group_id, project_hash(bytes_of_string(name)) >> 24);
}

/* NULL for an `order` that is wrong. */
static json_t *list_items(enum key key, const struct field *field, const struct value *checked) {
    if (key == KEY_ORDER && !checked)
        return NULL;
    json_t *items = json_array();
    if (key == KEY_ORDER) {
        for (size_t i = 0; i < checked->count; i++)
            json_array_append_new(items, json_sprintf("%" PRIu32, checked->numbers[i]));
        return items;
    }
    struct strings texts = {0};
    typed_items(field, &texts);
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(items, json_text(texts.items[i]));
    strings_free(&texts);
    return items;
}

enum value_origin part_origin(const struct part *part, enum key key) {
    if (key == KEY_NAME && part->state)
        return FROM_OWN;
    const struct value *value = part->keys->typed[key];
    if (!value)
        return FROM_NOWHERE;
    /* A state's keys stand wherever `states` does. */
    int entry = (value->scope == IN_STATE ? part->keys->typed[KEY_STATES] : value)->place.subject.entry;
    if (part->member && entry != part->entry)
        return entry == SUBJECT_DEFAULTS ? FROM_DEFAULTS : FROM_PATTERN;
    if (part->state && value->scope != IN_STATE)
        return FROM_ENTRY;
    return value->by_anchor ? FROM_ANCHOR : FROM_OWN;
}

static json_t *describe_setting(struct making *self, const struct part *part, enum key key) {
    static const char *const origins[] = {[FROM_OWN] = "own",
                                          [FROM_ANCHOR] = "anchor",
                                          [FROM_ENTRY] = "entry",
                                          [FROM_PATTERN] = "pattern",
                                          [FROM_DEFAULTS] = "defaults"};
    const struct value *value = part->keys->typed[key],
                       *checked = part->keys->values[key] == value ? value : NULL;
    const char *from = origins[part_origin(part, key)];
    char *name = mem_format("%p %d %s", (const void *)value->node, key, from);
    size_t at = json_array_size(self->shared);
    if (!strmap_get(&self->settings, name, &at)) {
        strmap_put(&self->settings, name, at);
        const struct field *field = field_of_node(&self->scratch, value->node);
        char *text = typed_text(key, field);
        json_array_append_new(self->shared,
                              json_pack("{s:o, s:o*, s:s}", "text", json_text(text), "items",
                                        typed_is_list(key) ? list_items(key, field, checked) : NULL, "from",
                                        from));
        free(text);
    }
    free(name);
    return json_array_get(self->shared, at);
}

static void give_settings(struct making *self, struct part *part) {
    part->settings = json_object();
    for (enum key key = 0; key < ALL_KEYS; key++) {
        /* A state is named by its key in `states`, and a pattern's files need not hear of each other. */
        bool is_hidden =
            key == KEY_STATES || (key == KEY_NAME && part->state) || (key == KEY_EXCLUDE && part->pattern);
        if (part->keys->typed[key] && !is_hidden)
            json_object_set(part->settings, key_rules[key].name, describe_setting(self, part, key));
    }
    if (part->state)
        json_object_set_new(part->settings, "name",
                            json_pack("{s:o, s:s}", "text", json_text(part->state), "from", "own"));
}

const char *part_setting(const struct part *part, enum key key) {
    return json_get_string(json_object_get(part->settings, key_rules[key].name), "text");
}

bool part_owns(const struct part *part, enum key key) {
    return part_origin(part, key) == FROM_OWN;
}

bool part_gives(const struct part *part, enum key key) {
    return part_owns(part, key) || part_origin(part, key) == FROM_ANCHOR;
}

enum key part_source(const struct part *part) {
    enum key key = KEY_GIF;
    while (key <= LAST_SOURCE_KEY && !part_setting(part, key))
        key++;
    return key <= LAST_SOURCE_KEY ? key : ALL_KEYS;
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
    return naming_implied(source == KEY_TEXT ? KEY_TEXT : KEY_GIF, part->file ? part->file : path, false,
                          arena);
}

static struct part *add_part(struct making *self, struct part model) {
    struct parts *parts = self->parts;
    struct part *part = arena_keep(&parts->arena, mem_copy(&model, sizeof model));
    const char *alias = json_get_string(self->version->aliases, part->place_id);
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

static const char *entry_id(const struct making *self, int number) {
    return json_string_value(json_array_get(self->version->entries, (size_t)number - 1));
}

/* The part of a whole entry, or of one of a pattern's files. Makes it if there is none. */
static struct part *holder(struct making *self, struct part model) {
    struct parts *parts = self->parts;
    if (model.parent) {
        model.place_id = arena_keep(&parts->arena, part_id_within(model.parent->id, model.file));
    } else {
        const char *id = entry_id(self, model.entry);
        model.place_id =
            id ? arena_format(&parts->arena, "%s", id) : arena_format(&parts->arena, "n%d", model.entry);
    }
    size_t at = parts->made_count;
    if (strmap_get(&self->groups, model.place_id, &at) && model.kind != PART_EMOJI &&
        parts->made[at]->kind == model.kind && parts->made[at]->parent == model.parent)
        return parts->made[at];
    strmap_put(&self->groups, model.place_id, parts->made_count);
    if (model.kind != PART_EMOJI) {
        /* An emoji's keys have been through this already. */
        struct settings *keys = arena_keep(&parts->arena, mem_copy(model.keys, sizeof *keys));
        settings_close_rank_tag(keys);
        model.keys = keys;
    }
    struct part *part = add_part(self, model);
    if (model.entry)
        stand_for(parts, model.entry, NULL, NULL);
    return part;
}

static bool has_own_source(const struct member *member) {
    for (enum key key = KEY_GIF; key <= LAST_SOURCE_KEY; key++)
        if (member->settings->typed[key] && member->settings->typed[key]->scope == IN_STATE)
            return true;
    return false;
}

static bool is_by_pattern(const struct making *self, const struct member *member) {
    const char *id = entry_id(self, member->subject.entry);
    return member->by_pattern ||
           (!member->subject.file && id && json_object_get(self->version->patterns, id));
}

static void add_member(struct making *self, const struct member *member) {
    const struct subject *subject = &member->subject;
    bool own_source = has_own_source(member);
    int pattern = member->pattern_entry              ? member->pattern_entry
                  : self->is_pattern[subject->entry] ? subject->entry
                                                     : 0;
    struct part model = {subject->state ? PART_STATES : PART_EMOJI, .entry = subject->entry,
                         .keys = member->entry_settings, .member = member, .wider = member->wider};
    struct part *part = NULL;
    for (const struct wider_pattern *wider = member->wider; wider; wider = wider->next)
        holder(self, (struct part){PART_PATTERN, .entry = wider->entry, .keys = wider->settings,
                                   .member = member, .wider = wider->next});
    if (pattern)
        part = holder(self, (struct part){PART_PATTERN, .entry = pattern,
                                          .keys = member->pattern_entry ? member->pattern_settings
                                                                        : member->entry_settings,
                                          .member = member, .wider = member->wider});
    if (pattern && !member->pattern_entry && !own_source && !subject->file)
        return;
    if (pattern && (member->pattern_entry || !own_source)) {
        const struct value *const *typed = member->entry_settings->typed;
        const struct value *listed = !own_source ? NULL : typed[KEY_GIF] ? typed[KEY_GIF] : typed[KEY_SHEET];
        model.parent = part;
        model.pattern = pattern;
        model.entry = member->pattern_entry ? subject->entry : 0;
        model.file = listed ? listed->node->text : subject->file ? subject->file : "";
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
                               .state = subject->state, .keys = member->settings, .member = member,
                               .wider = member->wider});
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

void parts_make(struct parts *parts, const struct manifest *manifest, const struct version *version) {
    *parts = (struct parts){0};
    struct making self = {parts, version, .shared = json_array()};
    add_part(&self, (struct part){PART_PACK, .place_id = "pack", .keys = &manifest->pack_settings,
                                  .name = manifest->pack.name ? manifest->pack.name : "emoji"});
    stand_for(parts, SUBJECT_PACK, NULL, NULL);
    add_part(&self, (struct part){PART_DEFAULTS, .place_id = "defaults", .keys = &manifest->defaults,
                                  .name = "defaults"});
    stand_for(parts, SUBJECT_DEFAULTS, NULL, NULL);

    const struct member *end = manifest->members + manifest->member_count;
    self.is_pattern = mem_alloc((manifest->list ? manifest->list->count : 0) + 1, sizeof(bool));
    for (const struct member *member = manifest->members; member < end; member++)
        if (member->pattern_entry || (is_by_pattern(&self, member) && !has_own_source(member)))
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
    document_free(&self.scratch);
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
