/* Chooses what the studio takes of all that the intake has found in a drop. */
#include "base/util/message.h"
#include "base/util/utf8.h"
#include "game/releases/own_shaders.h"
#include "pack/manifest/naming.h"
#include "project/intake/emoji_list.h"
#include "project/intake/unpack.h"
#include "studio/requests/drop.h"
#include "studio/requests/uploads.h"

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

/* Chrome and Edge can neither see nor write a file whose name has a format character, or a space or ~ at one
 * end. This gives the path with _ in their place. */
static const char *label_for_browsers(struct drop *self, const char *path) {
    struct buffer safe = {0};
    const char *label = drop_label(self, path);
    for (const char *at = label; *at;) {
        bool is_first = at == label || at[-1] == '/';
        uint32_t character = utf8_next(&at);
        bool is_at_end = is_first || !*at || *at == '/';
        bool is_refused = utf8_is_format(character) || (is_at_end && (character == ' ' || character == '~'));
        utf8_add(&safe, is_refused ? '_' : character);
    }
    return arena_keep(self->arena, buffer_take(&safe));
}

/* Any project may be saved to a folder by packgen.html one day. The emoji keeps its name, and a file that the
 * project has already keeps its path. */
static void rename_for_browsers(struct drop *self, struct intake_item *item) {
    const char *first = item->files[0], *label = drop_label(self, first);
    if (file_kind(self->store, first) != FILE_REGULAR ||
        file_kind(self->exchange->session.view->host, drop_in_project(self, label)) != FILE_MISSING)
        return;
    for (size_t i = 0; i < item->file_count; i++)
        drop_move(self, &item->files[i], label_for_browsers(self, item->files[i]));
    if (item->mcmeta)
        drop_move(self, &item->mcmeta, label_for_browsers(self, item->mcmeta));
    if (text_equal(item->files[0], first))
        return;
    item->folder = item->folder ? drop_join(self, self->root, label_for_browsers(self, item->folder)) : NULL;
    item->is_listed = emoji_list_takes_name(item->name);
}

bool sifting_apply(struct drop *self) {
    struct intake *intake = &self->intake;
    if (ask_to_decode(self))
        return false;
    /* The browser has said why it could not decode a video. */
    for (size_t i = 0; i < intake->left_out_count; i++)
        if (!intake->left_out[i].needs_decoder)
            drop_leave_out(self, drop_label(self, intake->left_out[i].path), intake->left_out[i].reason);
    /* Those stay behind in the uploads, where no pattern finds them. */
    intake->left_out_count = 0;
    keep_usable_items(self);
    restore_names(self);
    for (size_t i = 0; i < intake->count; i++)
        rename_for_browsers(self, &intake->items[i]);
    return intake->count;
}
