#include "project/intake/rereading.h"

#include "base/util/path.h"
#include "project/edit/edit.h"
#include "project/edit/pattern_edit.h"

struct rereading {
    const struct addition_request *request;
    struct field *list;     /* of the entries */
    struct strmap items;    /* each real path to the item that has it */
    struct strmap returned; /* what to take out of `exclude` */
    bool *leaving;          /* for each entry */
    struct arena arena;
};

static struct field *keys_to_keep(struct document *document, struct field *entry) {
    static const enum key kept[] = {KEY_PERMISSION, KEY_CATEGORY,   KEY_FONT,
                                    KEY_HEIGHT,     KEY_BACKGROUND, KEY_TRIM};
    struct field *values[ALL_KEYS] = {0}, *keys = field_empty(document, NODE_MAP);
    edit_gather(entry, IN_ENTRY, values);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (values[kept[i]])
            edit_set(document, keys, kept[i], values[kept[i]]);
    /* Other keywords are those of one emoji, which several cannot share. */
    const struct field *keywords = values[KEY_KEYWORDS];
    if (keywords && keywords->kind == NODE_SCALAR && text_equal(keywords->text, "false"))
        edit_set(document, keys, KEY_KEYWORDS, keywords);
    return keys->count ? keys : NULL;
}

static void give_back(struct rereading *self, const char *folder, const char *path) {
    const char *label = arena_keep(&self->arena, file_relative_path(self->request->host, folder, path));
    if (label)
        strmap_add(&self->returned, arena_keep(&self->arena, exclusion_for(label)));
}

static void consider(struct rereading *self, const struct manifest *manifest, const struct member *member,
                     const struct intake *intake, struct field **inherited) {
    const struct source_spec *source = &member->source;
    size_t entry = (size_t)member->subject.entry - 1;
    bool leaves = false;
    for (size_t i = 0, item; !source->by_pattern && i < source->path_count; i++) {
        const char *real = arena_keep(&self->arena, file_real_path(manifest->host, source->paths[i]));
        if (real && strmap_get(&self->items, real, &item) &&
            intake_key(intake->items[item].kind) != source_key(source->kind)) {
            leaves = true;
            if (!inherited[item])
                inherited[item] = keys_to_keep(self->request->document, self->list->items[entry]);
        }
    }
    if (!leaves)
        return;
    self->leaving[entry] = true;
    strmap_add(&self->returned, arena_keep(&self->arena, exclusion_for(source->label)));
    for (size_t i = 0; i < source->path_count; i++)
        give_back(self, manifest->folder, source->paths[i]);
}

static void remove_exclusions(struct rereading *self, struct field *entry) {
    struct field *exclude = edit_find(entry, KEY_EXCLUDE);
    if (!exclude || exclude->kind != NODE_LIST || !exclude->count)
        return;
    for (size_t i = exclude->count; i-- > 0;)
        if (strmap_get(&self->returned, exclude->items[i]->text, NULL))
            field_remove(exclude, i, 1);
    if (!exclude->count && !edit_find(edit_find_section(self->request->document, KEY_DEFAULTS), KEY_EXCLUDE))
        edit_set(self->request->document, entry, KEY_EXCLUDE, NULL);
}

bool rereading_prepare(const struct addition_request *request, const struct intake *intake,
                       struct field **inherited, struct diag *diag) {
    struct rereading self = {request, .list = edit_find_section(request->document, KEY_ANIMATIONS)};
    if (!self.list || self.list->kind != NODE_LIST)
        return true;
    self.leaving = arena_alloc(&self.arena, self.list->count, sizeof *self.leaving);
    for (size_t i = 0; i < intake->count; i++) {
        for (size_t k = 0; k < intake->items[i].file_count; k++) {
            const char *real =
                arena_keep(&self.arena, file_real_path(request->host, intake->items[i].files[k]));
            if (real)
                strmap_put(&self.items, real, i);
        }
    }
    struct pattern_edit before = {0};
    bool ok = pattern_edit_open(&before, request->host, request->manifest_path, request->document, diag);
    for (size_t i = 0; ok && i < before.manifest.member_count; i++)
        consider(&self, &before.manifest, &before.manifest.members[i], intake, inherited);
    for (size_t i = self.list->count; self.returned.count && i-- > 0;) {
        if (self.leaving[i])
            field_remove(self.list, i, 1);
        else
            remove_exclusions(&self, self.list->items[i]);
    }
    pattern_edit_free(&before);
    strmap_free(&self.items);
    strmap_free(&self.returned);
    arena_free(&self.arena);
    return ok;
}
