#include "studio/requests/editor.h"

#include "base/util/path.h"
#include "pack/manifest/pattern.h"
#include "project/edit/edit.h"

#include <inttypes.h>
#include <string.h>

static const char *address_of(struct editor *editor, const struct field *field) {
    return arena_format(&editor->document.arena, "%p", (const void *)field);
}

bool editor_start(struct editor *editor, struct exchange *exchange) {
    const struct project *project = &exchange->session.project;
    *editor = (struct editor){exchange, .version = version_copy(project_version(project), (struct bytes){0}),
                              .ids = json_object()};
    if (!edit_open(&editor->document, project_version(project)->text, project->path, &exchange->diag))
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
    state_index_free(&editor->states);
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

struct field *editor_entry(struct editor *editor, const struct part *part) {
    const struct part *holder = holder_of(part);
    if (entry_number(editor, holder))
        return entry_at(editor, entry_number(editor, holder));
    struct document *document = &editor->document;
    struct field *values[ALL_KEYS] = {0}, *entry = field_empty(document, NODE_MAP);
    edit_gather_all(entry_at(editor, holder->pattern), IN_ENTRY, values);
    edit_set(document, entry, part_source(holder), field_text(document, holder->file));
    /* An entry only overrides a pattern with states if it has some of them too. */
    if (values[KEY_STATES] && values[KEY_STATES]->kind == NODE_MAP)
        edit_set(document, entry, KEY_STATES, values[KEY_STATES]);
    strmap_put(&editor->overrides, holder->id, editor->list->count);
    return editor_add_entry(editor, entry, NULL);
}

struct field *editor_states(struct editor *editor, const struct part *part) {
    struct document *document = &editor->document;
    struct field *entry = editor_entry(editor, part), *states = edit_find(entry, KEY_STATES);
    if (!states) {
        struct field *values[ALL_KEYS] = {0};
        edit_gather_all(entry, IN_ENTRY, values);
        edit_gather_all(edit_find_section(document, KEY_DEFAULTS), IN_DEFAULTS, values);
        states = edit_set(document, entry, KEY_STATES,
                          values[KEY_STATES] ? values[KEY_STATES] : field_empty(document, NODE_MAP));
    }
    return checked(editor, states, states->kind == NODE_MAP || states->kind == NODE_NULL);
}

struct field *editor_keys(struct editor *editor, const struct part *part) {
    if (part->kind == PART_PACK || part->kind == PART_DEFAULTS)
        return checked(
            editor, edit_section(&editor->document, part->kind == PART_PACK ? KEY_PACK : KEY_DEFAULTS), true);
    if (!part->state)
        return editor_entry(editor, part);
    struct field **state = state_index_find(&editor->states, editor_states(editor, part), part->state);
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
    if (entry && !field_is_unchanged(entry) && is_idle_override(editor, part, entry))
        editor_remove_entry(editor, part->entry);
}

static void exclude_from(struct editor *editor, const struct part *part, struct field *pattern) {
    struct document *document = &editor->document;
    struct field *list = edit_find(pattern, KEY_EXCLUDE);
    if (!list || list->kind != NODE_LIST) {
        struct field *values[ALL_KEYS] = {0}, *items = field_empty(document, NODE_LIST);
        edit_gather_all(pattern, IN_ENTRY, values);
        edit_gather_all(part->state ? editor_entry(editor, part) : NULL, IN_ENTRY, values);
        edit_gather_all(edit_find_section(document, KEY_DEFAULTS), IN_DEFAULTS, values);
        struct field *given = values[KEY_EXCLUDE];
        if (given && given->kind == NODE_SCALAR)
            field_append(document, items, field_copy(document, given));
        list = edit_set(document, pattern, KEY_EXCLUDE, given && given->kind == NODE_LIST ? given : items);
    }
    field_append(document, list,
                 field_text(document, arena_keep(&document->arena, exclusion_for(part->file))));
}

void editor_exclude(struct editor *editor, const struct part *part) {
    exclude_from(editor, part, part->state ? editor_keys(editor, part) : entry_at(editor, part->pattern));
    for (const struct wider_pattern *wider = part->wider; wider && !part->state; wider = wider->next)
        exclude_from(editor, part, entry_at(editor, wider->entry));
}

/* Whether its own keys make a rank tag, which takes no permission from a pattern around it. */
static bool makes_tag(struct field *const *values) {
    return values[KEY_KEYWORDS] && values[KEY_KEYWORDS]->bare &&
           key_spells(values[KEY_KEYWORDS]->text, "false");
}

static void gather_pattern(struct editor *editor, int number, struct field **values) {
    bool is_closed_tag = makes_tag(values) && !values[KEY_PERMISSION];
    edit_gather_all(entry_at(editor, number), IN_ENTRY, values);
    if (is_closed_tag)
        values[KEY_PERMISSION] = NULL;
}

void editor_detach(struct editor *editor, const struct part *part) {
    const struct part *holder = holder_of(part);
    if (!holder->pattern || !strmap_add(&editor->detached, holder->id))
        return;
    struct field *entry = editor_entry(editor, holder), *own[ALL_KEYS] = {0}, *all[ALL_KEYS] = {0};
    edit_gather_all(entry, IN_ENTRY, own);
    edit_gather_all(entry, IN_ENTRY, all);
    gather_pattern(editor, holder->pattern, all);
    for (const struct wider_pattern *wider = holder->wider; wider; wider = wider->next)
        gather_pattern(editor, wider->entry, all);
    enum mode mode = holder->member->mode;
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        /* What it could not honour was passed over while it was inherited, and would now be an error. */
        const struct key_rule *rule = &key_rules[key];
        bool is_honoured = holder->kind == PART_STATES || key_works_in(key, mode);
        if (all[key] && !own[key] && key != KEY_EXCLUDE && is_honoured &&
            (rule->group != GROUP_CUT || all[KEY_SHEET]) &&
            !(key == KEY_MODE && (own[KEY_G] || own[KEY_SPEED] || own[KEY_TIER])))
            edit_set(&editor->document, entry, key, all[key]);
    }
    json_object_set_new(editor->ids, address_of(editor, entry), json_string(holder->place_id));
    editor_exclude(editor, holder);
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
