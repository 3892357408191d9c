#include "client/made_up_host.h"

#include "base/util/text.h"
#include "client/model/glsl.h"

#include <string.h>

#define EDIT_MARK "\n=== "

struct host_maker {
    struct arena *arena;
    const struct release *release;
    struct pack *stock, *host;
};

static const char *replaced(struct arena *arena, const char *text, const char *from, const char *to) {
    return arena_keep(arena, text_replace(text, from, to));
}

static const char *program_path(const struct host_maker *maker, const char *ending) {
    return arena_format(maker->arena, SHADERS "core/%s.%s", pass_program(PASS_WORLD, maker->release), ending);
}

static void apply(struct host_maker *maker, const char *target, const char *anchor, const char *lines) {
    if (strchr(target, '/')) {
        const char *vertex = program_path(maker, "vsh");
        pack_put_text(maker->host, arena_format(maker->arena, SHADERS "%s", target),
                      anchor ? pack_text(maker->host, vertex) : lines);
        if (anchor)
            pack_put_text(maker->host, vertex, pack_text(maker->stock, vertex));
        return;
    }
    REQUIRE(anchor, "an edit of the %s needs an anchor", target);
    const char *path = program_path(maker, target);
    const char *text = pack_text(pack_find(maker->host, path) ? maker->host : maker->stock, path);
    if (text && strstr(text, anchor) &&
        (!text_equal(target, "json") || maker->release->format < FORMAT_NO_PROGRAM_JSON))
        pack_put_text(maker->host, path,
                      replaced(maker->arena, text, anchor, replaced(maker->arena, lines, "@", anchor)));
}

/* Takes the text after the mark, up to the next. */
static void read_edit(struct host_maker *maker, char *edit) {
    char *lines = edit + strcspn(edit, "\n");
    if (*lines)
        *lines++ = '\0';
    char *anchor = strstr(edit, " | "), *range = strchr(edit, ' '), *dash = NULL;
    long first = range && range != anchor ? strtol(range, &dash, 10) : 0,
         last = dash ? strtol(dash + 1, NULL, 10) : 999;
    if (range)
        *range = '\0';
    if (first <= maker->release->format && maker->release->format <= last)
        apply(maker, edit, anchor ? anchor + strlen(" | ") : NULL, lines);
}

struct pack *made_up_host(struct bench *bench, const char *name, const struct release *release) {
    struct host_maker maker = {bench->arena, release, glsl_stock(bench->arena, release),
                               pack_new(bench->arena)};
    pack_add_file(maker.stock, name, arena_format(bench->arena, "tests/client/hosts/%s.txt", name));
    char *edits = arena_keep(bench->arena,
                             text_replace(pack_text(maker.stock, name), "#import",
                                          release->format >= FORMAT_SHADERC ? "#include" : "#moj_import"));
    edits[strlen(edits) - 1] = '\0';
    for (char *edit = strstr(edits, EDIT_MARK), *next; edit; edit = next) {
        edit += strlen(EDIT_MARK);
        next = strstr(edit, EDIT_MARK);
        read_edit(&maker, arena_format(bench->arena, "%.*s",
                                       (int)(next ? (size_t)(next - edit) : strlen(edit)), edit));
    }
    return maker.host;
}

/* An overlay cannot take a file away, so it covers with the stand-in what the root has and it does not. */
static void add_overlay(struct pack *pack, const struct pack *root, const struct pack *host,
                        const struct release *release) {
    const struct pack *stock = glsl_stock(pack->arena, release);
    for (const struct pack_file *file = root->files; file; file = file->next)
        if (pack_find(stock, file->path))
            pack_put(pack, arena_format(pack->arena, "v%d/%s", release->format, file->path),
                     pack_find(stock, file->path)->bytes);
    for (const struct pack_file *file = host->files; file; file = file->next)
        pack_put(pack, arena_format(pack->arena, "v%d/%s", release->format, file->path), file->bytes);
}

struct pack *made_up_host_pack(struct bench *bench, const char *name) {
    struct pack *root = made_up_host(bench, name, releases), *pack = pack_copy(root);
    json_t *entries = json_array();
    for (const struct release *release = releases + 1; release < releases + RELEASE_COUNT; release++) {
        add_overlay(pack, root, made_up_host(bench, name, release), release);
        json_array_append_new(entries, json_pack("{s:s, s:i, s:i, s:i}", "directory",
                                                 arena_format(bench->arena, "v%d", release->format),
                                                 "formats", release->format, "min_format", release->format,
                                                 "max_format", release->format));
    }
    json_t *meta = json_pack("{s:{s:s, s:i}, s:{s:o}}", "pack", "description", name, "pack_format",
                             releases->format, "overlays", "entries", entries);
    pack_put_json(pack, "pack.mcmeta", meta);
    json_decref(meta);
    return pack;
}

void pack_save(struct bench *bench, const struct pack *pack, const char *folder) {
    for (const struct pack_file *file = pack->files; file; file = file->next)
        scratch_write(bench->scratch, arena_format(bench->arena, "%s/%s", folder, file->path), file->bytes);
}
