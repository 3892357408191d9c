#include "game/releases/base_pack.h"

#include "base/util/json_lenient.h"
#include "base/util/path.h"
#include "base/util/text.h"
#include "game/releases/format_range.h"
#include "game/releases/pack_view.h"
#include "game/releases/public_files.h"

#include <string.h>

/* People zip the pack's folder as often as its contents. Returns how much of the path comes before the pack's
 * root, by the look of this one file; SIZE_MAX if it tells nothing. */
static size_t root_length(const char *path, bool by_assets) {
    if (text_starts_with(path, "assets/"))
        return 0;
    const char *assets = by_assets ? strstr(path, "/assets/") : NULL;
    if (assets)
        return (size_t)(assets + 1 - path);
    return text_equal(path_name(path), "pack.mcmeta") ? (size_t)(path_name(path) - path) : SIZE_MAX;
}

static const char *find_root(const struct fileset *files, struct arena *arena) {
    for (int by_assets = 0; by_assets < 2; by_assets++) {
        size_t shortest = SIZE_MAX;
        const char *path = "";
        for (size_t i = 0; i < files->count; i++) {
            size_t length = root_length(files->files[i].path, by_assets);
            path = length < shortest ? files->files[i].path : path;
            shortest = length < shortest ? length : shortest;
        }
        if (shortest != SIZE_MAX)
            return arena_format(arena, "%.*s", (int)shortest, path);
    }
    return NULL;
}

static bool check_overlays(const json_t *meta, struct diag *diag) {
    const json_t *entries = json_object_get(json_object_get(meta, "overlays"), "entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *directory = json_get_string(entry, "directory");
        struct format_range range;
        bool has_keys = json_object_get(entry, "formats") || json_object_get(entry, "min_format") ||
                        json_object_get(entry, "max_format");
        bool has_range =
            format_range_read_overlay(entry, &range) && format_compare(range.low, range.high) <= 0;
        if (!pack_view_is_overlay_name(directory) || (has_keys && !has_range))
            return diag_error(diag,
                              "overlay %zu in its pack.mcmeta lacks a valid `directory` or range of formats; "
                              "correct that entry",
                              i + 1);
        if (!has_keys)
            diag_warning(
                diag,
                "its pack.mcmeta gives the overlay %.200s no range of formats, so no client uses it; "
                "add `min_format` and `max_format`, or remove that entry",
                directory);
    }
    return true;
}

static bool check_meta(const struct file *file, struct diag *diag) {
    json_error_t error;
    json_t *meta = json_parse_lenient(file->bytes, NULL, &error);
    bool ok = json_is_object(meta) ? check_overlays(meta, diag)
              : meta               ? diag_error(diag, "its pack.mcmeta is not a JSON object; correct it")
                     : diag_error(diag, "its pack.mcmeta is not valid JSON at line %d (%s); correct it",
                                  error.line, error.text);
    json_decref(meta);
    return ok;
}

static bool tidy_paths(struct fileset *tidy, const struct fileset *as_read, struct diag *diag) {
    for (size_t i = 0; i < as_read->count; i++) {
        /* Some Windows tools write backslashes, which the client would not find. */
        const char *path = arena_keep(&tidy->arena, text_replace(as_read->files[i].path, "\\", "/"));
        path += text_starts_with(path, "./") ? 2 : 0;
        if (!path_is_contained(path))
            return diag_error(diag,
                              "the entry \"%.200s\" points outside the pack, so the pack is not safe to use; "
                              "remove that entry",
                              path);
        if (!path_is_macos_litter(path))
            fileset_put(tidy, as_read->files[i].bytes, "%s", path);
    }
    return true;
}

/* Sorts the files into two sets: the pack's, by their paths from its root, and those outside its folder. */
static bool take_files(struct fileset *base, struct fileset *beside, const struct fileset *tidy,
                       struct diag *diag) {
    const char *root = find_root(tidy, &beside->arena), *lost = "";
    if (!root)
        return diag_error(
            diag,
            "this is not a resource pack, as it has no pack.mcmeta and no assets folder; check the path");
    for (size_t i = 0; i < tidy->count; i++) {
        const struct file *file = &tidy->files[i];
        if (text_starts_with(file->path, root))
            fileset_put(base, file->bytes, "%s", file->path + strlen(root));
        else
            fileset_put(beside, file->bytes, "%s", file->path);
        if (!*lost && !text_starts_with(file->path, root) && root_length(file->path, true) != SIZE_MAX)
            lost = file->path;
    }
    if (*lost)
        diag_warning(diag,
                     "only the pack in its folder %.200s is used, and not %.200s or others outside that; "
                     "zip each pack on its own",
                     root, lost);
    const struct file *meta = fileset_find(base, "pack.mcmeta");
    return !meta || check_meta(meta, diag);
}

static bool keep_all(struct fileset *base, const struct fileset *pack, const struct fileset *beside,
                     struct diag *diag) {
    for (const struct file *file = pack->files; file && file < pack->files + pack->count; file++)
        fileset_put(base, file->bytes, "%s", file->path);
    for (const struct file *file = beside->files; file && file < beside->files + beside->count; file++) {
        const struct file *inner = fileset_find(pack, file->path);
        if (inner && !bytes_equal(inner->bytes, file->bytes))
            return diag_error(diag,
                              "%.200s is both in the pack's folder and beside it, so one would be lost; "
                              "write another zip with -o",
                              file->path);
        fileset_put(base, file->bytes, "%s", file->path);
    }
    return true;
}

static void keep_public(struct fileset *base, const struct fileset *pack, const struct fileset *beside,
                        struct strings *notes) {
    const struct file *description = fileset_find(pack, "pack.mcmeta");
    json_t *meta = description ? json_parse_lenient(description->bytes, NULL, &(json_error_t){0}) : NULL;
    struct strings left_out = {0};
    public_files_choose(base, pack, meta, &left_out);
    for (const struct file *file = beside->files; file && file < beside->files + beside->count; file++) {
        if (!strchr(file->path, '/') && public_is_credit(file->path) && !fileset_find(base, file->path))
            fileset_put(base, file->bytes, "%s", file->path);
        else
            strings_add(&left_out, mem_string(file->path));
    }
    if (left_out.count)
        strings_add(notes, public_files_note(&left_out));
    strings_free(&left_out);
    json_decref(meta);
}

bool base_adopt(struct fileset *base, struct fileset *as_read, enum base_keeps keeps, struct strings *notes,
                struct diag *diag) {
    *base = (struct fileset){.arena = as_read->arena};
    as_read->arena = (struct arena){0};
    struct fileset tidy = {0}, pack = {0}, beside = {0};
    bool ok = tidy_paths(&tidy, as_read, diag) && take_files(&pack, &beside, &tidy, diag);
    if (ok && keeps == KEEP_ALL)
        ok = keep_all(base, &pack, &beside, diag);
    else if (ok)
        keep_public(base, &pack, &beside, notes);
    fileset_free(&tidy);
    fileset_free(&pack);
    fileset_free(&beside);
    return ok;
}
