/* New rank tags, what they would look like, and their typefaces. */
#include "base/util/path.h"
#include "base/yaml/render.h"
#include "pack/manifest/animation.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "picture/clip/effect.h"
#include "picture/clip/tag.h"
#include "picture/codec/apng_encode.h"
#include "picture/codec/image_file.h"
#include "picture/codec/typeface.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"
#include "studio/requests/drop.h"
#include "studio/requests/routes.h"
#include "studio/requests/uploads.h"

static struct drop start_drop(struct exchange *exchange) {
    const struct draft *draft = exchange->session.draft;
    return (struct drop){exchange, &exchange->arena, draft->store,
                         .root = arena_keep(&exchange->arena, draft_uploads(draft))};
}

/* The path in the store of the request's `upload`; NULL if it has none. */
static const char *upload_of(const struct drop *drop) {
    const char *typed = json_get_string(drop->exchange->body, "upload");
    return typed ? drop_join(drop, drop->root, uploads_label(drop->exchange, typed)) : NULL;
}

/* Moves the upload into the editor's version. Returns its label there, or NULL after a refusal. */
static const char *place_typeface(struct drop *drop, const char *path) {
    if (!drop_read(drop, path))
        return NULL;
    struct typeface *typeface = typeface_open(buffer_bytes(&drop->contents));
    bool ok = typeface || exchange_refuse(drop->exchange, "refused",
                                          "%s is not a font; choose a TTF, OTF or TTC file", path_name(path));
    typeface_close(typeface);
    struct intake_item item = {INTAKE_GIF, .files = &path, .file_count = 1};
    drop->intake = (struct intake){.items = &item, .count = 1};
    ok = ok && placing_apply(drop);
    drop->intake = (struct intake){0};
    uploads_clear(drop->exchange, NULL);
    return ok ? editor_label(&drop->editor, path) : NULL;
}

static bool is_in_use(const struct exchange *exchange, const char *typeface) {
    const struct parts *parts = &exchange->session.view->parts;
    for (size_t i = 0; i < parts->count; i++)
        if (part_setting(parts->items[i], KEY_TYPEFACE) &&
            text_equal(part_setting(parts->items[i], KEY_TYPEFACE), typeface))
            return true;
    return false;
}

/* The entry that the request's `keys` give, or NULL after a refusal. A page may name no file but one that the
 * project names already. */
static struct field *make_entry(struct exchange *exchange, struct document *document) {
    static const enum key keys[] = {KEY_TEXT, KEY_PLATE, KEY_INK, KEY_TYPEFACE, KEY_EFFECT};
    struct field *entry = field_empty(document, NODE_MAP);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *typed = json_get_string(json_object_get(exchange->body, "keys"), key_rules[keys[i]].name);
        struct field *value = typed ? typed_value(document, keys[i], typed) : NULL;
        if (keys[i] == KEY_TEXT && !value) {
            exchange_refuse(exchange, "refused", "the text has nothing to show; type some letters");
            return NULL;
        }
        if (keys[i] == KEY_TYPEFACE && value && !text_equal(typed, "false") && !is_in_use(exchange, typed)) {
            exchange_refuse(exchange, "refused", "the project has no typeface %s; choose its file", typed);
            return NULL;
        }
        if (value)
            edit_set(document, entry, keys[i], value);
    }
    return entry;
}

/* Reads an entry as the manifest would, with the project's defaults. */
static bool configure(struct exchange *exchange, const struct field *entry, struct animation_spec *spec) {
    struct arena *arena = &exchange->arena;
    struct renderer renderer = {.line_end = "\n"};
    render_inline(&renderer, entry, 0);
    const char *text = arena_keep(arena, buffer_take(&renderer.out));
    arena_free(&renderer.arena);
    const struct node *map = tree_parse(text, NULL, arena, &exchange->diag);
    struct settings *settings = arena_alloc(arena, 1, sizeof *settings);
    if (!map || !settings_read(settings, map, false, IN_ENTRY, &map->place.subject, arena, &exchange->diag))
        return false;
    settings_inherit(settings, &exchange->session.view->build.manifest.defaults);
    settings_close_rank_tag(settings);
    *spec = (struct animation_spec){.place = &map->place, .source.kind = SOURCE_TEXT};
    return animation_configure(spec, settings, arena, &exchange->diag);
}

static bool load_typeface(struct drop *drop, struct animation_spec *spec) {
    const struct view *view = drop->exchange->session.view;
    const char *upload = upload_of(drop), *typed = settings_text(spec->settings, KEY_TYPEFACE, NULL);
    spec->source.tag.typeface_path = upload ? upload : typed;
    if (upload || !typed)
        return !upload || drop_read(drop, upload);
    const char *path =
        drop_join(drop, view->build.manifest.folder, arena_keep(drop->arena, path_tidy(typed)));
    return image_file_read(view->host, path, &drop->contents, &drop->exchange->diag);
}

static bool reply_loop(struct reply *reply, struct reader *reader) {
    struct apng apng = {0};
    struct frame frame;
    for (int i = 0; i < reader->outline.frame_count && reader_read(reader, i, &frame); i++)
        apng_add(&apng, &frame.image, reader->outline.delays_us[i]);
    struct buffer file = {0};
    apng_finish(&apng, &file);
    reply_bytes(reply, "image/png", buffer_bytes(&file));
    buffer_free(&file);
    return true;
}

bool post_tag_picture(struct exchange *exchange) {
    if (!exchange->session.view)
        return exchange_refuse(exchange, "missing", "the studio has no such thing; reload the page");
    struct drop drop = start_drop(exchange);
    struct document document = {0};
    struct animation_spec spec;
    const struct field *entry = make_entry(exchange, &document);
    struct reader *tag = entry && configure(exchange, entry, &spec) && load_typeface(&drop, &spec)
                             ? tag_open(&spec.source.tag, buffer_bytes(&drop.contents), &exchange->diag)
                             : NULL;
    struct reader *moving =
        tag && spec.edit.effects ? effect_open(tag, 0, spec.edit.effects, &spec.sheet) : NULL;
    bool ok = tag && reply_loop(exchange->reply, moving ? moving : tag);
    reader_close(moving);
    reader_close(tag);
    document_free(&document);
    drop_free(&drop);
    return ok;
}

/* Gives the entry a name of its own if another emoji has the one that its text gives. */
static void give_free_name(struct editor *editor, struct field *entry) {
    const struct parts *parts = &editor->exchange->session.view->parts;
    struct arena *arena = &editor->document.arena;
    struct strmap taken = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i]->kind == PART_EMOJI)
            name_claim(&taken, parts->items[i]->name);
    const char *implied = naming_implied(KEY_TEXT, edit_find(entry, KEY_TEXT)->text, false, arena),
               *name = implied;
    for (int copy = 2; !name_claim(&taken, name); copy++)
        name = arena_format(arena, "%s %d", implied, copy);
    if (name != implied)
        edit_set(&editor->document, entry, KEY_NAME, field_text(&editor->document, name));
    strmap_free(&taken);
}

bool post_add_tag(struct exchange *exchange) {
    struct drop drop = start_drop(exchange);
    struct editor *editor = &drop.editor;
    struct field *entry = editor_start(editor, exchange) ? make_entry(exchange, &editor->document) : NULL;
    const char *upload = upload_of(&drop), *label = entry && upload ? place_typeface(&drop, upload) : NULL;
    bool ok = entry && (label || !upload);
    if (ok) {
        if (label)
            edit_set(&editor->document, entry, KEY_TYPEFACE, field_text(&editor->document, label));
        give_free_name(editor, entry);
        const char *id = editor_new_id(editor);
        editor_add_entry(editor, entry, id);
        json_array_append_new(exchange_list(exchange, "chosen"), json_string(id));
    }
    ok = editor_finish(editor, ok, "add");
    drop_free(&drop);
    return ok;
}

bool post_typeface(struct exchange *exchange) {
    size_t count;
    struct part **parts = exchange_parts(exchange, &count);
    if (!parts)
        return false;
    struct drop drop = start_drop(exchange);
    struct editor *editor = &drop.editor;
    const char *upload = upload_of(&drop);
    bool ok = editor_start(editor, exchange) && ((upload && parts[0]->kind != PART_PACK) ||
                                                 exchange_refuse(exchange, "refused", "that cannot be done"));
    const char *label = ok ? place_typeface(&drop, upload) : NULL;
    for (size_t i = 0; label && i < count; i++)
        if (parts[i]->kind != PART_PACK)
            edit_set(&editor->document, editor_keys(editor, parts[i]), KEY_TYPEFACE,
                     field_text(&editor->document, label));
    ok = editor_finish(editor, label, "add");
    drop_free(&drop);
    return ok;
}
