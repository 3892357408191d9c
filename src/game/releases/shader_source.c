#include "game/releases/shader_source.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/numbers.h"
#include "base/util/path.h"
#include "game/releases/game_shaders.h"
#include "game/releases/own_shaders.h"
#include "game/releases/resource_path.h"

#include <string.h>

#define DEEPEST_INCLUDE 64
#define MOST_BYTES (4 * MIB) /* of a shader with its includes */

struct loader {
    struct shader_source *source;
    const struct pack_view *view;
    bool real_includes;  /* they obey #if and may repeat; otherwise each file is put in once, even under a
                            false #if */
    struct strmap *seen; /* with real includes, 1 for the files that are being put in */
    const char *first_path;
    size_t bytes;
};

/* The path that a relative name has beside `neighbour`. */
static const char *beside(struct arena *arena, const char *neighbour, const char *name) {
    char *path = arena_format(arena, "%s/../%s", neighbour, name), *end = path;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            while (end > path && *--end != '/')
                continue;
        } else if (length > 1 || (length && *part != '.')) {
            if (end > path)
                *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part = next;
    }
    *end = '\0';
    return path;
}

static const char *name_in(struct arena *arena, const struct token *target) {
    return arena_keep(arena, mem_copy(target->text + 1, strlen(target->text) - 2));
}

static const char *path_in_brackets(struct arena *arena, const struct token *target) {
    return beside(arena, ".", resource_path(arena, name_in(arena, target), "shaders/include", ""));
}

static const char *path_of(const struct loader *loader, const struct token *target) {
    struct arena *arena = &loader->source->arena;
    if (target->text[0] == '<')
        return path_in_brackets(arena, target);
    const char *name = name_in(arena, target), *near = beside(arena, resource_part(target->file), name);
    const char *by_shader = beside(arena, loader->first_path, name);
    return !pack_view_find(loader->view, near) && pack_view_find(loader->view, by_shader) ? by_shader : near;
}

static void load(struct loader *loader, const struct file *file, int depth);

/* Returns whether the directive must stay. */
static bool follow_import(struct loader *loader, struct token *target, int depth) {
    struct shader_source *source = loader->source;
    const struct release *release = loader->view->release;
    const char *path = path_of(loader, target);
    const struct file *file = pack_view_find(loader->view, path);
    size_t is_open = 0;
    bool is_repeat = strmap_get(loader->seen, path, &is_open);
    if (strchr(target->text, ':') && !release_has(release, RULE_SHADER_IDS))
        glsl_fail(&source->fault, target, true,
                  MESSAGE("its import has a namespace, which this release cannot read"));
    if (loader->real_includes ? is_open : is_repeat)
        return false;
    strmap_put(loader->seen, path, 1);
    if (file)
        load(loader, file, depth + 1);
    else if (game_has_include(release, path) && target->text[0] != '<')
        target->text = arena_format(&source->arena, "<%s%s>", loader->real_includes ? "minecraft:" : "",
                                    path_name(path));
    else if (!game_has_include(release, path) && !loader->real_includes)
        glsl_fail(&source->fault, target, true,
                  message_format(&source->arena, "it imports %.200s, which is missing", path));
    strmap_put(loader->seen, path, 0);
    return !file;
}

static void note_version(struct shader_source *source, const struct token *directive, int depth) {
    int version = clamp_int((int)(strtoul(directive[1].text, NULL, 10) & 0xFFFF), 1, 999);
    if (!depth && !source->version)
        source->version_line = directive->line;
    if (source->version_line)
        source->version = max_int(source->version, version);
}

static void load(struct loader *loader, const struct file *file, int depth) {
    struct shader_source *source = loader->source;
    loader->bytes += file->bytes.size + 1;
    if (depth > DEEPEST_INCLUDE || loader->bytes > MOST_BYTES) {
        glsl_fail(
            &source->fault, &(struct token){.file = file->path, .line = 1}, false,
            MESSAGE("with its includes it passes the limit of 4 MiB, or of 64 includes within each other"));
        return;
    }
    struct tokens tokens = tokens_scan(&source->arena, file->bytes, file->path);
    const char *import = release_import(loader->view->release);
    for (size_t i = 0; i < tokens.count; i++) {
        struct token *token = &tokens.items[i];
        bool is_version = token_is_directive(token, "version");
        if (is_version)
            note_version(source, token, depth);
        if (is_version || (token_is_directive(token, import) && token[1].kind == TOKEN_PATH &&
                           !follow_import(loader, token + 1, depth)))
            i = tokens_directive_end(&tokens, i);
        else
            APPEND(source->tokens.items, source->tokens.count, *token);
    }
    free(tokens.items);
}

static void load_first(struct shader_source *source, const struct pack_view *view, const struct file *file,
                       struct strmap *seen) {
    *source = (struct shader_source){0};
    struct loader loader = {
        source, view, release_has(view->release, RULE_SHADERC), seen, resource_part(file->path), 0};
    load(&loader, file, 0);
}

void shader_source_load(struct shader_source *source, const struct pack_view *view, const struct file *file) {
    struct strmap seen = {0};
    load_first(source, view, file, &seen);
    strmap_free(&seen);
}

struct glsl_fault shader_source_check_imports(const struct pack_view *view, const struct file *file,
                                              struct strmap *seen, struct arena *arena) {
    struct shader_source source;
    load_first(&source, view, file, seen);
    struct glsl_fault fault = source.fault.is_certain ? source.fault : (struct glsl_fault){0};
    fault.message = fault.message ? arena_format(arena, "%s", fault.message) : NULL;
    shader_source_free(&source);
    return fault;
}

const char *shader_source_game_import(const struct shader_source *source, const struct release *release,
                                      size_t index, struct arena *arena) {
    const struct token *token = tokens_at(&source->tokens, index);
    if (!token_is_directive(token, release_import(release)) || token[1].kind != TOKEN_PATH ||
        token[1].text[0] != '<')
        return NULL;
    const char *path = path_in_brackets(arena, token + 1);
    return game_has_include(release, path) ? path_name(path) : NULL;
}

void shader_source_free(struct shader_source *source) {
    free(source->tokens.items);
    arena_free(&source->arena);
}
