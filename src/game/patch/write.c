/* Lays out a plan as files. The oldest release reads no overlays, so what it lacks goes in the root. The pack
 * is then looked at again as each later release sees it, with that root, and what a release would not find as
 * planned goes in an overlay. Neighbouring releases that lack the same files share one. */
#include "game/patch/patch.h"
#include "game/patch/shader_files.h"
#include "game/releases/overlays.h"
#include "game/releases/own_shaders.h"
#include "game/releases/pack_view.h"
#include "game/releases/resource_path.h"

#include <string.h>

#define OVERLAY_PREFIX "packgen_patch_"

/* Adds to `wanted` the planned files that the release would not find as they are. */
static void find_wanted(const struct release_plan *plan, const struct pack_view *view, bool alone,
                        struct fileset *wanted) {
    for (size_t i = 0; i < plan->count; i++) {
        const struct planned_file *file = &plan->files[i];
        const struct file *found = pack_view_find(view, file->path);
        struct bytes bytes = alone ? file->alone : file->bytes;
        /* A plugin may merge the host's files in later, so nothing that is found now can be relied on. */
        bool may_be_covered = alone && plan->has_host;
        if (may_be_covered || (found ? !bytes_equal(found->bytes, bytes) : !file->is_stand_in))
            fileset_put(wanted, bytes, "%s", file->path);
    }
}

static bool are_same(const struct fileset *a, const struct fileset *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = text_equal(a->files[i].path, b->files[i].path) &&
               bytes_equal(a->files[i].bytes, b->files[i].bytes);
    return same;
}

static bool has_folder(const struct fileset *files, const char *name) {
    for (size_t i = 0; i < files->count; i++)
        if (text_starts_with(files->files[i].path, name) && files->files[i].path[strlen(name)] == '/')
            return true;
    return false;
}

/* Named after its first release, with a number added if an earlier patch has used that name. */
static const char *overlay_name(struct fileset *files, const json_t *meta, const struct release *first) {
    const char *number = arena_format(&files->arena, "%.*s", (int)strcspn(first->name, ","), first->name);
    const char *stem = arena_format(&files->arena, OVERLAY_PREFIX "%s",
                                    (char *)arena_keep(&files->arena, text_replace(number, ".", "_")));
    const char *name = stem;
    for (int copy = 2; overlays_list(meta, name) || has_folder(files, name); copy++)
        name = arena_format(&files->arena, "%s-%d", stem, copy);
    return name;
}

static void put_all(struct fileset *files, const char *folder, const struct fileset *wanted) {
    for (size_t i = 0; i < wanted->count; i++)
        fileset_put(files, wanted->files[i].bytes, "%s%s%s", folder, *folder ? "/" : "",
                    wanted->files[i].path);
}

/* Fills `wanted` for the releases from `first` up to `end`. */
static void survey(const struct patch *patch, const struct fileset *files, const json_t *meta, bool alone,
                   size_t first, size_t end, struct fileset *wanted) {
    struct fileset shaders;
    shader_files_take(&shaders, files, meta, false);
    for (size_t i = first; i < end; i++) {
        struct pack_view view;
        pack_view_open(&view, &shaders, &releases[i]);
        find_wanted(&patch->plans[i], &view, alone, &wanted[i]);
        pack_view_close(&view);
    }
    fileset_free(&shaders);
}

void patch_write(const struct patch *patch, struct fileset *files, json_t *meta, bool open_ended,
                 bool alone) {
    struct fileset *wanted = mem_alloc(release_count, sizeof *wanted);
    survey(patch, files, meta, alone, 0, 1, wanted);
    put_all(files, "", &wanted[0]);
    survey(patch, files, meta, alone, 1, release_count, wanted);
    for (size_t first = 1, next = 1; first < release_count; first = next) {
        while (next < release_count && are_same(&wanted[first], &wanted[next]) &&
               (next == first || !releases[next].unlike_snapshots))
            next++;
        if (!wanted[first].count)
            continue;
        const char *overlay = overlay_name(files, meta, &releases[first]);
        put_all(files, overlay, &wanted[first]);
        overlays_add(meta, overlay, &releases[first], &releases[next - 1], open_ended);
    }
    for (size_t i = 0; i < release_count; i++)
        fileset_free(&wanted[i]);
    free(wanted);
}
