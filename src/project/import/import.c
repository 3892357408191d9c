#include "project/import/import.h"

#include "base/util/memory_host.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"
#include "base/util/template.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/pipeline/plugin_glyphs.h"
#include "pack/pipeline/publish.h"
#include "project/import/classic_setup.h"
#include "project/import/plugin_import.h"

#include <string.h>
#include <strings.h>

#define EMOJI_PREFIX "gif_"

struct importer {
    struct import *import;
    struct setup old;
    struct classic_animations found;
    const char *pack_name, *namespace;
    const char **ids; /* of the animations in the manifest */
    struct arena *arena;
    struct diag *diag;
};

static const char *bare(const char *id) {
    return strchr(id, ':') + 1;
}

/* The name that gives the emoji its old id, or for a lone image, the image its own. */
static const char *choose_name(struct importer *self, const struct classic_animation *animation,
                               struct strmap *taken) {
    const char *name = bare((animation->emoji_entry ? animation->emoji_entry : animation->image_entry)->id);
    if (animation->emoji_entry && text_starts_with(name, EMOJI_PREFIX) && name[strlen(EMOJI_PREFIX)])
        name += strlen(EMOJI_PREFIX);
    else if (!animation->emoji_entry && strrchr(name, '_') &&
             (text_ends_with(name, "_gif") || text_ends_with(name, "_sprite")))
        name = arena_keep(self->arena, mem_copy(name, (size_t)(strrchr(name, '_') - name)));
    const char *free_name = name;
    for (int number = 2; !name_claim(taken, free_name); number++)
        free_name = arena_format(self->arena, "%s_%d", name, number);
    return free_name;
}

static const char *keywords_of(struct importer *self, const struct config_emoji *emoji) {
    struct buffer list = {0};
    for (size_t i = 0; i < emoji->keyword_count; i++)
        buffer_format(&list, "%s%s", i ? ", " : "[", quote_yaml(self->arena, emoji->keywords[i]));
    buffer_add_string(&list, list.size ? "]" : "false");
    return arena_keep(self->arena, buffer_take(&list));
}

/* Anything but a plain number is quoted, and left for the build to judge. */
static const char *number_text(struct arena *arena, const char *text) {
    bool is_plain = strpbrk(text, "0123456789") && !text[strspn(text, "-.0123456789")];
    return is_plain ? text : quote_yaml(arena, text);
}

static void add_entry(struct importer *self, size_t index, const char *name, struct buffer *entries) {
    const struct classic_animation *animation = &self->found.items[index];
    const struct config_image *image = &animation->image;
    struct arena *arena = self->arena;
    const char *id = self->ids[index] = arena_keep(arena, name_to_id(name));
    const char *usual = arena_format(arena, "%s_%s", id, animation->g > LAST_LEGACY_CODE ? "gif" : "sprite");
    const char *image_id = arena_keep(arena, name_to_id(bare(animation->image_entry->id)));
    const char *sheet = arena_format(arena, "sheets/%s.png", id), *permission = animation->emoji.permission;
    bool keeps_image = !animation->shares_image;
    bool is_open = animation->emoji.keyword_count && !animation->emoji.unknown_part;
    fileset_put(&self->import->files,
                (struct bytes){arena_keep(arena, mem_copy(animation->sheet.data, animation->sheet.size)),
                               animation->sheet.size},
                "%s", sheet);
    template_fill(
        entries, "templates/import/entry.yml",
        SLOTS({"name", quote_yaml_if_needed(arena, name)}, {"sheet", sheet},
              {"g", arena_format(arena, "%d", animation->g)},
              {"image",
               keeps_image && !text_equal(image_id, usual) ? quote_yaml_if_needed(arena, image_id) : NULL},
              {"height", number_text(arena, image->height)}, {"ascent", number_text(arena, image->ascent)},
              {"font", text_equal(image->font, "minecraft:default") ? NULL : quote_yaml(arena, image->font)},
              {"char",
               keeps_image && image->character ? arena_format(arena, "U+%04X", image->character) : NULL},
              {"keywords", keywords_of(self, &animation->emoji)},
              {"completion", animation->emoji.lacks_completion ? "false" : NULL},
              {"permission", permission ? quote_yaml_if_needed(arena, permission)
                             : is_open  ? "false"
                                        : NULL}));
    if (animation->emoji.unknown_part)
        diag_warning_at(self->diag, animation->emoji_entry->place,
                        "%s may get a permission from `%.200s`, which was not found or not understood, so it "
                        "now needs %s; import the whole of plugins/CraftEngine, or give it a `permission`",
                        animation->emoji_entry->id, animation->emoji.unknown_part,
                        arena_format(arena, USUAL_PERMISSIONS "%s", id));
    if (keeps_image && !image->character)
        diag_warning_at(self->diag, animation->image_entry->place,
                        "%s gets a new character, so old signs and books lose it: it has no `char`, and "
                        "CraftEngine's cache/font has none for it; import the whole of plugins/CraftEngine",
                        animation->image_entry->id);
}

static struct bytes write_manifest(struct importer *self) {
    const char *first = self->found.items[0].image_entry->id;
    self->namespace = arena_keep(self->arena, mem_copy(first, strcspn(first, ":")));
    self->ids = arena_alloc(self->arena, self->found.count, sizeof *self->ids);
    struct strmap taken = {0};
    struct buffer entries = {0}, manifest = {0};
    for (size_t i = 0; i < self->found.count; i++)
        add_entry(self, i, choose_name(self, &self->found.items[i], &taken), &entries);
    template_fill(&manifest, "templates/import/manifest.yml",
                  SLOTS({"name", self->pack_name},
                        {"namespace", quote_yaml_if_needed(self->arena, self->namespace)},
                        {"entries", buffer_string(&entries)}));
    buffer_free(&entries);
    strmap_free(&taken);
    return fileset_own(&self->import->files, &manifest);
}

static void compare(struct importer *self, const struct config_entry *entry, const char *what,
                    const char *old, const char *new) {
    if (old && new && !text_equal(old, new))
        diag_warning_at(self->diag, entry->place, "%s: its `%s` cannot be carried over, and becomes %s",
                        entry->id, what, new);
}

static void compare_animation(struct importer *self, size_t index, struct config *built) {
    const struct classic_animation *old = &self->found.items[index];
    const struct config_entry *image = &built->sections[SECTION_IMAGES].items[index];
    if (!old->shares_image) {
        compare(self, old->image_entry, "id", old->image_entry->id, image->id);
        compare(self, old->image_entry, "file", old->image.file, config_image(built, image).file);
    }
    const struct config_entry *emoji =
        config_find(built, SECTION_EMOJI, arena_format(self->arena, EMOJI_PREFIX "%s", self->ids[index]));
    if (!old->emoji_entry || !emoji)
        return;
    struct config_emoji new = config_emoji(built, emoji);
    compare(self, old->emoji_entry, "id", old->emoji_entry->id, emoji->id);
    compare(self, old->emoji_entry, "content", old->emoji.content, new.content);
    compare(self, old->emoji_entry, "permission", old->emoji.permission, new.permission);
    compare(self, old->emoji_entry, "keywords", keywords_of(self, &old->emoji), keywords_of(self, &new));
    if (config_other_key(old->emoji_entry))
        diag_warning_at(self->diag, old->emoji_entry->place, "%s: its `%s` cannot be carried over",
                        old->emoji_entry->id, config_other_key(old->emoji_entry));
}

/* The first lock file. It keeps the characters of the images that stay in CraftEngine from being assigned. */
static struct bytes write_first_lock(struct importer *self) {
    struct lock lock;
    lock_parse(&lock, "", (struct bytes){0}, self->diag);
    struct strmap taken_along = {0};
    for (size_t i = 0; i < self->found.count; i++)
        strmap_add(&taken_along, self->found.items[i].image_entry->id);
    const struct config_entries *images = &self->old.config.sections[SECTION_IMAGES];
    for (size_t i = 0; i < images->count; i++) {
        uint32_t character = config_image(&self->old.config, &images->items[i]).character;
        if (character && utf8_is_private(character) && !strmap_get(&taken_along, images->items[i].id, NULL))
            lock_retire(&lock, character);
    }
    struct plugin_glyphs glyphs = {0};
    if (self->old.root)
        plugin_glyphs_read(&glyphs, self->old.host, self->old.root, ".", PLUGIN_CRAFTENGINE);
    for (size_t i = 0; i < glyphs.count; i++)
        if (!strmap_get(&taken_along, glyphs.items[i].id, NULL))
            plugin_glyph_retire(&glyphs.items[i], &lock);
    struct bytes text = lock_print(&lock, self->arena);
    plugin_glyphs_free(&glyphs);
    strmap_free(&taken_along);
    lock_free(&lock);
    return text;
}

/* Builds the project, which gives its lock file, and reads the result as CraftEngine would. */
static bool build_and_compare(struct importer *self, struct bytes manifest) {
    struct fileset *files = &self->import->files;
    struct host *memory = memory_host_new(NULL);
    folder_make(memory, "sheets");
    for (size_t i = 0; i < files->count; i++)
        file_write(memory, files->files[i].path, files->files[i].bytes, WRITE_QUICK);
    file_write(memory, IMPORT_MANIFEST, manifest, WRITE_QUICK);
    file_write(memory, arena_keep(self->arena, lock_path_for(IMPORT_MANIFEST)), write_first_lock(self),
               WRITE_QUICK);
    struct build build;
    struct setup built = {0};
    struct diag own = {0};
    bool ok =
        build_make(memory, &build, &(struct build_options){.manifest_path = IMPORT_MANIFEST}, &own) &&
        publish(&build, "dist", &own) &&
        setup_read(memory, &built, arena_format(self->arena, "dist/craftengine/%s", self->pack_name), &own);
    if (ok) {
        fileset_put(files, bytes_of_string(arena_format(self->arena, "%s", build.lock_text.data)), "%s",
                    build.lock.path);
        for (size_t i = 0; i < self->found.count; i++)
            compare_animation(self, i, &built.config);
    }
    /* The manifest is not written yet, so a fault is shown where it came from. Warnings come with the build.
     */
    for (size_t i = 0; i < own.count; i++) {
        size_t entry = (size_t)own.items[i].subject.entry - 1;
        const struct classic_animation *from = &self->found.items[entry < self->found.count ? entry : 0];
        if (own.items[i].severity == SEVERITY_ERROR)
            diag_error_at(self->diag, (from->emoji_entry ? from->emoji_entry : from->image_entry)->place,
                          "packgen cannot build this: %s", own.items[i].message);
    }
    diag_free(&own);
    setup_free(&built);
    build_free(&build);
    memory_host_free(memory);
    return ok;
}

static void note_replaced(struct strmap *by_file, struct strings *lists, const struct config_entry *entry) {
    size_t at = 0;
    strmap_get(by_file, entry->file->path, &at);
    strings_add(&lists[at], mem_string(entry->id));
}

/* For each config file, the ids of the entries that the project replaces. */
static struct strings *replaced_entries(struct importer *self) {
    struct setup *old = &self->old;
    struct strings *lists = mem_alloc(old->file_count, sizeof *lists);
    struct strmap by_file = {0};
    for (size_t i = 0; i < old->file_count; i++)
        strmap_put(&by_file, old->files[i]->path, i);
    for (size_t i = 0; i < self->found.count; i++) {
        if (!self->found.items[i].shares_image)
            note_replaced(&by_file, lists, self->found.items[i].image_entry);
        if (self->found.items[i].emoji_entry)
            note_replaced(&by_file, lists, self->found.items[i].emoji_entry);
    }
    for (size_t section = SECTION_TEMPLATES; section <= SECTION_VARIABLES; section++) {
        for (size_t i = 0; i < old->config.sections[section].count; i++) {
            const struct config_entry *entry = &old->config.sections[section].items[i];
            const struct config_entry *image = classic_image_in(old, config_text(&old->config, entry));
            /* Only those with the names that packgen writes too; any other still works. */
            if (image && !entry->file->is_neighbour && strmap_get(&self->found.images, image->id, NULL) &&
                text_starts_with(bare(entry->id),
                                 section == SECTION_TEMPLATES ? "anim_emoji/" : EMOJI_PREFIX))
                note_replaced(&by_file, lists, entry);
        }
    }
    strmap_free(&by_file);
    return lists;
}

static bool is_old_pack(struct importer *self, const char *name) {
    for (size_t i = 0; i < self->old.file_count; i++)
        if (strcasecmp(path_name(self->old.files[i]->pack_folder), name) == 0)
            return true;
    return self->old.root && file_kind(self->old.host, arena_format(self->arena, "%s/resources/%s",
                                                                    self->old.root, name)) != FILE_MISSING;
}

/* In an old pack's folder the new files would replace some that stay, and be among those to remove. */
static const char *choose_pack_name(struct importer *self) {
    const char *name = is_old_pack(self, "emoji") ? "animated_emoji" : "emoji";
    for (int number = 2; is_old_pack(self, name); number++)
        name = arena_format(self->arena, "animated_emoji_%d", number);
    return name;
}

static void list_old_files(struct importer *self) {
    struct strings *old_files = &self->import->old_files, *replaced = replaced_entries(self);
    for (size_t i = 0; i < self->old.file_count; i++) {
        const struct config_file *file = self->old.files[i];
        size_t staying = file->entry_count - replaced[i].count;
        if (replaced[i].count && !staying)
            strings_add(old_files, mem_string(file->path));
        if (replaced[i].count && staying) {
            strings_add(old_files,
                        message_new("in %s, whose %zu other {entry is|entries are} not carried over, only %s",
                                    file->path, staying, message_list(self->arena, &replaced[i], SIZE_MAX)));
        }
        strings_free(&replaced[i]);
    }
    free(replaced);
    struct strmap listed = {0};
    for (size_t i = 0; i < self->found.count; i++)
        if (strmap_add(&listed, self->found.items[i].sheet_path))
            strings_add(old_files, mem_string(self->found.items[i].sheet_path));
    strmap_free(&listed);
    setup_list_text_shaders(&self->old, &self->import->old_shaders);
}

static bool make_project(struct importer *self, const char *path) {
    classic_find(&self->old, &self->found, self->diag);
    self->import->count = self->found.count;
    if (!self->found.count)
        return diag_error_in(self->diag, path,
                             "no image here is a classic sheet that can be carried over; for plain GIFs, use "
                             "`packgen init`");
    self->pack_name = choose_pack_name(self);
    list_old_files(self);
    struct bytes manifest = write_manifest(self);
    if (!build_and_compare(self, manifest))
        return false;
    fileset_put(&self->import->files, manifest, IMPORT_MANIFEST);
    return true;
}

static bool import_craftengine(struct host *host, struct import *import, const char *path,
                               struct diag *diag) {
    struct importer self = {.import = import, .arena = &import->files.arena, .diag = diag};
    bool ok = setup_read(host, &self.old, path, diag) && make_project(&self, path);
    classic_free(&self.found);
    setup_free(&self.old);
    return ok;
}

static bool has_craftengine(struct host *host, const char *path, struct arena *arena) {
    return file_kind(host, arena_keep(arena, path_join(path, "plugins/CraftEngine"))) ||
           file_kind(host, arena_keep(arena, path_join(path, "CraftEngine")));
}

bool import_make(struct host *host, struct import *import, const char *path, struct diag *diag) {
    struct plugin_animations found = {0};
    bool ok;
    if (has_craftengine(host, path, &found.arena) || !plugin_animations_find(host, path, &found, diag))
        ok = import_craftengine(host, import, path, diag);
    else if (found.count)
        ok = plugin_import(host, import, &found, diag);
    else
        ok = diag_error_in(
            diag, path,
            "the plugin has no animation that can be carried over; for plain GIFs, use `packgen init`");
    plugin_animations_free(&found);
    return ok;
}

void import_free(struct import *import) {
    fileset_free(&import->files);
    strings_free(&import->old_files);
    strings_free(&import->old_shaders);
}
