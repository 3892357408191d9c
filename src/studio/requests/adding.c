/* Adds a drop's pictures, its base pack or its icon to the manifest. */
#include "base/util/memory_host.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "game/releases/own_shaders.h"
#include "pack/manifest/naming.h"
#include "project/edit/edit.h"
#include "project/edit/starter.h"
#include "project/intake/addition.h"
#include "project/intake/emoji_list.h"
#include "project/intake/unpack.h"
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

/* Tells of the items that are emoji already, and takes them out of the intake. Returns whether any others are
 * left. */
static bool settle_known_items(struct drop *self) {
    struct intake *intake = &self->intake;
    size_t kept = 0;
    for (size_t i = 0, holder = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        bool is_updated = item->mcmeta && strmap_get(&self->updates, item->mcmeta, NULL);
        for (size_t k = 0; k < item->file_count; k++)
            is_updated = is_updated || strmap_get(&self->updates, item->files[k], NULL);
        if (is_updated)
            added_append(drop_tell_added(self, "replacement", "both"), "files",
                         editor_label(&self->editor, item->files[0]));
        else if (item->kind == INTAKE_GIF && strmap_get(&self->holders, item->files[0], &holder))
            drop_leave_out(self, editor_label(&self->editor, item->files[0]),
                           message_format(self->arena, "the project has it already, as %s",
                                          self->holder_names.items[holder]));
        else
            intake->items[kept++] = *item;
    }
    intake->count = kept;
    return kept;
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
    } else if (settle_known_items(self)) {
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

/* Whether it is a zip that packgen built for this project, or one that an empty studio is to go on from. */
static bool is_built_pack(struct drop *self, const struct intake_item *item) {
    const struct pack *pack = &self->exchange->session.view->build.pack;
    struct strings names = {0};
    struct strmap has = {0};
    if (!file_read(self->store, item->files[0], MAX_PACK_BYTES, &self->contents))
        unpack_names(buffer_bytes(&self->contents), &names);
    for (size_t i = 0; i < names.count; i++)
        strmap_add(&has, names.items[i]);
    bool is_own = !drop_is_as(self, "base") && !pack->count;
    for (size_t i = 0; !is_own && i < pack->count; i++)
        is_own =
            pack->emoji[i].sheet &&
            strmap_get(&has, emoji_texture(self->arena, pack->spec->namespace, &pack->emoji[i], 0), NULL);
    is_own = is_own && strmap_get(&has, SHADER_INCLUDE, NULL);
    strmap_free(&has);
    strings_free(&names);
    return is_own;
}

/* Leaves out a second base pack, a second icon, and a whole project that was dropped among pictures. */
static void keep_usable_items(struct drop *self) {
    struct intake *intake = &self->intake;
    size_t kept = 0;
    bool has_base = false;
    for (size_t i = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        const char *reason =
            item->kind == INTAKE_PROJECT ? MESSAGE("it is a whole project; drop it alone to open it")
            : item->kind == INTAKE_BASE && is_built_pack(self, item)
                ? MESSAGE("packgen built this pack, and cannot edit it; to go on with its emoji, drop the "
                          "project's zip. To add to another project's pack, choose it as the base pack in "
                          "Pack settings")
            : kept && drop_is_as(self, "replacement") ? MESSAGE("an emoji has one picture")
            : item->kind == INTAKE_BASE && has_base ? MESSAGE("a project has one base pack; merge them first")
            : item->kind != INTAKE_BASE && drop_is_as(self, "base")
                ? MESSAGE("it is not a resource pack, which has a pack.mcmeta")
            : kept && drop_is_as(self, "icon") ? MESSAGE("a pack has one icon")
                                               : NULL;
        has_base = has_base || (item->kind == INTAKE_BASE && !reason);
        if (reason)
            drop_leave_out(self, drop_label(self, item->files[0]), reason);
        else
            intake->items[kept++] = *item;
    }
    intake->count = kept;
}

/* Lists the videos that only the browser can read, unless it has tried already. Returns whether there are
 * any. */
static bool ask_to_decode(struct drop *self) {
    const struct intake *intake = &self->intake;
    for (size_t i = 0; !drop_says(self, "decoded") && i < intake->left_out_count; i++)
        if (intake->left_out[i].needs_decoder)
            json_array_append_new(exchange_list(self->exchange, "decode"),
                                  json_text(drop_label(self, intake->left_out[i].path)));
    return json_object_get(self->exchange->news, "decode");
}

/* A file such as what?.gif is stored under a name that every system can have. Its emoji is still called
 * what?. */
static void restore_names(struct drop *self) {
    const json_t *files = json_object_get(self->exchange->body, "files");
    struct strmap by_label = {0};
    for (size_t i = 0; i < json_array_size(files); i++)
        if (json_is_string(json_array_get(files, i)))
            strmap_put(&by_label, uploads_label(self->exchange, json_string_value(json_array_get(files, i))),
                       i);
    for (size_t i = 0, at; i < self->intake.count; i++) {
        struct intake_item *item = &self->intake.items[i];
        if (item->kind == INTAKE_FRAMES || item->is_listed ||
            !strmap_get(&by_label, drop_label(self, item->files[0]), &at))
            continue;
        const char *typed = json_string_value(json_array_get(files, at));
        const char *name = naming_implied(KEY_GIF, typed, false, self->arena);
        item->is_listed = !text_equal(name, item->name) && emoji_list_takes_name(name);
        item->name = item->is_listed ? name : item->name;
    }
    strmap_free(&by_label);
}

static bool take_items(struct drop *self) {
    struct intake *intake = &self->intake;
    if (ask_to_decode(self))
        return true;
    /* The browser has said why it could not decode a video. */
    for (size_t i = 0; i < intake->left_out_count; i++)
        if (!intake->left_out[i].needs_decoder)
            drop_leave_out(self, drop_label(self, intake->left_out[i].path), intake->left_out[i].reason);
    /* Those stay behind in the uploads, where no pattern finds them. */
    intake->left_out_count = 0;
    keep_usable_items(self);
    restore_names(self);
    if (!intake->count)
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

/* What the intake unpacks goes into the draft, as nothing may be written in the folder yet. */
static bool keep_made_files(struct drop *self) {
    for (size_t i = 0; i < self->intake.made.count; i++) {
        const char *path = self->intake.made.items[i], *label = drop_label(self, path);
        /* A browser refuses to write a hidden file, such as the record of what was added. */
        if (*path_name(path) != '.' && file_kind(self->store, path) == FILE_REGULAR &&
            (!drop_read(self, path) ||
             json_object_set_new(self->editor.version->files, label,
                                 draft_add_file(self->exchange->session.draft, label,
                                                buffer_bytes(&self->contents), &self->exchange->diag))))
            return false;
    }
    return true;
}

void add_own_folder(struct exchange *exchange) {
    struct project *project = &exchange->session.project;
    struct drop self = {exchange, &exchange->arena, memory_host_new(exchange->host),
                        .root = arena_keep(&exchange->arena, path_folder(project->path))};
    const struct intake_request request = {self.store, &self.root, 1, .project = self.root};
    struct intake *intake = &self.intake;
    if (intake_take(intake, &request, &exchange->diag) && intake->count) {
        starter_write(&self.contents, true);
        exchange_push(exchange, version_new(buffer_bytes(&self.contents), NULL), "add");
        const struct addition_request addition = {self.store, project->path,
                                                  .document = &self.editor.document};
        bool ok = editor_start(&self.editor, exchange) && keep_made_files(&self) &&
                  addition_apply(&addition, intake, &exchange->diag);
        editor_finish(&self.editor, ok, "add");
        if (project->at > 1)
            project_remove(project, --project->at);
        for (size_t i = 0; i < intake->left_out_count; i++)
            drop_leave_out(&self, drop_label(&self, intake->left_out[i].path), intake->left_out[i].reason);
    }
    diag_free(&exchange->diag);
    drop_free(&self);
    memory_host_free(self.store);
}
