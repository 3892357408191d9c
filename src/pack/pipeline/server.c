#include "pack/pipeline/server.h"

#include "base/util/ledger.h"
#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"

#include <string.h>

#define DEPLOYED ".deployed"
#define RECORD_ENDING DEPLOYED ".lock"
#define LEDGER_ENDING DEPLOYED ".files"
#define MOST_CLASHES 10

const char *server_ledger_name(struct arena *arena, const char *pack_name) {
    return arena_format(arena, "%s" DEPLOYED, pack_name);
}

void server_add_record(struct fileset *files, const char *pack_name, const struct lock *lock) {
    fileset_put(files, lock_print(lock, &files->arena), LEDGER_FOLDER "/%s" RECORD_ENDING, pack_name);
}

void server_add_ledger(struct fileset *files, const char *pack_name) {
    struct ledger ledger = {0};
    for (size_t i = 0; i < files->count; i++)
        ledger_add(&ledger, files->files[i].path, files->files[i].bytes);
    fileset_put(files, fileset_own(files, &ledger.text), LEDGER_FOLDER "/%s" LEDGER_ENDING, pack_name);
    ledger_free(&ledger);
}

static struct server_pack *pack_with_id(const struct server *server, const char *id) {
    for (size_t i = 0; id && i < server->pack_count; i++)
        if (text_equal(server->packs[i].id, id))
            return &server->packs[i];
    return NULL;
}

static struct server_pack *note_pack(struct server *server, const char *name) {
    for (size_t i = 0; i < server->pack_count; i++)
        if (text_equal(server->packs[i].name, name))
            return &server->packs[i];
    const struct server_pack pack = {name, .id = arena_keep(&server->arena, name_to_id(name))};
    APPEND(server->packs, server->pack_count, pack);
    return &server->packs[server->pack_count - 1];
}

/* The name before the ending, or NULL. */
static const char *pack_name_in(struct server *server, const char *file, const char *ending) {
    return text_ends_with(file, ending)
               ? arena_keep(&server->arena, mem_copy(file, strlen(file) - strlen(ending)))
               : NULL;
}

/* Whether the id is that of a further glyph of an emoji that is listed already: NAME_part_2 or NAME_old_e800.
 */
static bool is_further_glyph(const json_t *animations, const char *id) {
    bool is_further = false;
    for (const char *at = id; !is_further && (at = strchr(at + 1, '_'));)
        is_further = (text_starts_with(at, "_part_") || text_starts_with(at, "_old_")) &&
                     json_object_getn(animations, id, (size_t)(at - id));
    return is_further;
}

static const char *without_namespace(const char *id) {
    return strchr(id, ':') ? strchr(id, ':') + 1 : id;
}

static void describe_emoji(json_t *animations, const char *id, const struct plugin_glyph *image) {
    const char *text = image->characters;
    if (!*id || json_array_size(json_object_get(json_object_get(animations, id), "pages")) ||
        is_further_glyph(animations, id) || !name_is_resource(image->font))
        return;
    json_t *pages = *text ? json_pack("[o]", json_sprintf("U+%04X", utf8_next(&text))) : json_array();
    json_object_set_new(animations, id,
                        json_pack("{s:o, s:s, s:b}", "pages", pages, "font", image->font, "released", true));
}

/* A lock with the id and first character of each emoji in the pack's config files. In CraftEngine's, each
 * emoji has the variable gif_ID, whose text names its first image. */
static bool read_configs_as_record(struct server *server, struct server_pack *pack, struct diag *diag) {
    const struct plugin_glyphs *glyphs = &server->glyphs;
    json_t *animations = json_object();
    struct strmap images = {0};
    for (size_t i = 0, at; i < glyphs->count; i++) {
        const struct plugin_glyph *glyph = &glyphs->items[i];
        const char *tag = strstr(glyph->text, "<image:");
        if (!glyph->pack_id || !text_equal(glyph->pack_id, pack->id))
            continue;
        if (glyph->plugin != PLUGIN_CRAFTENGINE) {
            describe_emoji(animations, without_namespace(glyph->id), glyph);
        } else if (glyph->kind == GLYPH_IMAGE) {
            strmap_put(&images, glyph->id, i);
        } else if (tag && text_starts_with(glyph->id, "gif_")) {
            tag += strlen("<image:");
            if (strmap_get(&images, arena_keep(&server->arena, mem_copy(tag, strcspn(tag, ">"))), &at))
                describe_emoji(animations, glyph->id + strlen("gif_"), &glyphs->items[at]);
        }
    }
    json_t *record = json_pack("{s:i, s:o, s:[]}", "format", 2, "animations", animations, "retired");
    bool ok = lock_parse(&pack->lock, server->folder, json_print(&server->arena, record), diag);
    json_decref(record);
    strmap_free(&images);
    return ok;
}

bool server_read(struct server *server, struct diag *diag) {
    const char *state = arena_keep(&server->arena, path_join(server->folder, LEDGER_FOLDER)), *name;
    struct strings files = {0};
    folder_list(server->host, state, &files);
    for (size_t i = 0; i < files.count; i++) {
        if ((name = pack_name_in(server, files.items[i], RECORD_ENDING)))
            note_pack(server, name)->has_record = true;
        if ((name = pack_name_in(server, files.items[i], LEDGER_ENDING)))
            note_pack(server, name)->has_ledger = true;
    }
    strings_free(&files);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (server->homes[plugin])
            plugin_glyphs_read(&server->glyphs, server->host, server->folder, server->homes[plugin], plugin);
    for (size_t i = 0; i < server->glyphs.count; i++)
        if ((name = server->glyphs.items[i].pack_id) && !pack_with_id(server, name))
            note_pack(server, name);
    bool ok = true;
    for (size_t i = 0; ok && i < server->pack_count; i++) {
        struct server_pack *pack = &server->packs[i];
        ok = pack->has_record
                 ? lock_load(server->host, &pack->lock,
                             arena_format(&server->arena, "%s/%s" RECORD_ENDING, state, pack->name), diag)
                 : read_configs_as_record(server, pack, diag);
    }
    return ok;
}

static bool is_own_glyph(const struct server *server, const struct plugin_glyph *glyph) {
    const struct server_pack *pack = pack_with_id(server, glyph->pack_id);
    return pack && pack->is_own;
}

/* After `import`, the old config stays until the admin removes it. Its glyph has the emoji's id or image, and
 * the character that the emoji has as `char`. Notes the ids of such an emoji, and returns whether it is one.
 */
static bool note_imported(struct server *server, const struct plugin_glyph *glyph,
                          const struct strmap *pinned, const struct manifest *manifest) {
    const char *id = without_namespace(glyph->id);
    size_t index;
    const char *text = glyph->characters;
    if (glyph->pack_id || !*text || !strmap_get(pinned, id, &index) ||
        manifest->animations[index].character != utf8_next(&text) || *text)
        return false;
    const struct animation_spec *spec = &manifest->animations[index];
    strmap_add(&server->imported, spec->id);
    strmap_add(&server->imported, arena_keep(&server->arena, spec_image(spec)));
    strmap_add(&server->imported, arena_format(&server->arena, "gif_%s", spec->id));
    return true;
}

static void reserve_glyphs(struct server *server, const struct manifest *manifest, struct lock *lock) {
    struct strmap pinned = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        if (manifest->animations[i].character) {
            strmap_put(&pinned, manifest->animations[i].id, i);
            strmap_put(&pinned, arena_keep(&server->arena, spec_image(&manifest->animations[i])), i);
        }
    }
    for (size_t i = 0; i < server->glyphs.count; i++) {
        const struct plugin_glyph *glyph = &server->glyphs.items[i];
        bool is_own = is_own_glyph(server, glyph) || note_imported(server, glyph, &pinned, manifest);
        char *owner = message_new("`%s` in %s", glyph->id, glyph->file);
        for (const char *text = glyph->characters; *text;) {
            if (is_own)
                lock_avoid(lock, utf8_next(&text));
            else
                lock_reserve(lock, glyph->font, utf8_next(&text), owner);
        }
        free(owner);
    }
    strmap_free(&pinned);
}

void server_tell_lock(struct server *server, const struct manifest *manifest, struct lock *lock) {
    struct strmap listed = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        const struct animation_spec *spec = &manifest->animations[i];
        strmap_add(&listed, spec->id);
        for (size_t k = 0; k < spec->was_count; k++)
            strmap_add(&listed, spec->was_ids[k]);
    }
    /* A pack with an emoji that this one still has is this one, under the name that it had. Its files can be
     * taken away only if a ledger lists them. */
    for (size_t i = 0; i < server->pack_count; i++) {
        struct server_pack *pack = &server->packs[i];
        pack->is_own = text_equal(pack->id, manifest->pack.id) ||
                       (pack->has_ledger && lock_is_related(lock, &pack->lock, &listed));
    }
    strmap_free(&listed);
    lock->may_move = server->may_move;
    for (size_t i = 0; i < server->pack_count; i++) {
        if (server->packs[i].is_own)
            lock_join(lock, &server->packs[i].lock, REACH_SERVER);
        else
            lock_reserve_all(lock, &server->packs[i].lock, server->packs[i].name);
    }
    reserve_glyphs(server, manifest, lock);
}

static const char *id_key(struct arena *arena, const struct plugin_glyph *glyph) {
    return arena_format(arena, "%d %d %s", glyph->plugin, glyph->kind, glyph->id);
}

static const char *texture_key(struct arena *arena, const struct plugin_glyph *glyph) {
    return arena_format(arena, "%d texture %s", glyph->plugin, glyph->texture);
}

/* Reads the new config files as the server's were read. */
static void read_new_glyphs(const struct server *server, const struct fileset *files,
                            struct plugin_glyphs *glyphs) {
    struct host *memory = memory_host_new(NULL);
    for (size_t i = 0; i < files->count; i++)
        if (text_ends_with(files->files[i].path, ".yml"))
            file_write_with_folders(memory, files->files[i].path, files->files[i].bytes, WRITE_QUICK);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (server->homes[plugin])
            plugin_glyphs_read(glyphs, memory, ".", server->homes[plugin], plugin);
    memory_host_free(memory);
}

static void check_ids(const struct server *server, const struct fileset *files, struct diag *diag) {
    struct plugin_glyphs own = {0};
    struct arena *arena = &own.arena;
    struct strmap taken = {0}, warned = {0};
    for (size_t i = 0; i < server->glyphs.count; i++) {
        const struct plugin_glyph *glyph = &server->glyphs.items[i];
        if (is_own_glyph(server, glyph) || fileset_find(files, glyph->file))
            continue;
        strmap_put(&taken, id_key(arena, glyph), i);
        if (glyph->texture)
            strmap_put(&taken, texture_key(arena, glyph), i);
    }
    if (taken.count)
        read_new_glyphs(server, files, &own);
    for (size_t i = 0, at, clashes = 0; i < own.count && clashes < MOST_CLASHES; i++) {
        const struct plugin_glyph *glyph = &own.items[i];
        bool shares_id = strmap_get(&taken, id_key(arena, glyph), &at);
        if (!shares_id && !(glyph->texture && strmap_get(&taken, texture_key(arena, glyph), &at)))
            continue;
        const struct plugin_glyph *other = &server->glyphs.items[at];
        const char *file = arena_keep(arena, path_join(server->folder, other->file));
        if (strmap_get(&server->imported, without_namespace(glyph->id), NULL)) {
            if (strmap_add(&warned, file))
                diag_warning_at(diag, &(struct place){.file = file},
                                "it still has `%s`, which this pack has taken over; remove the old entries "
                                "before you reload the plugin",
                                other->id);
            continue;
        }
        clashes++;
        if (shares_id)
            diag_error_in(diag, file,
                          "it has the id `%s`, which this pack needs too, and one would replace the other; "
                          "give the emoji another `name`, or remove that entry there",
                          other->id);
        else
            diag_error_in(diag, file,
                          "its `%s` uses the picture %s, which this pack would replace; give the emoji "
                          "another `name`, or this pack a `namespace` of its own",
                          other->id, other->texture);
    }
    strmap_free(&warned);
    strmap_free(&taken);
    plugin_glyphs_free(&own);
}

static void check_paths(const struct server *server, const struct server_pack *pack,
                        const struct fileset *files, struct diag *diag) {
    struct arena arena = {0};
    struct ledger ledger = {0};
    ledger_read(server->host, &ledger,
                arena_keep(&arena, ledger_path(server->folder, server_ledger_name(&arena, pack->name))));
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        if (strmap_get(&ledger.listed, file->path, NULL) && !ledger_has(&ledger, file->path, file->bytes)) {
            diag_error_in(diag, arena_keep(&arena, path_join(server->folder, file->path)),
                          "this file belongs to the pack %s, and this pack would replace it; give this pack "
                          "a `namespace` of its own",
                          pack->name);
            break;
        }
    }
    ledger_free(&ledger);
    arena_free(&arena);
}

bool server_check_files(const struct server *server, const struct fileset *files, struct diag *diag) {
    size_t errors = diag->errors;
    check_ids(server, files, diag);
    for (size_t i = 0; i < server->pack_count && diag->errors == errors; i++)
        if (!server->packs[i].is_own)
            check_paths(server, &server->packs[i], files, diag);
    return diag->errors == errors;
}

void server_free(struct server *server) {
    for (size_t i = 0; i < server->pack_count; i++)
        lock_free(&server->packs[i].lock);
    free(server->packs);
    plugin_glyphs_free(&server->glyphs);
    strmap_free(&server->imported);
    arena_free(&server->arena);
    *server = (struct server){0};
}
