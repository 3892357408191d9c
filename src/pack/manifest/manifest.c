#include "pack/manifest/manifest.h"

#include "base/util/accents.h"
#include "base/util/host.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/yaml/encoding.h"
#include "base/yaml/typos.h"
#include "pack/manifest/clashes.h"
#include "pack/manifest/entries.h"
#include "pack/manifest/locate.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "pack/manifest/repair.h"
#include "pack/manifest/server_keys.h"
#include "pack/manifest/warnings.h"

#include <errno.h>
#include <string.h>

static const char *locate_one(struct manifest *manifest, const struct value *value, enum locate_what what,
                              struct diag *diag) {
    struct strings found = {0};
    const char *path = NULL;
    struct locator locator = {.listings = {.host = manifest->host, .root = manifest->folder}};
    if (value && locate(&locator, &(struct locate_request){value->texts[0], what, .place = &value->place},
                        &found, diag))
        path = arena_keep(&manifest->arena, path_join(manifest->folder, found.items[0]));
    locator_free(&locator);
    strings_free(&found);
    return path;
}

static void read_section(struct manifest *manifest, const struct settings *top, enum key key,
                         struct diag *diag) {
    const struct node *root = manifest->root, *map = settings_node(top, key);
    bool is_pack = key == KEY_PACK, is_alias = false;
    for (size_t i = 0; i < root->count; i++)
        is_alias = is_alias || (root->items[i] == map && root->spans[i].is_alias);
    settings_read(is_pack ? &manifest->pack_settings : &manifest->defaults, map, is_alias,
                  is_pack ? IN_PACK : IN_DEFAULTS,
                  &(struct subject){.entry = is_pack ? SUBJECT_PACK : SUBJECT_DEFAULTS}, &manifest->arena,
                  diag);
}

static void read_pack(struct manifest *manifest, struct diag *diag) {
    const struct settings *settings = &manifest->pack_settings;
    struct pack_spec *pack = &manifest->pack;
    *pack = (struct pack_spec){
        .name = "emoji",
        .namespace = "minecraft",
        .plugins_given = settings_has(settings, KEY_PLUGINS),
        .icon_place = settings_place(settings, KEY_ICON),
        .base_place = settings_place(settings, KEY_BASE),
        .shaders_place = settings_place(settings, KEY_SHADERS),
        .first_char_place = settings_place(settings, KEY_FIRST_CHAR),
    };
    settings_store(settings, IN_PACK, pack);
    server_keys_read(pack, settings, &manifest->arena, diag);
    if (pack->description)
        pack->description = arena_keep(&manifest->arena, accents_join(pack->description));
    pack->id = arena_keep(&manifest->arena, name_to_id(pack->name));
    pack->icon_path = locate_one(manifest, settings->values[KEY_ICON], LOCATE_FILE, diag);
    pack->base_path = locate_one(manifest, settings->values[KEY_BASE], LOCATE_PACK, diag);
    for (int plugin = 0; plugin < PLUGIN_COUNT; plugin++)
        pack->plugins[plugin] = settings_number(settings, KEY_PLUGINS) >> plugin & 1;
    if (!name_is_file_name(pack->name))
        diag_error_at(
            diag, settings_place(settings, KEY_PACK_NAME),
            "the pack's name cannot be a file's name; keep it short, with no leading dot and none of / "
            "\\ : * ? \" < > |");
    else if (name_upsets_windows(pack->name))
        diag_warning_at(diag, settings_place(settings, KEY_PACK_NAME),
                        "Windows cannot have a file or folder called \"%s\"; give the pack another `name`",
                        pack->name);
    if (!name_is_namespace(pack->namespace))
        diag_error_at(diag, settings_place(settings, KEY_NAMESPACE),
                      "\"%.60s\" is not a namespace; use only a-z, 0-9 and _ . -", pack->namespace);
    else if (name_upsets_windows(pack->namespace))
        diag_warning_at(diag, settings_place(settings, KEY_NAMESPACE),
                        "Windows cannot have a folder called \"%s\"; use another `namespace`",
                        pack->namespace);
}

static void read_root(struct manifest *manifest, struct diag *diag) {
    struct settings top = {0};
    const struct node *root = manifest->root;
    if (root->kind == NODE_SCALAR && !typos_explain(root->place.line_text))
        diag_error_at(diag, &root->place,
                      "this is not a manifest, which lists `animations`; `packgen init` writes one");
    else if (root->kind != NODE_LIST)
        settings_read(&top, root, false, IN_TOP, &(struct subject){0}, &manifest->arena, diag);
    read_section(manifest, &top, KEY_PACK, diag);
    read_pack(manifest, diag);
    read_section(manifest, &top, KEY_DEFAULTS, diag);

    const struct node *list = manifest->list =
        root->kind == NODE_LIST ? root : settings_node(&top, KEY_ANIMATIONS);
    if (list && list->kind == NODE_LIST) {
        entries_read(manifest, list, diag);
    } else if (list && list->kind != NODE_NULL) {
        const char *typo = typos_explain(list->place.line_text);
        diag_error_at(
            diag, &list->place, "%s",
            typo ? typo
                 : MESSAGE("`animations` is a list; start each entry with a dash, like `- gif: wizard.gif`"));
    }
    naming_settle(manifest->animations, manifest->count, &manifest->arena);
    clashes_report(manifest->animations, manifest->count, diag);
    warnings_report(manifest->animations, manifest->count, diag);
}

bool manifest_parse(struct host *host, struct manifest *manifest, const char *path, struct bytes contents,
                    struct diag *diag) {
    size_t errors = diag->errors;
    *manifest = (struct manifest){.host = host};
    manifest->path = arena_keep(&manifest->arena, mem_string(path));
    manifest->folder = arena_keep(&manifest->arena, path_folder(path));

    struct buffer text = {0};
    if (encoding_decode(contents, &text, path, diag)) {
        const char *mended = arena_keep(&manifest->arena, repair_manifest_text(buffer_string(&text)));
        manifest->root = tree_parse(mended, manifest->path, &manifest->arena, diag);
    }
    buffer_free(&text);
    if (manifest->root)
        read_root(manifest, diag);
    return diag->errors == errors;
}

static bool report_missing(struct host *host, const char *path, struct diag *diag) {
    /* Notepad adds .txt, and Windows then hides it. */
    char *as_text = mem_format("%s.txt", path), *as_yaml = text_replace(path, ".yml", ".yaml");
    const char *near = file_kind(host, as_text) == FILE_REGULAR   ? as_text
                       : file_kind(host, as_yaml) == FILE_REGULAR ? as_yaml
                                                                  : NULL;
    if (near)
        diag_error_in(diag, path, "the manifest does not exist, but %s does; rename that", near);
    else
        diag_error_in(diag, path,
                      "the manifest does not exist; check the path, or write one with `packgen init`");
    free(as_yaml);
    free(as_text);
    return false;
}

bool manifest_read_file(struct host *host, const char *path, struct buffer *contents, struct diag *diag) {
    int error = file_read(host, path, MAX_MANIFEST_BYTES, contents);
    if (error == EFBIG)
        return diag_error_in(diag, path,
                             "the manifest is larger than the limit of 16 MiB; use patterns, or split it");
    if (error == ENOENT)
        return report_missing(host, path, diag);
    return !error || diag_error_in(diag, path, "cannot read the manifest: %s", file_problem(error));
}

bool manifest_load(struct host *host, struct manifest *manifest, const char *path, struct diag *diag) {
    *manifest = (struct manifest){.host = host};
    struct buffer contents = {0};
    bool ok = manifest_read_file(host, path, &contents, diag) &&
              manifest_parse(host, manifest, path, buffer_bytes(&contents), diag);
    buffer_free(&contents);
    return ok;
}

char *manifest_path_for(struct host *host, const char *typed) {
    return file_kind(host, typed) == FILE_FOLDER ? path_join(typed, "manifest.yml") : mem_string(typed);
}

void manifest_free(struct manifest *manifest) {
    free(manifest->animations);
    free(manifest->patterns);
    free(manifest->members);
    arena_free(&manifest->arena);
    *manifest = (struct manifest){0};
}
