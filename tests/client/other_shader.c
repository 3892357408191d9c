#include "client/other_shader.h"

#include "base/util/text.h"
#include "client/model/glsl.h"

#include <stdio.h>
#include <string.h>

#define PAGE "docs/guide/other-shaders.md"

/* As in ItemsAdder's shader, a function above main() reads an input. */
#define FUNCTION "vec2 place() { return UV0; }\n"

/* One above main() reads the atlas, in both forms of texture(). */
#define READER "vec4 ink() { return min(texture(Sampler0, texCoord0), texture(Sampler0, texCoord0, 0.0)); }\n"

/* Headings name their releases: "### 1.21.6 to 26.2" or "### 26.3". */
static bool heading_covers(const char *heading, const struct release *release) {
    char first[16] = "";
    char last[16] = "";
    int names = sscanf(heading, "### %15[0-9.]%*[ ]to %15[0-9.]", first, last);
    REQUIRE(names > 0, PAGE " has a heading that names no release");
    return release_named(first)->format <= release->format &&
           release->format <= release_named(names == 2 ? last : first)->format;
}

/* The code block for this release in the section whose title starts so, or NULL if it has none. */
static const char *lines_for(struct bench *bench, const char *page, const char *title,
                             const struct release *release) {
    const char *at = strstr(page, title);
    REQUIRE(at, PAGE " has no section %s", title);
    bool applies = true;
    while ((at = strchr(at, '\n')) && !text_starts_with(++at, "## ")) {
        if (text_starts_with(at, "### ")) {
            applies = heading_covers(at, release);
        } else if (applies && text_starts_with(at, "```")) {
            const char *start = at + strcspn(at, "\n") + 1;
            const char *end = strstr(start, "```");
            REQUIRE(end, PAGE " leaves a code block open");
            return arena_format(bench->arena, "%.*s", (int)(end - start), start);
        }
    }
    return NULL;
}

static void insert(struct pack *pack, const char *path, const char *anchor, const char *before,
                   const char *after) {
    const char *text = pack_text(pack, path);
    REQUIRE(text && strstr(text, anchor) && before && after, "nothing can be added to %s", path);
    const char *edited = arena_format(pack->arena, "%s%s%s", before, anchor, after);
    pack_put_text(pack, path, arena_keep(pack->arena, text_replace(text, anchor, edited)));
}

struct pack *other_shader_pack(struct bench *bench, const struct release *release) {
    struct pack *stock = glsl_stock(bench->arena, release);
    pack_add_file(stock, PAGE, PAGE);
    const char *page = pack_text(stock, PAGE);
    const char *entry = lines_for(bench, page, "## 3.", release);
    struct pack *pack = pack_copy(bench->pack);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        const char *path = arena_format(bench->arena, SHADERS "core/%s.vsh", pass_program(pass, release));
        char *text = text_replace(pack_text(stock, path), "texCoord0 = UV0;", "texCoord0 = place();");
        pack_put_text(pack, path, arena_keep(bench->arena, text));
        insert(pack, path, "void main() {\n", FUNCTION, "");
        insert(pack, path, FUNCTION, lines_for(bench, page, "## 1.", release), "");
        insert(pack, path, FUNCTION, lines_for(bench, page, "## 2.", release), "");
        path = arena_format(bench->arena, SHADERS "core/%s.fsh", pass_program(pass, release));
        text = text_replace(pack_text(stock, path), "texture(Sampler0, texCoord0)", "ink()");
        pack_put_text(pack, path, arena_keep(bench->arena, text));
        insert(pack, path, "void main() {\n", READER, "");
        insert(pack, path, READER, lines_for(bench, page, "## 4.", release), "");
        if (entry) {
            path = arena_format(bench->arena, SHADERS "core/%s.json", pass_program(pass, release));
            pack_put_text(pack, path, pack_text(stock, path));
            insert(pack, path, "\"uniforms\": [\n", "", entry);
        }
    }
    return pack;
}
