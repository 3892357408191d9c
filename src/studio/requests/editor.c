#include "studio/requests/editor.h"

#include "base/util/path.h"
#include "project/edit/edit.h"
#include "studio/requests/neighbours.h"

#include <inttypes.h>
#include <string.h>

static const char *address_of(struct editor *editor, const struct field *field) {
    return arena_format(&editor->document.arena, "%p", (const void *)field);
}

bool editor_start(struct editor *editor, struct exchange *exchange) {
    const struct project *project = &exchange->session.project;
    *editor = (struct editor){exchange, .version = version_copy(project_version(project), (struct bytes){0}),
                              .ids = json_object()};
    /* Which other projects there are may not have been known when a blank one was opened. */
    struct buffer starter = {0};
    if (project_is_blank(project))
        neighbours_write_starter(exchange->studio, &starter);
    bool is_yaml =
        edit_open(&editor->document, starter.size ? buffer_bytes(&starter) : project_version(project)->text,
                  project->path, &exchange->diag);
    buffer_free(&starter);
    if (!is_yaml)
        return exchange_refuse(
            exchange, "refused",
            "the manifest cannot be read as YAML, so the studio cannot change it; fix it in a "
            "text editor first");
    struct field *list = edit_find_section(&editor->document, KEY_ANIMATIONS);
    editor->list = list && list->kind == NODE_LIST ? list : NULL;
    for (size_t i = 0; editor->list && i < list->count; i++)
        json_object_set(editor->ids, address_of(editor, list->items[i]),
                        json_array_get(editor->version->entries, i));
    return true;
}

const char *editor_new_id(struct editor *editor) {
    const struct exchange *exchange = editor->exchange;
    struct arena *arena = &editor->document.arena;
    const char *moment = arena_format(arena, "%s %zu %zu", exchange->studio->options.run,
                                      exchange->session.revision, editor->made_ids++);
    return arena_format(arena, "n%012" PRIx64, project_hash(bytes_of_string(moment)) >> 16);
}

/* Drops the entries that were removed, and lists the ids of the rest. */
static void settle_entries(struct editor *editor) {
    struct field *list = edit_find_section(&editor->document, KEY_ANIMATIONS);
    json_t *ids = editor->version->entries;
    json_array_clear(ids);
    size_t count = list && list->kind == NODE_LIST ? list->count : 0;
    struct field **items = mem_alloc(count, sizeof(struct field *));
    for (size_t i = 0; i < count; i++)
        items[i] = list->items[i];
    if (count)
        field_remove(list, 0, count);
    for (size_t i = 0; i < count; i++) {
        json_t *id = json_object_get(editor->ids, address_of(editor, items[i]));
        if (json_is_null(id))
            continue;
        field_append(&editor->document, list, items[i]);
        json_array_append_new(ids, id ? json_incref(id) : json_string(editor_new_id(editor)));
    }
    free(items);
}

bool editor_finish(struct editor *editor, bool ok, const char *action) {
    struct exchange *exchange = editor->exchange;
    struct buffer text = {0};
    if (ok && editor->failed)
        ok = exchange_refuse(
            exchange, "refused",
            "that part of the manifest has the wrong shape; fix its error in a text editor first");
    if (ok) {
        settle_entries(editor);
        ok = document_write(&editor->document, &text, &exchange->diag);
    }
    if (ok && text.size > MAX_MANIFEST_BYTES)
        ok = exchange_refuse(exchange, "refused",
                             "the manifest would pass the limit of 16 MiB; split the pack");
    const struct version *before = project_version(&exchange->session.project);
    if (ok && !(bytes_equal(buffer_bytes(&text), before->text) &&
                json_equal(before->files, editor->version->files))) {
        editor->version->text.size = text.size;
        editor->version->text.data = (const uint8_t *)buffer_take(&text);
        exchange_push(exchange, editor->version, action);
        editor->version = NULL;
    }
    buffer_free(&text);
    version_release(editor->version);
    json_decref(editor->ids);
    strmap_free(&editor->overrides);
    strmap_free(&editor->detached);
    strmap_free(&editor->states);
    free(editor->state_fields);
    document_free(&editor->document);
    return ok;
}

/* Returns the field if it has the right shape. Otherwise it marks the edit as failed and returns a spare map,
 * so that callers can go on without checking. */
static struct field *checked(struct editor *editor, struct field *field, bool is_right) {
    editor->failed = editor->failed || !field || !is_right;
    return field && is_right ? field : field_empty(&editor->document, NODE_MAP);
}

static struct field *entry_at(struct editor *editor, int number) {
    struct field *entry = editor->list->items[number - 1];
    return checked(editor, entry, entry->kind != NODE_LIST);
}

struct field *editor_add_entry(struct editor *editor, struct field *entry, const char *id) {
    editor->list = checked(editor, edit_section(&editor->document, KEY_ANIMATIONS), true);
    json_object_set_new(editor->ids, address_of(editor, entry), json_string(id ? id : editor_new_id(editor)));
    return field_append(&editor->document, editor->list, entry);
}

void editor_remove_entry(struct editor *editor, int number) {
    json_object_set_new(editor->ids, address_of(editor, editor->list->items[number - 1]), json_null());
}

static const struct part *holder_of(const struct part *part) {
    return part->state ? part->parent : part;
}

/* From 1; 0 for a pattern's file that has no entry. */
static int entry_number(const struct editor *editor, const struct part *holder) {
    size_t index;
    return strmap_get(&editor->overrides, holder->id, &index) ? (int)index + 1 : holder->entry;
}

/* A copy of the value that a part has or inherits; NULL if there is none. */
static struct field *copy_value(struct editor *editor, const struct part *part, enum key key) {
    const struct value *value = part->keys->typed[key];
    return value ? field_of_node(&editor->document, value->node) : NULL;
}

struct field *editor_entry(struct editor *editor, const struct part *part) {
    const struct part *holder = holder_of(part);
    if (entry_number(editor, holder))
        return entry_at(editor, entry_number(editor, holder));
    struct document *document = &editor->document;
    struct field *entry = field_empty(document, NODE_MAP);
    edit_set(document, entry, part_source(holder), field_text(document, holder->file));
    /* An entry only overrides a pattern with states if it has some of them too. */
    if (part_origin(holder, KEY_STATES) == FROM_PATTERN &&
        holder->keys->typed[KEY_STATES]->node->kind == NODE_MAP)
        edit_set(document, entry, KEY_STATES, copy_value(editor, holder, KEY_STATES));
    strmap_put(&editor->overrides, holder->id, editor->list->count);
    return editor_add_entry(editor, entry, NULL);
}

struct field *editor_states(struct editor *editor, const struct part *part) {
    struct document *document = &editor->document;
    struct field *entry = editor_entry(editor, part), *states = edit_find(entry, KEY_STATES);
    if (!states) {
        struct field *inherited = copy_value(editor, holder_of(part), KEY_STATES);
        states =
            edit_set(document, entry, KEY_STATES, inherited ? inherited : field_empty(document, NODE_MAP));
    }
    return checked(editor, states, states->kind == NODE_MAP || states->kind == NODE_NULL);
}

struct state_listing {
    struct editor *editor;
    const struct field *states;
};

static const char *state_key(struct editor *editor, const struct field *states, const char *name) {
    return arena_format(&editor->document.arena, "%p %s", (const void *)states, name);
}

static void note_state(void *context, struct field *name, struct field *keys) {
    const struct state_listing *listing = context;
    struct editor *editor = listing->editor;
    strmap_put(&editor->states, state_key(editor, listing->states, name->text), editor->state_field_count);
    APPEND(editor->state_fields, editor->state_field_count, name);
    APPEND(editor->state_fields, editor->state_field_count, keys);
}

/* Each value of `states` is listed once, so that the time does not grow with the square of their number. */
struct field **editor_find_state(struct editor *editor, struct field *states, const char *name) {
    if (strmap_add(&editor->states, address_of(editor, states)))
        edit_visit_states(states, note_state, &(struct state_listing){editor, states});
    size_t at;
    return strmap_get(&editor->states, state_key(editor, states, name), &at) ? &editor->state_fields[at]
                                                                             : NULL;
}

struct field *editor_keys(struct editor *editor, const struct part *part) {
    if (part->kind == PART_PACK || part->kind == PART_DEFAULTS)
        return checked(
            editor, edit_section(&editor->document, part->kind == PART_PACK ? KEY_PACK : KEY_DEFAULTS), true);
    if (!part->state)
        return editor_entry(editor, part);
    struct field **state = editor_find_state(editor, editor_states(editor, part), part->state);
    return checked(editor, state ? state[1] : NULL,
                   state && (state[1]->kind == NODE_MAP || state[1]->kind == NODE_NULL));
}

static void unset_merged(struct document *document, struct field *map, enum key key) {
    for (size_t i = 0; map->kind == NODE_LIST && i < map->count; i++)
        unset_merged(document, map->items[i], key);
    if (map->kind != NODE_MAP)
        return;
    edit_set(document, map, key, NULL);
    for (size_t i = 0; i < map->count; i += 2)
        if (edit_is_merge(map->items[i]))
            unset_merged(document, map->items[i + 1], key);
}

/* An entry that says no more than the pattern that it overrides. */
static bool is_idle_override(struct editor *editor, const struct part *part, struct field *entry) {
    return part->kind == PART_EMOJI && !part->state && entry->kind == NODE_MAP && entry->count == 2 &&
           edit_find(entry, part_source(part->parent)) && !strmap_get(&editor->detached, part->id, NULL);
}

void editor_unset(struct editor *editor, const struct part *part, enum key key) {
    if (part_owns(part, key))
        edit_set(&editor->document, editor_keys(editor, part), key, NULL);
    else if (part_gives(part, key))
        unset_merged(&editor->document, editor_keys(editor, part), key);
}

void editor_tidy_override(struct editor *editor, const struct part *part) {
    struct field *entry = part->entry && part->pattern ? entry_at(editor, part->entry) : NULL;
    if (entry && !field_is_unchanged(entry) && is_idle_override(editor, part, entry) &&
        !field_may_have_comment(&editor->document, entry))
        editor_remove_entry(editor, part->entry);
}

void editor_exclude(struct editor *editor, const struct part *part) {
    const struct part *pattern = part->state ? part : part->parent;
    edit_exclude(&editor->document, editor_keys(editor, pattern), pattern->keys->values[KEY_EXCLUDE],
                 part->file);
    for (const struct wider_pattern *wider = part->wider; wider && !part->state; wider = wider->next)
        edit_exclude(&editor->document, entry_at(editor, wider->entry), wider->settings->values[KEY_EXCLUDE],
                     part->file);
}

void editor_detach(struct editor *editor, const struct part *part) {
    const struct part *holder = holder_of(part);
    if (!holder->pattern || !strmap_add(&editor->detached, holder->id))
        return;
    exchange_note(editor->exchange, "left_pattern", NULL);
    struct field *entry = editor_entry(editor, holder), *own[ALL_KEYS] = {0};
    edit_gather(entry, IN_ENTRY, own);
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        bool is_wanted = part_origin(holder, key) == FROM_PATTERN && key != KEY_EXCLUDE &&
                         !(key == KEY_MODE && (own[KEY_G] || own[KEY_SPEED] || own[KEY_TIER]));
        /* This request may have set it already, or have made the emoji a rank tag. */
        if (key == KEY_PERMISSION && own[KEY_KEYWORDS] && own[KEY_KEYWORDS]->bare)
            is_wanted = is_wanted && !key_spells(own[KEY_KEYWORDS]->text, "false");
        for (enum key other = 0; is_wanted && other < ANIMATION_KEYS; other++)
            is_wanted = !(own[other] && keys_are_rivals(key, other));
        /* What it could not honour was passed over while it was inherited, and would now be an error. */
        bool is_honoured = (holder->kind == PART_STATES || key_works_in(key, holder->member->mode)) &&
                           key_suits_source(key, part_source(holder));
        if (is_wanted && is_honoured)
            edit_set(&editor->document, entry, key, copy_value(editor, holder, key));
    }
    json_object_set_new(editor->ids, address_of(editor, entry), json_string(holder->place_id));
    editor_exclude(editor, holder);
}

const json_t *editor_aside(const struct editor *editor, const struct part *part, const char *name) {
    return json_object_get(json_object_get(editor->version->aside, part->id), name);
}

void editor_put_aside(struct editor *editor, const struct part *part, const char *name, json_t *value) {
    if (!value && !editor_aside(editor, part, name))
        return;
    /* Earlier versions share the part's map. */
    json_t *shared = json_object_get(editor->version->aside, part->id);
    json_t *own = shared ? json_copy(shared) : json_object();
    if (value)
        json_object_set_new(own, name, value);
    else
        json_object_del(own, name);
    json_object_set_new(editor->version->aside, part->id, own);
}

void editor_alias(struct editor *editor, const char *place_id, const char *id) {
    json_t *aliases = editor->version->aliases;
    if (text_equal(place_id, id))
        json_object_del(aliases, place_id);
    else
        json_object_set_new(aliases, place_id, json_string(id));
}

const char *editor_label(const struct editor *editor, const char *path) {
    const char *manifest = editor->exchange->session.project.path;
    size_t length = (size_t)(path_name(manifest) - manifest);
    return strncmp(path, manifest, length) == 0 ? path + length : path;
}

void editor_forget_file(struct editor *editor, const char *label, bool is_folder) {
    json_t *files = editor->version->files, *name;
    const json_t *written = editor->exchange->session.project.written;
    if (json_is_string(json_object_get(files, label)) && !json_object_get(written, label))
        json_object_del(files, label);
    if (!is_folder)
        return;
    const char *prefix = arena_format(&editor->document.arena, "%s/", label), *path;
    void *next;
    json_object_foreach_safe(files, next, path, name) {
        if (text_starts_with(path, prefix) && json_is_string(name) && !json_object_get(written, path))
            json_object_del(files, path);
    }
}
