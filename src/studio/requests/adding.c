/* Adds a drop's pictures, its base pack or its icon to the manifest. */
#include "base/util/memory_host.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "project/edit/edit.h"
#include "project/intake/addition.h"
#include "studio/requests/drop.h"
#include "studio/requests/routes.h"
#include "studio/requests/uploads.h"

#include <string.h>

static const char *const readings[] = {
    [INTAKE_NONE] = NULL,       [INTAKE_GIF] = "gif",   [INTAKE_SHEET] = "sheet",
    [INTAKE_FRAMES] = "frames", [INTAKE_BASE] = "base", [INTAKE_PROJECT] = "project"};

static void set_pack_file(struct drop *self, const struct intake_item *item, enum key key) {
    struct editor *editor = &self->editor;
    const struct part *pack = self->exchange->session.view->parts.items[0];
    const char *label = editor_label(editor, item->files[0]), *before = part_setting(pack, key);
    if (before && !text_equal(before, label))
        editor_forget_file(editor, before, true);
    drop_exclude_files(self, item);
    edit_set(&editor->document, editor_keys(editor, pack), key, field_text(&editor->document, label));
    added_append(drop_tell_added(self, key_rules[key].name, NULL), "files", label);
}

static bool add_frames(struct drop *self, const struct intake_item *item) {
    struct editor *editor = &self->editor;
    struct document *document = &editor->document;
    const struct part *part = exchange_part(self->exchange, json_get_string(self->exchange->body, "id"));
    if (!part || part->kind != PART_EMOJI || part_source(part) == KEY_SHEET || part_source(part) == KEY_TEXT)
        return part && exchange_refuse(self->exchange, "refused",
                                       "only an emoji that is made of stills takes more frames");
    const struct source_spec *source = &part->member->source;
    struct field *files = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < source->path_count + item->file_count; i++)
        field_append(document, files,
                     field_text(document, editor_label(editor, i < source->path_count
                                                                   ? source->paths[i]
                                                                   : item->files[i - source->path_count])));
    drop_exclude_files(self, item);
    editor_detach(editor, part);
    struct field *keys = editor_keys(editor, part);
    if (!part->state && part_source(part) != KEY_FRAMES)
        edit_set(document, keys, KEY_NAME, field_text(document, part->name));
    edit_set(document, keys, KEY_FRAMES, files);
    /* The new frames join any list of frames or of delays, or they would not show. */
    static const enum key lists[] = {KEY_ORDER, KEY_DELAY};
    for (size_t k = 0; k < COUNT_OF(lists); k++) {
        struct field *list = edit_find(keys, lists[k]);
        for (size_t i = 0; list && list->kind == NODE_LIST && list->count && i < item->file_count; i++)
            field_append(document, list,
                         lists[k] == KEY_DELAY ? field_copy(document, list->items[list->count - 1])
                                               : field_word(document, arena_format(self->arena, "%zu",
                                                                                   source->path_count + i)));
    }
    json_array_append_new(exchange_list(self->exchange, "chosen"), json_string(part->id));
    return true;
}

static void tell_of_item(struct drop *self, const struct intake_item *item, const struct added *added) {
    if (added->how == ADDED_BEFORE) {
        drop_leave_out(self, added->file,
                       message_format(self->arena, "the project has it already, as %s", added->name));
        return;
    }
    json_t *told = drop_tell_added(self, readings[item->kind], readings[item->other]);
    for (size_t i = 0; i < item->file_count; i++)
        added_append(told, "files", editor_label(&self->editor, item->files[i]));
    struct strings notes = {0};
    intake_notes(item, &notes);
    if (added->renamed)
        strings_add(&notes,
                    message_new("The name %s was taken, so it is called %s.", item->name, added->name));
    for (size_t i = 0; i < notes.count; i++)
        added_append(told, "notes", notes.items[i]);
    strings_free(&notes);
}

/* The files of every item are in the version by now. */
static bool add_items(struct drop *self) {
    struct exchange *exchange = self->exchange;
    struct intake *intake = &self->intake;
    struct host *host = drop_host(self);
    bool ok = true;
    if (drop_is_as(self, "icon")) {
        set_pack_file(self, intake->items, KEY_ICON);
    } else if (drop_is_as(self, "more_frames")) {
        ok = add_frames(self, intake->items);
    } else if (replacing_settle_known(self)) {
        const struct addition_request request = {host, exchange->session.project.path,
                                                 .document = &self->editor.document, .takes_base = true};
        const struct added *added = addition_apply(&request, intake, &exchange->diag);
        ok = added;
        for (size_t i = 0; ok && i < intake->count; i++) {
            if (intake->items[i].kind == INTAKE_BASE)
                set_pack_file(self, &intake->items[i], KEY_BASE);
            else if (intake->items[i].kind != INTAKE_PROJECT)
                tell_of_item(self, &intake->items[i], &added[i]);
        }
    }
    memory_host_free(host);
    return ok;
}

static bool take_items(struct drop *self) {
    if (!sifting_apply(self))
        return true;
    bool ok = editor_start(&self->editor, self->exchange);
    bool is_for_one =
        drop_is_as(self, "icon") || drop_is_as(self, "more_frames") || drop_is_as(self, "replacement");
    if (ok)
        replacing_find_updates(self, !is_for_one && !drop_says(self, "keep_both"));
    ok = ok &&
         (drop_is_as(self, "replacement") ? replacing_apply(self) : placing_apply(self) && add_items(self));
    return editor_finish(&self->editor, ok, "add");
}

/* The emoji that each `Added` has become are only known once the new version has its view. */
static void name_added_parts(struct exchange *exchange) {
    exchange_refresh(exchange);
    exchange->is_finished = true;
    const struct parts *parts = &exchange->session.view->parts;
    const char *manifest = exchange->session.project.path;
    size_t prefix = (size_t)(path_name(manifest) - manifest), index;
    struct strmap by_file = {0};
    json_t *all = json_object_get(exchange->news, "added"), *chosen = exchange_list(exchange, "chosen"),
           *added;
    json_array_foreach(all, index, added) {
        strmap_put(&by_file, json_string_value(json_array_get(json_object_get(added, "files"), 0)), index);
    }
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = parts->items[i];
        const struct source_spec *source = part->kind == PART_EMOJI ? &part->member->source : NULL;
        if (!source || !source->path_count || strncmp(source->paths[0], manifest, prefix) != 0 ||
            !strmap_get(&by_file, source->paths[0] + prefix, &index))
            continue;
        added_append(json_array_get(all, index), "ids", part->id);
        if (!json_array_size(chosen))
            json_array_append_new(chosen, json_string(part->id));
    }
    strmap_free(&by_file);
}

/* Leaves only the files that the request lists among the uploads. */
static bool choose_uploads(struct drop *self) {
    const json_t *files = json_object_get(self->exchange->body, "files");
    struct strmap wanted = {0};
    bool ok = json_array_size(files) ||
              exchange_refuse(self->exchange, "refused", "`files` must list some uploads");
    for (size_t i = 0; ok && i < json_array_size(files); i++) {
        const char *typed = json_string_value(json_array_get(files, i)),
                   *label = uploads_label(self->exchange, typed ? typed : "");
        strmap_add(&wanted, label);
        if (file_kind(self->store, drop_join(self, self->root, label)) != FILE_REGULAR)
            ok = exchange_refuse(self->exchange, "missing", "%s has not been uploaded; drop it again", label);
    }
    if (ok && !drop_says(self, "decoded"))
        uploads_clear(self->exchange, &wanted);
    strmap_free(&wanted);
    return ok;
}

static bool take_drop(struct drop *self) {
    static const char *const others[] = {"pictures", "more_frames", "icon", "replacement"};
    struct intake_request request = {self->store, &self->root, 1, .project = self->root};
    for (enum intake_kind kind = INTAKE_GIF; kind <= INTAKE_FRAMES; kind++)
        request.as = drop_is_as(self, readings[kind]) ? kind : request.as;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        request.only_pictures = request.only_pictures || request.as || drop_is_as(self, others[i]);
    request.as = drop_is_as(self, "more_frames") ? INTAKE_FRAMES
                 : drop_is_as(self, "icon")      ? INTAKE_GIF
                                                 : request.as;
    request.joins_stills = drop_is_as(self, "replacement");
    if (self->as && !request.only_pictures && !drop_is_as(self, "base") && !drop_is_as(self, "project"))
        return exchange_refuse(self->exchange, "refused", "`as` cannot be \"%.60s\"", self->as);

    bool may_be_project = !self->as || drop_is_as(self, "project");
    bool ok = true;
    if (may_be_project && dropped_project_find(self, &ok))
        return ok;
    if (!intake_take(&self->intake, &request, &self->exchange->diag))
        return false;
    if (may_be_project && self->intake.count == 1 && self->intake.items->kind == INTAKE_PROJECT)
        return dropped_project_take(self, self->intake.items->files[0]);
    return drop_is_as(self, "project")
               ? exchange_refuse(self->exchange, "refused",
                                 "the drop holds no manifest.yml, so it is not a project")
               : take_items(self);
}

bool post_add(struct exchange *exchange) {
    const struct draft *draft = exchange->session.draft;
    struct drop self = {exchange, &exchange->arena, draft->store,
                        arena_keep(&exchange->arena, draft_uploads(draft)),
                        .as = json_get_string(exchange->body, "as")};
    bool ok = choose_uploads(&self) && take_drop(&self);
    bool comes_again = json_object_get(exchange->news, "decode") ||
                       (exchange->code && text_equal(exchange->code, "is_project"));
    if (!comes_again)
        uploads_clear(exchange, NULL);
    if (ok)
        name_added_parts(exchange);
    drop_free(&self);
    return ok;
}
