#include "studio/session/archive.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/zip_write.h"
#include "pack/manifest/naming.h"
#include "pack/pipeline/inputs.h"
#include "project/edit/edit.h"
#include "studio/session/delivered.h"

#include <string.h>

/* Where a path of the manifest's leads within the zip. It is `typed` itself if that stays inside. */
static const char *path_in_zip(struct arena *arena, const char *typed) {
    const char *path = arena_keep(arena, path_tidy(typed));
    if (path_root_length(path))
        return arena_format(arena, OUTSIDE_FOLDER "0/%s", path + path_root_length(path));
    int depth = 0;
    for (; text_starts_with(path, "../"); path += strlen("../"))
        depth++;
    return !depth       ? typed
           : depth == 1 ? arena_format(arena, OUTSIDE_FOLDER "/%s", path)
                        : arena_format(arena, OUTSIDE_FOLDER "%d/%s", depth, path);
}

static void move_paths(struct document *document, struct field *value) {
    const char *moved =
        value && value->kind == NODE_SCALAR ? path_in_zip(&document->arena, value->text) : NULL;
    if (moved && moved != value->text)
        field_assign(document, value, field_text(document, moved));
    for (size_t i = 0; value && value->kind == NODE_LIST && i < value->count; i++)
        move_paths(document, value->items[i]);
}

static void move_keys(struct document *document, struct field *map, enum scope scope);

static void move_state(void *document, struct field *name, struct field *keys) {
    (void)name;
    move_keys(document, keys, IN_STATE);
}

static void move_keys(struct document *document, struct field *map, enum scope scope) {
    static const enum key keys[] = {KEY_GIF,     KEY_FRAMES, KEY_SHEET, KEY_TYPEFACE,
                                    KEY_EXCLUDE, KEY_ICON,   KEY_BASE};
    struct field *values[ALL_KEYS] = {0};
    edit_gather(map, scope, values);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        move_paths(document, values[keys[i]]);
    edit_visit_states(values[KEY_STATES], move_state, document);
}

static bool write_manifest(struct buffer *out, struct bytes text, const char *path, struct diag *diag) {
    struct document document;
    bool ok = edit_open(&document, text, path, diag);
    if (ok) {
        move_keys(&document, edit_find_section(&document, KEY_PACK), IN_PACK);
        move_keys(&document, edit_find_section(&document, KEY_DEFAULTS), IN_DEFAULTS);
        struct field *list = edit_find_section(&document, KEY_ANIMATIONS);
        for (size_t i = 0; list && list->kind == NODE_LIST && i < list->count; i++)
            move_keys(&document, list->items[i], IN_ENTRY);
        ok = document_write(&document, out, diag);
    }
    document_free(&document);
    return ok;
}

/* The build's inputs, and those of the emoji that have errors. */
static void list_files(const struct view *view, struct strings *paths) {
    const struct manifest *manifest = &view->build.manifest;
    inputs_list(manifest, paths);
    for (size_t at = 0; at < manifest->member_count; at++) {
        const struct member *member = &manifest->members[at];
        for (size_t i = 0; i < member->source.path_count; i++)
            strings_add(paths, mem_string(member->source.paths[i]));
        if (member->source.mcmeta_path)
            strings_add(paths, mem_string(member->source.mcmeta_path));
        if (member->source.tag.typeface_path)
            strings_add(paths, mem_string(member->source.tag.typeface_path));
    }
}

bool archive_write(struct buffer *out, const struct view *view, struct bytes text, struct bytes lock,
                   struct diag *diag) {
    struct fileset files = {0};
    struct strings paths = {0};
    const char *manifest = view->options.manifest_path;
    size_t prefix = (size_t)(path_name(manifest) - manifest);
    bool ok = true, has_moved = false;
    list_files(view, &paths);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i],
                   *label = strncmp(path, manifest, prefix) == 0 ? path + prefix : path;
        const char *name = path_in_zip(&files.arena, label);
        has_moved = has_moved || name != label;
        if (text_equal(path, manifest) || fileset_find(&files, name))
            continue;
        struct buffer contents = {0};
        int error = file_read(view->host, path, MAX_IMAGE_BYTES, &contents);
        fileset_put(&files, fileset_own(&files, &contents), "%s", name);
        if (error || !path_is_contained(name))
            ok = diag_error(diag, "cannot put %s into the zip: %s", label,
                            error ? file_problem(error)
                                  : MESSAGE("its path has .. in the middle; write it without that"));
    }
    struct buffer moved = {0};
    ok = ok && (!has_moved || write_manifest(&moved, text, manifest, diag));
    fileset_put(&files, has_moved ? fileset_own(&files, &moved) : text, "manifest.yml");
    if (lock.data)
        fileset_put(&files, lock, "manifest.lock");
    struct buffer record = {0};
    if (!file_read(view->host, arena_keep(&files.arena, delivered_path_for(manifest)), MAX_IMAGE_BYTES,
                   &record))
        fileset_put(&files, buffer_bytes(&record), "manifest" DELIVERED_ENDING);
    ok = ok && zip_write(&files, out, diag);
    buffer_free(&record);
    strings_free(&paths);
    fileset_free(&files);
    return ok;
}
