#include "project/edit/edit.h"

#include "base/util/strmap.h"
#include "base/util/text.h"
#include "pack/manifest/pattern.h"
#include "pack/manifest/repair.h"

#define ANIMATION_SCOPES (IN_DEFAULTS | IN_ENTRY | IN_STATE)

bool edit_is_merge(const struct field *key) {
    return text_equal(key->text, "<<");
}

static unsigned scopes_around(enum key key) {
    return key < ANIMATION_KEYS ? ANIMATION_SCOPES : key_rules[key].scopes;
}

bool edit_open(struct document *document, struct bytes contents, const char *path, struct diag *diag) {
    return document_open(document, contents, path, repair_manifest_text, diag) &&
           (document->root->kind != NODE_SCALAR ||
            diag_error_in(diag, path, "this is not a manifest, which lists `animations`"));
}

struct field *edit_find(struct field *map, enum key key) {
    if (map && map->kind == NODE_SCALAR)
        return key == KEY_GIF ? map : NULL;
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2)
        if (key_find(map->items[i]->text, scopes_around(key)) == key)
            return map->items[i + 1];
    return NULL;
}

static void gather_one(enum key key, struct field *value, struct field *values[ALL_KEYS]) {
    for (enum key other = 0; key_rules[key].rivals && other < ALL_KEYS; other++)
        if (values[other] && keys_are_rivals(key, other))
            return;
    values[key] = values[key] ? values[key] : value;
}

void edit_gather(struct field *map, enum scope scope, struct field *values[ALL_KEYS]) {
    if (map && map->kind == NODE_SCALAR && scope == IN_ENTRY)
        gather_one(KEY_GIF, map, values);
    size_t count = map && map->kind == NODE_MAP ? map->count : 0;
    for (size_t i = 0; i < count; i += 2) {
        enum key key = key_find(map->items[i]->text, scope);
        if (key != ALL_KEYS)
            gather_one(key, map->items[i + 1], values);
    }
    for (size_t i = 0; i < count; i += 2) {
        struct field *value = map->items[i + 1];
        bool is_list = value->kind == NODE_LIST;
        for (size_t k = 0; edit_is_merge(map->items[i]) && k < (is_list ? value->count : 1); k++)
            edit_gather(is_list ? value->items[k] : value, scope, values);
    }
}

struct field *edit_find_section(const struct document *document, enum key key) {
    if (document->root->kind == NODE_LIST)
        return key == KEY_ANIMATIONS ? document->root : NULL;
    struct field *values[ALL_KEYS] = {0};
    edit_gather(document->root, IN_TOP, values);
    return values[key];
}

struct field *edit_section(struct document *document, enum key key) {
    enum node_kind kind = key == KEY_ANIMATIONS ? NODE_LIST : NODE_MAP;
    struct field *section = edit_find_section(document, key);
    if (section)
        return section->kind == kind || section->kind == NODE_NULL ? section : NULL;
    if (document->root->kind == NODE_LIST)
        document_wrap(document, key_rules[KEY_ANIMATIONS].name);
    struct field *root = document->root;
    if (key == KEY_ANIMATIONS || !root->count)
        return field_put(document, root, key_rules[key].name, field_empty(document, kind));
    /* The sections go in the table's order. */
    size_t at = 0;
    for (enum key other; at < root->count; at += 2)
        if ((other = key_find(root->items[at]->text, IN_TOP)) != ALL_KEYS && other > key)
            break;
    field_insert(document, root, at, field_text(document, key_rules[key].name));
    field_insert(document, root, at + 1, field_empty(document, kind));
    return root->items[at + 1];
}

struct field *edit_set(struct document *document, struct field *map, enum key key,
                       const struct field *value) {
    if (!value && !edit_find(map, key))
        return NULL;
    if (map->kind == NODE_SCALAR) {
        struct field *entry = field_empty(document, NODE_MAP);
        field_put(document, entry, key_rules[KEY_GIF].name, field_copy(document, map));
        field_assign(document, map, entry);
    }
    if (value)
        field_unalias(document, map);
    struct field *set = NULL;
    for (size_t i = 0; i < map->count;) {
        enum key found = key_find(map->items[i]->text, scopes_around(key));
        bool in_the_way = found == key || (value && found != ALL_KEYS && keys_are_rivals(key, found));
        if (in_the_way && (set || !value)) {
            field_remove(map, i, 2);
            continue;
        }
        if (in_the_way && found != key)
            field_assign(document, map->items[i], field_text(document, key_rules[key].name));
        if (in_the_way)
            field_assign(document, set = map->items[i + 1], value);
        i += 2;
    }
    return set || !value ? set : field_put(document, map, key_rules[key].name, field_copy(document, value));
}

void edit_exclude(struct document *document, struct field *map, const struct value *before,
                  const char *path) {
    struct field *list = edit_find(map, KEY_EXCLUDE);
    if (!list || list->kind != NODE_LIST) {
        list = field_empty(document, NODE_LIST);
        for (size_t i = 0; before && i < before->count; i++)
            field_append(document, list, field_text(document, before->texts[i]));
        list = edit_set(document, map, KEY_EXCLUDE, list);
    }
    field_append(document, list, field_text(document, arena_keep(&document->arena, exclusion_for(path))));
}

struct state_visit {
    void (*visit)(void *context, struct field *name, struct field *keys);
    void *context;
    struct strmap seen;
};

/* A map's own states win over those that it merges in. */
static void visit_states(struct state_visit *self, struct field *states) {
    for (size_t i = 0; states->kind == NODE_MAP && i < states->count; i += 2)
        if (!edit_is_merge(states->items[i]) && strmap_add(&self->seen, states->items[i]->text))
            self->visit(self->context, states->items[i], states->items[i + 1]);
    for (size_t i = 0; i < states->count; i++)
        if (states->kind == NODE_LIST || (i % 2 && edit_is_merge(states->items[i - 1])))
            visit_states(self, states->items[i]);
}

void edit_visit_states(struct field *states,
                       void (*visit)(void *context, struct field *name, struct field *keys), void *context) {
    struct state_visit self = {visit, context, {0}};
    if (states && states->kind == NODE_MAP)
        visit_states(&self, states);
    strmap_free(&self.seen);
}
