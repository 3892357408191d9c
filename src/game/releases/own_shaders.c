#include "game/releases/own_shaders.h"

#include "base/util/embedded.h"
#include "base/util/template.h"
#include "base/util/text.h"
#include "game/glsl/tokens.h"
#include "game/releases/overlays.h"

#include <string.h>

#define OVERLAY_PREFIX "packgen_"
#define ATLAS_READ "texture(Sampler0, texCoord0)"
#define LARGEST_OWN_FILE 8192

const char *shader_path(struct arena *arena, const struct release *release, enum text_kind kind,
                        const char *ending) {
    return arena_format(arena, CORE_FOLDER "/%s%s", release_program(release, kind), ending);
}

const char *stage_ending(enum stage stage) {
    return stage == STAGE_VERTEX ? ".vsh" : ".fsh";
}

struct bytes own_shader_stage(const struct release *release, enum text_kind kind, enum stage stage) {
    const struct shader_set *set = release->shaders;
    return embedded_find(kind == TEXT_SEE_THROUGH && set->see_through[stage] ? set->see_through[stage]
                                                                             : set->text[stage]);
}

struct bytes own_shader_for(struct arena *arena, const struct release *release, const char *name,
                            enum stage stage) {
    struct bytes bytes =
        own_shader_stage(release, strstr(name, "see_through") ? TEXT_SEE_THROUGH : TEXT_WORLD, stage);
    if (!strstr(name, "intensity"))
        return bytes;
    /* Such a glyph has its cover in the red channel. */
    return bytes_of_string(
        arena_keep(arena, text_replace((const char *)bytes.data, ATLAS_READ, ATLAS_READ ".rrrr")));
}

struct bytes own_shader_json(struct arena *arena, const struct release *release, enum text_kind kind) {
    struct buffer json = {0};
    const char *prefix = release_has(release, RULE_SHADER_IDS) ? "minecraft:core/" : "";
    const char *more =
        release_has(release, RULE_MATRIX_FOG) ? embedded_text("templates/shaders/view_rotation.part") : "";
    template_fill(&json,
                  kind == TEXT_SEE_THROUGH ? "templates/shaders/see_through.json"
                                           : "templates/shaders/text.json",
                  SLOTS({"prefix", prefix}, {"more_uniforms", more}));
    return bytes_of_string(arena_keep(arena, buffer_take(&json)));
}

static bool is_own_json(struct bytes bytes, struct arena *arena) {
    json_error_t error;
    json_t *theirs = json_parse(bytes, &error);
    bool is_own = false;
    for (const struct release *release = releases; release_has(release, RULE_PROGRAM_JSON); release++)
        for (enum text_kind kind = TEXT_WORLD; kind < TEXT_KINDS && !is_own; kind++) {
            json_t *ours = json_parse(own_shader_json(arena, release, kind), &error);
            is_own = json_equal(ours, theirs);
            json_decref(ours);
        }
    json_decref(theirs);
    return is_own;
}

static bool has_tokens(struct bytes bytes, const struct tokens *wanted, struct arena *arena) {
    struct tokens tokens = tokens_scan(arena, bytes, NULL);
    bool same = tokens.count == wanted->count;
    for (size_t i = 0; same && i < tokens.count; i++)
        same = text_equal(tokens.items[i].text, wanted->items[i].text);
    free(tokens.items);
    return same;
}

static bool is_own_stage(struct bytes bytes, enum stage stage, struct arena *arena) {
    struct tokens theirs = tokens_scan(arena, bytes, NULL);
    bool is_own = false;
    for (const struct release *release = releases; release < releases + release_count; release++)
        for (enum text_kind kind = TEXT_WORLD; kind < TEXT_KINDS && !is_own; kind++)
            is_own = (release == releases || release->shaders != release[-1].shaders) &&
                     has_tokens(own_shader_stage(release, kind, stage), &theirs, arena);
    free(theirs.items);
    return is_own;
}

bool own_shader_is(const struct file *file) {
    struct arena arena = {0};
    enum stage stage = text_ends_with(file->path, ".vsh") ? STAGE_VERTEX : STAGE_FRAGMENT;
    bool is_own = file->bytes.size < LARGEST_OWN_FILE &&
                  (text_ends_with(file->path, ".json") ? is_own_json(file->bytes, &arena)
                                                       : is_own_stage(file->bytes, stage, &arena));
    arena_free(&arena);
    return is_own;
}

bool own_shaders_overlay_holds(const char *path) {
    for (size_t i = 0; i < release_count && text_starts_with(path, OVERLAY_PREFIX); i++) {
        const char *name = path + strlen(OVERLAY_PREFIX), *set = releases[i].shaders->name;
        if (text_starts_with(name, set) && name[strlen(set)] == '/')
            return true;
    }
    return false;
}

void own_shaders_write_include(struct fileset *files) {
    fileset_put(files, embedded_find("shaders/packgen.glsl"), SHADER_INCLUDE);
}

/* `folder` is empty or ends with a slash. What a set shares with the root is not repeated. */
static void put_set(struct fileset *files, const struct release *release, const char *folder) {
    struct arena *arena = &files->arena;
    bool whole = release->shaders->ships_fragment;
    for (enum text_kind kind = TEXT_WORLD; kind < TEXT_KINDS; kind++) {
        if (kind == TEXT_WORLD || whole)
            fileset_put(files, own_shader_stage(release, kind, STAGE_VERTEX), "%s%s", folder,
                        shader_path(arena, release, kind, ".vsh"));
        if (kind == TEXT_WORLD && whole)
            fileset_put(files, own_shader_stage(release, kind, STAGE_FRAGMENT), "%s%s", folder,
                        shader_path(arena, release, kind, ".fsh"));
        if (release_has(release, RULE_PROGRAM_JSON))
            fileset_put(files, own_shader_json(arena, release, kind), "%s%s", folder,
                        shader_path(arena, release, kind, ".json"));
    }
}

void own_shaders_write(struct fileset *files, json_t *meta, bool open_ended) {
    for (const struct release *first = releases, *next = first; first < releases + release_count;
         first = next) {
        while (next < releases + release_count && next->shaders == first->shaders)
            next++;
        const char *overlay = arena_format(&files->arena, OVERLAY_PREFIX "%s", first->shaders->name);
        put_set(files, first, first == releases ? "" : arena_format(&files->arena, "%s/", overlay));
        if (first != releases)
            overlays_add(meta, overlay, first, next - 1, open_ended);
    }
}
