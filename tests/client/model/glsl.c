#include "client/model/glsl.h"

#include "base/util/numbers.h"
#include "base/util/path.h"
#include "support/disk.h"

#include <string.h>

#define STOCK_FOLDER "tests/client/stock"

enum { DEEPEST_INCLUDE = 16 };

struct expansion {
    const struct pack *assets;
    const struct release *release;
    struct diag *diag;
    struct buffer body; /* everything but the #version lines */
    struct strings imported;
    int version;
};

struct pack *glsl_stock(struct arena *arena, const struct release *release) {
    struct pack *stock = pack_new(arena);
    for (size_t i = 0; i < RELEASE_COUNT && releases[i].format <= release->format; i++) {
        const char *folder = arena_format(arena, STOCK_FOLDER "/%s", releases[i].name);
        if (i == 0 || file_kind(DISK, folder) == FILE_FOLDER) {
            pack_add_folder(stock, SHADERS, folder);
        }
    }
    return stock;
}

/* What follows the directive on this line, or NULL if the line holds something else. */
static const char *after_directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    return text_starts_with(line, name) ? line + strlen(name) + strspn(line + strlen(name), " \t") : NULL;
}

/* `target` starts at the opening bracket or quote. */
static const char *import_path(const struct expansion *expansion, const char *importer, const char *target) {
    struct arena *arena = expansion->assets->arena;
    const char *name = arena_format(arena, "%.*s", (int)strcspn(target + 1, ">\"\n"), target + 1);
    if (*target == '"') {
        return arena_format(arena, "%s/%s", (char *)arena_keep(arena, path_folder(importer)), name);
    }
    if (expansion->release->format < FORMAT_SHADER_IDS) {
        return arena_format(arena, SHADERS "include/%s", name);
    }
    return pack_path_of(expansion->assets, name, "shaders/include/", "");
}

static bool expand_file(struct expansion *expansion, const char *path, int depth);

/* #moj_import pays no heed to #if, and takes each file once. */
static bool import_once(struct expansion *expansion, const char *path, int depth) {
    for (size_t i = 0; i < expansion->imported.count; i++) {
        if (text_equal(expansion->imported.items[i], path)) {
            return true;
        }
    }
    strings_add(&expansion->imported, mem_string(path));
    return expand_file(expansion, path, depth);
}

/* #include obeys #if, so a missing file is left for the compiler to find. */
static bool include(struct expansion *expansion, const char *path, int depth) {
    if (pack_find(expansion->assets, path)) {
        return expand_file(expansion, path, depth);
    }
    buffer_format(&expansion->body, "#error %s is missing\n", path);
    return true;
}

static bool expand_line(struct expansion *expansion, const char *path, const char *line, int depth) {
    bool real_includes = expansion->release->format >= FORMAT_SHADERC;
    const char *target = after_directive(line, real_includes ? "include" : "moj_import");
    if (target && (*target == '<' || *target == '"')) {
        return (real_includes ? include : import_once)(expansion, import_path(expansion, path, target),
                                                       depth + 1);
    }
    const char *version = after_directive(line, "version");
    if (version && (depth == 0 || !real_includes)) {
        expansion->version = max_int(expansion->version, (int)strtol(version, NULL, 10));
    } else {
        buffer_format(&expansion->body, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    return true;
}

static bool expand_file(struct expansion *expansion, const char *path, int depth) {
    const char *line = pack_text(expansion->assets, path);
    if (!line || depth > DEEPEST_INCLUDE) {
        return diag_error(expansion->diag, "%s %s", path, line ? "includes itself" : "is missing");
    }
    /* The client puts its macros in after the first line. */
    bool has_macros = expansion->release->format >= FORMAT_ONE_TEXT_SHADER;
    if (depth == 0 && (has_macros ? !after_directive(line, "version") : !strstr(line, "#version"))) {
        return diag_error(expansion->diag, "%s does not start with #version", path);
    }
    while (*line) {
        if (!expand_line(expansion, path, line, depth)) {
            return false;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return true;
}

static void add_defines(struct buffer *source, const char *defines) {
    for (defines += strspn(defines, " "); *defines; defines += strspn(defines, " ")) {
        buffer_add_string(source, "#define ");
        for (; *defines && *defines != ' '; defines++) {
            buffer_add_char(source, *defines == '=' ? ' ' : *defines);
        }
        buffer_add_char(source, '\n');
    }
}

const char *glsl_expand(const struct pack *assets, const struct release *release, const char *path,
                        const char *defines, struct diag *diag) {
    struct expansion expansion = {.assets = assets, .release = release, .diag = diag};
    const char *result = NULL;
    if (expand_file(&expansion, path, 0)) {
        struct buffer source = {0};
        buffer_format(&source, "#version %d\n", expansion.version);
        add_defines(&source, defines);
        buffer_add_string(&source, buffer_string(&expansion.body));
        result = arena_keep(assets->arena, buffer_take(&source));
    }
    buffer_free(&expansion.body);
    strings_free(&expansion.imported);
    return result;
}
