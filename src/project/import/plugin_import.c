#include "project/import/plugin_import.h"

#include "base/util/limits.h"
#include "base/util/memory_host.h"
#include "base/util/quote.h"
#include "base/util/template.h"
#include "pack/lock/lock.h"
#include "pack/manifest/manifest.h"
#include "pack/manifest/names.h"

static const char *keywords_of(const struct plugin_animation *animation, struct arena *arena) {
    struct buffer list = {0};
    for (size_t i = 0; i < animation->keyword_count; i++)
        buffer_format(&list, "%s%s", i ? ", " : "[", quote_yaml(arena, animation->keywords[i]));
    buffer_add_string(&list, list.size ? "]" : "false");
    return arena_keep(arena, buffer_take(&list));
}

static const char *free_name(const struct plugin_animation *animation, struct strmap *taken,
                             struct arena *arena, struct diag *diag) {
    const char *name = animation->id;
    for (int number = 2; !name_claim(taken, name); number++)
        name = arena_format(arena, "%s_%d", animation->id, number);
    const char *id = arena_keep(arena, name_to_id(name));
    if (!text_equal(id, animation->id))
        diag_warning_at(diag, animation->place, "%s: its `%s` cannot be carried over, and becomes %s",
                        animation->id, "id", id);
    return name;
}

static bool add_entry(struct host *host, struct import *import, const struct plugin_animation *animation,
                      const char *name, struct buffer *entries, struct diag *diag) {
    struct arena *arena = &import->files.arena;
    bool is_strip = animation->rows;
    const char *file = arena_format(arena, is_strip ? "sheets/%s.png" : "gifs/%s.gif",
                                    (char *)arena_keep(arena, name_to_id(name)));
    struct buffer picture = {0};
    int error = file_read(host, animation->picture, MAX_IMAGE_BYTES, &picture);
    fileset_put(&import->files, fileset_own(&import->files, &picture), "%s", file);
    template_fill(
        entries, "templates/import/plugin_entry.yml",
        SLOTS({"name", quote_yaml_if_needed(arena, name)}, {"kind", is_strip ? "sheet" : "gif"},
              {"file", file},
              {"cut", is_strip ? arena_format(arena, "%dx%d", animation->columns, animation->rows) : NULL},
              {"fps", is_strip ? arena_format(arena, "%d", animation->fps) : NULL},
              {"order",
               animation->most_frames ? arena_format(arena, "0-%d", animation->most_frames - 1) : NULL},
              {"height", arena_format(arena, "%d", animation->height)},
              {"ascent", arena_format(arena, "%d", animation->ascent)},
              {"keywords", keywords_of(animation, arena)},
              {"completion", animation->lacks_completion ? "false" : NULL},
              {"permission", *animation->permission ? quote_yaml(arena, animation->permission) : "false"}));
    return !error || diag_error_in(diag, animation->picture, "cannot read the file: %s", file_problem(error));
}

/* The manifest is not written yet, so a fault is shown where it came from. */
static bool check(const struct fileset *files, struct bytes text, const struct plugin_animations *found,
                  struct diag *diag) {
    struct host *memory = memory_host_new(NULL);
    for (size_t i = 0; i < files->count; i++)
        file_write_with_folders(memory, files->files[i].path, bytes_of_string(""), WRITE_QUICK);
    struct manifest manifest;
    struct diag own = {0};
    bool ok = manifest_parse(memory, &manifest, IMPORT_MANIFEST, text, &own);
    for (size_t i = 0; i < own.count; i++) {
        size_t entry = (size_t)own.items[i].subject.entry - 1;
        if (own.items[i].severity == SEVERITY_ERROR)
            diag_error_at(diag, found->items[entry < found->count ? entry : 0].place,
                          "packgen cannot build this: %s", own.items[i].message);
    }
    diag_free(&own);
    manifest_free(&manifest);
    memory_host_free(memory);
    return ok;
}

/* The first lock file keeps the plugin's characters from being assigned, as signs and books hold them. */
static void put_first_lock(struct fileset *files, const struct plugin_glyphs *glyphs, struct diag *diag) {
    struct lock lock;
    lock_parse(&lock, "", (struct bytes){0}, diag);
    for (size_t i = 0; i < glyphs->count; i++)
        plugin_glyph_retire(&glyphs->items[i], &lock);
    fileset_put(files, lock_print(&lock, &files->arena), "%s",
                (char *)arena_keep(&files->arena, lock_path_for(IMPORT_MANIFEST)));
    lock_free(&lock);
}

bool plugin_import(struct host *host, struct import *import, const struct plugin_animations *found,
                   struct diag *diag) {
    struct buffer entries = {0}, plugins = {0}, manifest = {0};
    struct strmap names = {0}, listed = {0};
    for (size_t i = 0; i < found->old_entries.count; i++)
        strings_add(&import->old_files, mem_string(found->old_entries.items[i]));
    bool ok = true;
    for (const struct plugin_animation *animation = found->items;
         ok && animation < found->items + found->count; animation++) {
        ok = add_entry(host, import, animation, free_name(animation, &names, &import->files.arena, diag),
                       &entries, diag);
        if (strmap_add(&listed, animation->picture))
            strings_add(&import->old_files, mem_string(animation->picture));
        if (animation->plugin && strmap_add(&listed, animation->plugin))
            buffer_format(&plugins, "%s%s", plugins.size ? ", " : "", animation->plugin);
    }
    template_fill(&manifest, "templates/import/plugin_manifest.yml",
                  SLOTS({"plugins", plugins.size ? buffer_string(&plugins) : NULL},
                        {"entries", buffer_string(&entries)}));
    struct bytes text = fileset_own(&import->files, &manifest);
    ok = ok && check(&import->files, text, found, diag);
    fileset_put(&import->files, text, IMPORT_MANIFEST);
    put_first_lock(&import->files, &found->glyphs, diag);
    import->count = found->count;
    strmap_free(&listed);
    strmap_free(&names);
    buffer_free(&plugins);
    buffer_free(&entries);
    return ok;
}
