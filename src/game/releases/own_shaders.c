#include "game/releases/own_shaders.h"

#include "base/util/embedded.h"
#include "base/util/template.h"
#include "base/util/text.h"
#include "game/releases/overlays.h"

#include <string.h>

#define OVERLAY_PREFIX "packgen_"
#define PLAIN_READ "texture(Sampler0, texCoord0)"
#define OWN_READ "packgen_" PLAIN_READ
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
    /* A glyph with one channel has its opacity in the red one. */
    return bytes_of_string(
        arena_keep(arena, text_replace((const char *)bytes.data, OWN_READ, PLAIN_READ ".rrrr")));
}

/* Takes out the line that imports packgen.glsl, and makes each read of the atlas a plain one. */
static struct bytes without_packgen(struct arena *arena, struct bytes stage) {
    struct buffer text = {0};
    for (const char *line = (const char *)stage.data, *end; *line; line = end + 1) {
        end = strchr(line, '\n');
        const char *import = strstr(line, "packgen.glsl>");
        if (!import || import > end)
            buffer_add(&text, line, (size_t)(end - line));
        buffer_add_char(&text, '\n');
    }
    char *plain = text_replace(buffer_string(&text), OWN_READ, PLAIN_READ);
    buffer_free(&text);
    return bytes_of_string(arena_keep(arena, plain));
}

struct bytes own_shader_as_games(struct arena *arena, const struct release *release, const char *name,
                                 enum stage stage) {
    return without_packgen(arena, own_shader_for(arena, release, name, stage));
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

/* Steps over the conditional that defines packgen_texture for an older include, if it starts at `index`. */
static size_t past_fallback(const struct tokens *tokens, size_t index) {
    bool starts = token_is_directive(tokens_at(tokens, index), "ifndef") &&
                  token_is(tokens_at(tokens, index + 1), "packgen_texture");
    return starts ? tokens_conditional_end(tokens, index) + 1 : index;
}

static bool has_tokens(struct bytes bytes, const struct tokens *wanted, struct arena *arena) {
    struct tokens own = tokens_scan(arena, bytes, NULL);
    size_t i = 0, j = 0;
    for (;; i++, j++) {
        i = past_fallback(&own, i);
        j = past_fallback(wanted, j);
        if (i == own.count || j == wanted->count || !text_equal(own.items[i].text, wanted->items[j].text))
            break;
    }
    free(own.items);
    return i == own.count && j == wanted->count;
}

/* The fragment stages of version 0.1.0 did not call packgen, and are otherwise today's. */
static bool is_stage(struct bytes own, enum stage stage, const struct tokens *theirs, struct arena *arena) {
    return has_tokens(own, theirs, arena) ||
           (stage == STAGE_FRAGMENT && has_tokens(without_packgen(arena, own), theirs, arena));
}

static bool is_own_stage(struct bytes bytes, enum stage stage, struct arena *arena) {
    struct tokens theirs = tokens_scan(arena, bytes, NULL);
    bool is_own = false;
    for (const struct release *release = releases; release < releases + release_count; release++)
        for (enum text_kind kind = TEXT_WORLD; kind < TEXT_KINDS && !is_own; kind++)
            is_own = (release == releases || release->shaders != release[-1].shaders) &&
                     is_stage(own_shader_stage(release, kind, stage), stage, &theirs, arena);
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

bool own_shaders_include_starts(const struct tokens *tokens, size_t index) {
    return token_is_directive(tokens_at(tokens, index), "ifndef") &&
           token_is(tokens_at(tokens, index + 1), "PACKGEN_GLSL");
}

void own_shaders_write_include(struct fileset *files) {
    fileset_put(files, embedded_find("shaders/packgen.glsl"), SHADER_INCLUDE);
}

/* `folder` is empty or ends with a slash. What a set shares with the root is not repeated. */
static void put_set(struct fileset *files, const struct release *release, const char *folder) {
    struct arena *arena = &files->arena;
    for (enum text_kind kind = TEXT_WORLD; kind < TEXT_KINDS; kind++) {
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
            struct bytes bytes = own_shader_stage(release, kind, stage);
            if (!*folder || !bytes_equal(bytes, own_shader_stage(releases, kind, stage)))
                fileset_put(files, bytes, "%s%s", folder,
                            shader_path(arena, release, kind, stage_ending(stage)));
        }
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
