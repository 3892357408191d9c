#include "studio/session/delivered.h"

#include "base/util/ledger.h"
#include "base/util/path.h"
#include "base/yaml/encoding.h"
#include "pack/manifest/names.h"
#include "studio/session/project.h"
#include "studio/session/server_zip.h"

#include <inttypes.h>
#include <string.h>

#define FORMAT 1
#define LARGEST_RECORD (4 * MAX_JSON_BYTES)
#define MOST_NAMED 30

char *delivered_path_for(const char *manifest_path) {
    return text_ends_with(manifest_path, DELIVERED_ENDING)
               ? mem_format("%s" DELIVERED_ENDING, manifest_path)
               : path_with_ending(manifest_path, DELIVERED_ENDING);
}

static json_t *last_of(const json_t *record, const char *key) {
    return json_object_get(json_object_get(record, "last"), key);
}

static bool has_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

const char *delivered_id(const json_t *record) {
    const char *id = json_string_value(last_of(record, "id"));
    return id ? id : "";
}

/* Reading */

static json_t *parse(struct bytes text) {
    /* Not json_parse: the record of a large pack passes its limit. */
    json_error_t ignored;
    json_t *record = json_parse_any(text, 0, &ignored);
    if (json_int_or(json_object_get(record, "format"), 0) == FORMAT && *delivered_id(record) &&
        json_is_object(last_of(record, "files")) && json_is_object(json_object_get(record, "delete")))
        return record;
    json_decref(record);
    return json_object();
}

/* Adds `paths` to those that are to be deleted. */
static void add_to_delete(json_t *record, json_t *paths) {
    json_object_update(json_object_get(record, "delete"), paths);
}

json_t *delivered_read(struct host *host, const char *manifest_path) {
    char *path = delivered_path_for(manifest_path);
    struct buffer file = {0}, text = {0}, sides[2] = {0};
    struct diag unused = {0};
    if (!file_read(host, path, LARGEST_RECORD, &file))
        encoding_decode(buffer_bytes(&file), &text, path, &unused);
    bool has_conflict = lock_split_conflicts(buffer_bytes(&text), sides);
    json_t *record = parse(has_conflict ? buffer_bytes(&sides[0]) : buffer_bytes(&text));
    if (has_conflict && json_object_size(record)) {
        json_t *other = parse(buffer_bytes(&sides[1]));
        add_to_delete(record, json_object_get(other, "delete"));
        add_to_delete(record, last_of(other, "files"));
        json_decref(other);
    }
    buffer_free(&sides[0]);
    buffer_free(&sides[1]);
    buffer_free(&text);
    buffer_free(&file);
    diag_free(&unused);
    free(path);
    return record;
}

/* Free the lock whatever the result. */
static bool read_lock(struct lock *lock, const json_t *zip) {
    struct diag unused = {0};
    char *text = json_dumps(json_object_get(zip, "lock"), JSON_COMPACT);
    bool ok = lock_parse(lock, "", text ? bytes_of_string(text) : (struct bytes){0}, &unused);
    free(text);
    diag_free(&unused);
    return ok;
}

/* Adding a zip */

/* Frees the text. */
static json_t *hash_of(struct buffer *text) {
    json_t *hash = json_sprintf("%016" PRIx64, project_hash(bytes_of_string(buffer_string(text))));
    buffer_free(text);
    return hash;
}

static json_t *hash_of_look(const struct emoji *emoji) {
    struct buffer text = {0};
    buffer_format(&text, "%d %d", emoji->sheet->facts.height, emoji_ascent(emoji));
    for (int page = 0; page < emoji->sheet->facts.pages; page++)
        buffer_format(&text, " %" PRIx64, project_hash(buffer_bytes(&emoji_picture(emoji, page)->png)));
    if (emoji_is_sprite(emoji))
        buffer_format(&text, " %" PRIx64 " %" PRIx64, project_hash(buffer_bytes(&emoji->sheet->sprite)),
                      project_hash(buffer_bytes(&emoji->sheet->sprite_mcmeta)));
    return hash_of(&text);
}

static json_t *hash_of_use(const struct animation_spec *spec) {
    struct buffer text = {0};
    buffer_format(&text, "%s\n%s\n%d", spec->permission ? spec->permission : "",
                  spec->hover ? spec->hover : "", spec->completion);
    for (size_t i = 0; i < spec->keyword_count; i++)
        buffer_format(&text, "\n%s", spec->keywords[i]);
    return hash_of(&text);
}

/* A renamed emoji keeps this. */
static const char *key_of(struct arena *arena, const struct emoji *emoji) {
    return arena_format(arena, "U+%04X %s", emoji->characters->pages[0], emoji->spec->font);
}

static json_t *describe_zip(const struct build *build) {
    const struct pack *pack = &build->pack;
    struct fileset files = {0};
    struct buffer all = {0};
    server_zip_place(&files, build, pack->spec->plugins);
    /* The last file is the ledger, which has a hash of each of the others. */
    buffer_format(&all, "%s %" PRIx64, pack->sha1, project_hash(files.files[files.count - 1].bytes));
    json_t *plugins = json_array(), *emoji = json_object();
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        if (pack->spec->plugins[plugin])
            json_array_append_new(plugins, json_string(output_of_plugin(plugin)->title));
    for (const struct emoji *one = pack->emoji; one && one < pack->emoji + pack->count; one++)
        json_object_set_new(emoji, key_of(&files.arena, one),
                            json_pack("{s:s, s:o, s:o}", "id", one->spec->id, "look", hash_of_look(one),
                                      "use", hash_of_use(one->spec)));
    struct bytes lock = lock_print(&build->lock, &files.arena);
    json_t *zip = mem_check(json_pack("{s:o, s:o, s:o, s:b, s:o, s:o, s:o}", "id", hash_of(&all), "name",
                                      json_text(pack->spec->name), "plugins", plugins, "hosted",
                                      pack->spec->url || !outputs_send_pack(pack->spec->plugins), "emoji",
                                      emoji, "files", server_zip_paths(build), "lock",
                                      json_loadb((const char *)lock.data, lock.size, 0, NULL)));
    fileset_free(&files);
    return zip;
}

/* As in a deploy, a pack of another name is this one only if it has an emoji that this one still has. So a
 * copy of the project can become a second pack. */
static bool is_of_project(const json_t *record, const struct build *build) {
    const char *name = json_string_value(last_of(record, "name"));
    bool has_same_name = name && text_equal(name, build->pack.spec->name);
    struct strmap listed = {0};
    for (size_t i = 0; i < build->pack.count; i++)
        strmap_add(&listed, build->pack.emoji[i].spec->id);
    struct lock lock;
    bool is_related = read_lock(&lock, json_object_get(record, "last")) &&
                      lock_is_related(&build->lock, &lock, has_same_name ? NULL : &listed);
    lock_free(&lock);
    strmap_free(&listed);
    return is_related;
}

static void replace_last(json_t *record) {
    json_t *last = json_object_get(record, "last");
    add_to_delete(record, json_object_get(last, "files"));
    if (has_flag(last, "hosted"))
        json_object_set_new(record, "was_hosted", json_true());
    json_object_del(last, "files");
    json_object_set(record, "before", last);
}

enum delivery_news delivered_add(json_t *record, const struct build *build, bool may_be_live) {
    json_t *zip = describe_zip(build), *about;
    enum delivery_news news = !is_of_project(record, build) ? DELIVERY_FIRST
                              : text_equal(delivered_id(record), json_get_string(zip, "id"))
                                  ? DELIVERY_SAME
                                  : DELIVERY_CHANGED;
    if (news == DELIVERY_FIRST) {
        json_object_clear(record);
        json_object_update_new(
            record, json_pack("{s:i, s:b, s:{}}", "format", FORMAT, "unrecorded", may_be_live, "delete"));
    } else if (news == DELIVERY_CHANGED) {
        replace_last(record);
    }
    const char *path;
    json_object_foreach(json_object_get(zip, "files"), path, about) {
        json_object_del(json_object_get(record, "delete"), path);
    }
    json_object_set_new(record, "last", zip);
    return news;
}

/* Leftovers */

/* NULL if the record's entry is damaged. */
static const struct output *owner_of(const json_t *about) {
    const char *name = json_get_string(about, "for");
    return name ? output_named(name) : NULL;
}

/* With several chat plugins, each has a server of its own. */
static bool is_for_other_server(const struct output *output, const struct pack_spec *spec,
                                const bool *plugins) {
    return output && output->spell && spec->plugins[output->plugin] && !plugins[output->plugin];
}

void delivered_note_told(json_t *record, const struct pack_spec *spec, const bool *plugins) {
    const char *path;
    json_t *about;
    json_object_foreach(json_object_get(record, "delete"), path, about) {
        if (!is_for_other_server(owner_of(about), spec, plugins))
            json_object_set_new(about, "earlier", json_true());
    }
}

void delivered_note_done(json_t *record, const struct pack_spec *spec, const bool *plugins) {
    const char *path;
    json_t *waiting = json_object_get(record, "delete"), *about;
    void *next;
    json_object_foreach_safe(waiting, next, path, about) {
        if (!is_for_other_server(owner_of(about), spec, plugins))
            json_object_del(waiting, path);
    }
    json_object_del(record, "before");
    json_object_del(record, "unrecorded");
    json_object_del(record, "was_hosted");
}

struct search {
    struct panel *panel;
    const struct build *build;
    struct strmap live_folders; /* those of server_zip_own_folder that hold a file of the last zip */
    struct strmap listed;
    struct arena *arena;
};

static void add_leftover(struct search *search, struct leftover leftover) {
    if (strmap_add(&search->listed, leftover.path))
        APPEND(search->panel->leftovers, search->panel->leftover_count, leftover);
}

/* False for a path that is not this server's, or that only a damaged record could hold. */
static bool read_leftover(const struct search *search, const char *path, const json_t *about,
                          struct leftover *leftover) {
    *leftover = (struct leftover){path, owner_of(about), has_flag(about, "earlier") ? LEFT_EARLIER : LEFT_NOW,
                                  has_flag(about, "shared")};
    return leftover->output && path_is_contained(path) &&
           !is_for_other_server(leftover->output, search->build->pack.spec, search->panel->plugins);
}

static void find_recorded(struct search *search, json_t *paths, enum leftover_age age) {
    const char *path;
    json_t *about;
    struct leftover leftover;
    json_object_foreach(paths, path, about) {
        if (!read_leftover(search, path, about, &leftover) || leftover.age != age)
            continue;
        const char *folder = server_zip_own_folder(search->arena, leftover.output, path);
        if (!leftover.is_shared && !strmap_get(&search->live_folders, folder, NULL))
            leftover.path = folder;
        add_leftover(search, leftover);
    }
}

/* The lock file knows the emoji that were removed, but not their mode, so this names the usual picture. */
static void add_removed_pictures(struct search *search, struct leftover like) {
    const struct lock *lock = &search->build->lock;
    const char *folder = arena_keep(search->arena, path_folder(like.path));
    if (!text_ends_with(folder, "/" SHEET_FOLDER) || !strmap_add(&search->listed, folder))
        return;
    for (size_t i = 0; i < lock->count; i++) {
        const struct animation_spec usual = {.id = lock_id(lock, i), .sheet.mode = MODE_TIMELINE};
        if (!usual.id || lock_source(lock, usual.id))
            continue;
        like.path = arena_format(search->arena, "%s/%s.png", folder,
                                 (char *)arena_keep(search->arena, spec_image(&usual)));
        add_leftover(search, like);
    }
}

/* Without a record, all that is the pack's alone goes, and the zip brings back what is still needed. */
static void find_unrecorded(struct search *search, json_t *present) {
    const char *path;
    json_t *about;
    struct leftover leftover;
    json_object_foreach(present, path, about) {
        if (!read_leftover(search, path, about, &leftover) || text_starts_with(path, LEDGER_FOLDER "/"))
            continue;
        leftover.age = LEFT_UNRECORDED;
        if (leftover.is_shared) {
            add_removed_pictures(search, leftover);
            continue;
        }
        leftover.path = server_zip_own_folder(search->arena, leftover.output, path);
        add_leftover(search, leftover);
    }
}

void delivered_find_leftovers(struct panel *panel, const json_t *record, const struct build *build,
                              struct arena *arena) {
    struct search search = {panel, build, .arena = arena};
    const char *path;
    json_t *about;
    json_object_foreach(last_of(record, "files"), path, about) {
        strmap_add(&search.live_folders, server_zip_own_folder(arena, owner_of(about), path));
    }
    find_recorded(&search, json_object_get(record, "delete"), LEFT_NOW);
    find_recorded(&search, json_object_get(record, "delete"), LEFT_EARLIER);
    if (has_flag(record, "unrecorded"))
        find_unrecorded(&search, last_of(record, "files"));
    arena_keep(arena, panel->leftovers);
    panel->was_hosted = has_flag(record, "was_hosted") && !panel_needs_hosting(panel, build->pack.spec);
    strmap_free(&search.live_folders);
    strmap_free(&search.listed);
}

/* Changes */

static const char *list_plugins(struct arena *arena, const json_t *zip) {
    const json_t *titles = json_object_get(zip, "plugins");
    struct strings list = {0};
    for (size_t i = 0; i < json_array_size(titles); i++)
        if (json_is_string(json_array_get(titles, i)))
            strings_add(&list, mem_string(json_string_value(json_array_get(titles, i))));
    const char *text = list.count ? message_list(arena, &list, SIZE_MAX) : MESSAGE("no plugin");
    strings_free(&list);
    return text;
}

static void tell_pack_changes(struct strings *messages, const json_t *before, const json_t *last,
                              struct arena *arena) {
    const char *old_name = json_get_string(before, "name"), *name = json_get_string(last, "name");
    if (old_name && !text_equal(old_name, name))
        strings_add(messages, message_new("The pack is called %s, and was called %s.", name, old_name));
    if (!json_equal(json_object_get(before, "plugins"), json_object_get(last, "plugins")))
        strings_add(messages, message_new("The pack is for %s, and was for %s.", list_plugins(arena, last),
                                          list_plugins(arena, before)));
}

/* The emoji that both zips have. A rename changes the keyword too, so that is not told a second time. */
static void tell_edits(struct strings *messages, const json_t *before, const json_t *last,
                       const struct strings *gained, struct arena *arena) {
    struct strings looks = {0}, uses = {0};
    struct strmap is_new = {0};
    for (size_t i = 0; i < gained->count; i++)
        strmap_add(&is_new, gained->items[i]);
    const char *key;
    json_t *now;
    json_object_foreach(json_object_get(last, "emoji"), key, now) {
        const json_t *then = json_object_get(json_object_get(before, "emoji"), key);
        const char *name = arena_keep(arena, name_from_id(json_get_string(now, "id")));
        if (strmap_get(&is_new, name, NULL))
            continue;
        if (!json_equal(json_object_get(now, "look"), json_object_get(then, "look")))
            strings_add(&looks, mem_string(name));
        if (json_equal(json_object_get(now, "id"), json_object_get(then, "id")) &&
            !json_equal(json_object_get(now, "use"), json_object_get(then, "use")))
            strings_add(&uses, mem_string(name));
    }
    if (looks.count)
        strings_add(messages, message_new("New picture, size or character: %s.",
                                          message_list(arena, &looks, MOST_NAMED)));
    if (uses.count)
        strings_add(messages, message_new("New keywords, permission or other chat settings: %s.",
                                          message_list(arena, &uses, MOST_NAMED)));
    strmap_free(&is_new);
    strings_free(&looks);
    strings_free(&uses);
}

void delivered_tell_changes(struct strings *messages, const json_t *record, struct build *build) {
    const json_t *before = json_object_get(record, "before"), *last = json_object_get(record, "last");
    if (!before)
        return;
    struct arena arena = {0};
    struct server_changes changes = {0};
    struct lock lock;
    if (read_lock(&lock, before)) {
        lock_join(&build->lock, &lock, REACH_SERVER);
        lock_compare_with_server(&build->lock, &changes);
    }
    if (changes.gained.count)
        strings_add(messages, message_new("Added %s.", message_list(&arena, &changes.gained, MOST_NAMED)));
    if (changes.lost.count)
        strings_add(messages, message_new("Removed %s; old signs and books show a box there.",
                                          message_list(&arena, &changes.lost, SIZE_MAX)));
    if (changes.renamed.count)
        strings_add(messages, message_new("Renamed %s.", message_list(&arena, &changes.renamed, MOST_NAMED)));
    tell_edits(messages, before, last, &changes.gained, &arena);
    tell_pack_changes(messages, before, last, &arena);
    if (!messages->count)
        strings_add(messages,
                    message_new("The emoji look and work as before. Only other details of the pack differ."));
    lock_free(&lock);
    server_changes_free(&changes);
    arena_free(&arena);
}
