#include "studio/preview/preview.h"

#include "base/util/embedded.h"
#include "base/util/path.h"
#include "base/util/template.h"
#include "base/util/text.h"
#include "base/util/version.h"
#include "studio/preview/backgrounds.h"
#include "studio/preview/entry_text.h"
#include "studio/preview/page_data.h"

#include <string.h>

#define WEB "src/web/"

static char *data_url(const char *type, struct bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct buffer url = {0};
    buffer_format(&url, "data:%s;base64,", type);
    for (size_t at = 0; at < bytes.size; at += 3) {
        int count = bytes.size - at < 3 ? (int)(bytes.size - at) : 3;
        uint32_t group = read_big_endian(bytes.data + at, count) << 8 * (3 - count);
        uint8_t *out = buffer_extend(&url, 4);
        for (int i = 0; i < 4; i++)
            out[i] = i <= count ? (uint8_t)digits[group >> 6 * (3 - i) & 63] : '=';
    }
    return buffer_take(&url);
}

static json_t *inline_png(void *context, struct bytes png) {
    (void)context;
    char *url = data_url("image/png", png);
    json_t *address = json_string(url);
    free(url);
    return address;
}

/* Takes over the value. With no "<" in it, no text of the user's can end the script element. */
static const char *script_json(struct arena *arena, json_t *value) {
    char *text = mem_check(json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7)));
    json_decref(value);
    const char *safe = arena_keep(arena, text_replace(text, "<", "\\u003c"));
    free(text);
    return safe;
}

/* A data: URL has no folder, so relative imports become names in the import map. */
static const char *module_url(struct arena *arena, const char *name, const char *source) {
    const char *sibling = arena_format(arena, "from \"%s/", (char *)arena_keep(arena, path_folder(name)));
    source = arena_keep(arena, text_replace(source, "from \"./", sibling));
    source = arena_keep(arena, text_replace(source, "from \"../", "from \""));
    return arena_keep(arena, data_url("text/javascript", bytes_of_string(source)));
}

static json_t *import_map(struct arena *arena) {
    json_t *imports = json_object();
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!text_ends_with(file->path, ".js") ||
            !(text_starts_with(file->path, WEB "common/") || text_starts_with(file->path, WEB "preview/")))
            continue;
        const char *name = file->path + strlen(WEB);
        json_object_set_new(imports, name,
                            json_string(module_url(arena, name, (const char *)file->bytes.data)));
    }
    return mem_check(json_pack("{s:o}", "imports", imports));
}

/* Lists of problems, by the id of their animation. */
static json_t *sort_warnings(const struct manifest *manifest, const struct diag *diag) {
    struct strmap indexes = {0};
    for (size_t i = 0; i < manifest->count; i++)
        strmap_put(&indexes, manifest->animations[i].id, i);
    json_t *warnings = json_object();
    for (size_t i = 0, index; i < diag->count; i++) {
        const char *id = diag->items[i].subject.id;
        if (!id || !strmap_get(&indexes, id, &index))
            continue;
        if (!json_object_get(warnings, id))
            json_object_set_new(warnings, id, json_array());
        json_array_append_new(json_object_get(warnings, id),
                              page_data_problem(&diag->items[i], &manifest->animations[index]));
    }
    strmap_free(&indexes);
    return warnings;
}

static json_t *preview_data(const struct build *build, const struct diag *diag) {
    const struct manifest *manifest = &build->manifest;
    struct strmap known = {0};
    bool *backgrounds = backgrounds_find(manifest, &known);
    json_t *animations = json_array(), *warnings = sort_warnings(manifest, diag);
    const char **first_states = mem_alloc(manifest->member_count + 1, sizeof *first_states);
    for (size_t i = 0; i < manifest->member_count; i++) {
        const struct member *member = &manifest->members[i];
        if (!member->animation)
            continue;
        const struct emoji *emoji = &build->pack.emoji[member->animation - 1];
        json_t *animation =
            page_data_animation(&build->pack, emoji, json_object_get(warnings, emoji->spec->id),
                                backgrounds[member->animation - 1], (struct addresser){inline_png, NULL});
        /* States have one entry, which the page holds once. */
        const char **first = &first_states[emoji->spec->state_group];
        json_object_update_new(animation, *first ? json_pack("{s:s}", "yaml_of", *first)
                                                 : entry_text(manifest, member, emoji->spec));
        *first = *first || !emoji->spec->state_group ? *first : emoji->spec->id;
        json_array_append_new(animations, animation);
    }
    json_decref(warnings);
    free(first_states);
    free(backgrounds);
    strmap_free(&known);
    return mem_check(json_pack("{s:o, s:I, s:o, s:o}", "name", json_text(build->manifest.pack.name), "bytes",
                               (json_int_t)build->zip.size, "shaders", page_data_shaders(), "animations",
                               animations));
}

void preview_write(struct buffer *out, const struct build *build, const struct diag *diag) {
    struct arena arena = {0};
    const char *icon = arena_keep(&arena, data_url("image/svg+xml", embedded_find(WEB "common/icon.svg")));
    template_fill(out, WEB "preview/index.html",
                  SLOTS({"version", packgen_version}, {"icon", icon},
                        {"common_style", embedded_text(WEB "common/style.css")},
                        {"parts_style", embedded_text(WEB "common/parts.css")},
                        {"style", embedded_text(WEB "preview/style.css")}, {"languages", languages_json},
                        {"imports", script_json(&arena, import_map(&arena))},
                        {"data", script_json(&arena, preview_data(build, diag))}));
    arena_free(&arena);
}
