/* A host reads the atlas with texture(), texelFetch() or one of their relatives. Each such call gets a
 * prefix, which makes it a call of that function's twin in twins.glsl. In a vertex stage the twins hide
 * packgen's data texels, and in a fragment stage they decode a timeline's frame. A twin is defined in the
 * tail, so its prototypes go above the first function that calls it.
 *
 * Which sampler a function's parameter stands for cannot be told from the text. So every read that may be of
 * the atlas goes to a twin, and the twins leave other textures as they are. */
#include "base/util/embedded.h"
#include "base/util/text.h"
#include "game/patch/rewriter.h"

#include <ctype.h>
#include <string.h>

#define TWIN_START "\nvec4 " TWIN_PREFIX

/* The line of the next twin after `text`, from its line break on; or NULL. */
static const char *next_twin(const char *text) {
    return strstr(text + 1, TWIN_START);
}

static const char *first_twin(void) {
    return next_twin(embedded_text(PATCH_TEMPLATES "twins.glsl"));
}

static char *twin_name(const char *line) {
    const char *name = line + strlen(TWIN_START);
    return mem_copy(name, strcspn(name, "("));
}

/* Those of all the twins of one function, owned by the arena. Empty if it has none. */
static const char *prototypes_of(const char *function, struct arena *arena) {
    struct buffer lines = {0};
    for (const char *line = first_twin(); line; line = next_twin(line)) {
        char *name = twin_name(line);
        if (text_equal(name, function))
            buffer_format(&lines, "%.*s);\n", (int)strcspn(line + 1, ")"), line + 1);
        free(name);
    }
    return arena_keep(arena, buffer_take(&lines));
}

void rewrite_print_twins(const struct rewriter *rewriter, struct buffer *out) {
    for (const char *line = first_twin(); line; line = next_twin(line)) {
        char *name = twin_name(line);
        if (strmap_get(&rewriter->twins, name, NULL))
            buffer_format(out, "%.*s\n\n", (int)strcspn(line + 1, "\n"), line + 1);
        free(name);
    }
}

/* Whether the stage has a sampler3D, a usampler2D or the like, which no twin takes. */
static bool has_other_samplers(const struct code *code) {
    for (size_t i = 0; i < code->count; i++) {
        const char *type = code_at(code, i)->text;
        const char *stem = type + (*type == 'i' || *type == 'u');
        if (code_is_naming(code, i + 1) && text_starts_with(stem, "sampler") &&
            !text_equal(type, "sampler2D") &&
            (isdigit((unsigned char)stem[strlen("sampler")]) ||
             isupper((unsigned char)stem[strlen("sampler")])))
            return true;
    }
    return false;
}

/* `is_ambiguous` is set if the call at `index` may be of an overload that has no twin. */
static bool may_read_atlas(const struct compiled_stage *stage, size_t index, bool is_ambiguous) {
    const char *argument = code_at(&stage->run.code, index + 2)->text;
    const struct declaration *global = declarations_find(&stage->declared, argument);
    if (text_equal(argument, "Sampler0"))
        return !global || text_equal(global->type, "sampler2D");
    return !is_ambiguous && !(global && global->storage == STORAGE_UNIFORM);
}

/* 26.1 lights the GUI from a single texel, where a shader for earlier releases fetches from 16x16. */
static bool redirect_light(struct rewriter *rewriter, const struct compiled_stage *stage, size_t index) {
    const struct code *code = &stage->run.code;
    const struct declaration *lightmap = declarations_find(&stage->declared, "Sampler2");
    if (rewriter->stage != STAGE_VERTEX || !release_has(rewriter->release, RULE_LIGHTMAP_INCLUDE) ||
        release_has(rewriter->release, RULE_ONE_TEXT_SHADER) || !lightmap ||
        !text_equal(lightmap->type, "sampler2D") || !code_is(code, index, "texelFetch") ||
        !code_is(code, index + 2, "Sampler2"))
        return false;
    /* A macro may be given any sampler, so the call itself must name the lightmap, below its declaration. */
    size_t origin = code->items[index].origin, declared_at = code->items[lightmap->last].last;
    if (code->items[index + 2].origin != origin + 2 || code->items[index].first <= declared_at)
        return false;
    rewriter->reads_light |= edits_prefix(&rewriter->edits, origin, "packgen_light_");
    edits_add_after(&rewriter->edits, declared_at,
                    rewriter_lines(rewriter, "after_lightmap.glsl", SLOTS({0})));
    return true;
}

/* Whether the word at `index` starts a call, in the host's own code, of what may be one of GLSL's reads. */
static bool is_read(const struct rewriter *rewriter, const struct code *code, size_t index) {
    return text_starts_with(code_at(code, index)->text, "tex") && code_is(code, index + 1, "(") &&
           code_is_use(code, index) && code->items[index].origin != NOT_IN_SOURCE &&
           !edits_drops(&rewriter->edits, code->items[index].first);
}

/* Puts the prototypes above `caller` if this is the variant's first call of the function. `known` remembers
 * the answer, which is whether the function has a twin. */
static bool announce_twin(struct rewriter *rewriter, const struct code *code,
                          const struct declaration *caller, const char *name, struct strmap *known) {
    size_t has_twin;
    if (!strmap_get(known, name, &has_twin)) {
        const char *prototypes = prototypes_of(name, &rewriter->edits.arena);
        has_twin = *prototypes != '\0';
        strmap_put(known, name, has_twin);
        if (has_twin)
            edits_add_before(&rewriter->edits, code->items[caller->first].first, prototypes);
    }
    return has_twin;
}

void rewrite_reads(struct rewriter *rewriter, const struct compiled_stage *stage) {
    const struct code *code = &stage->run.code;
    bool has_others = has_other_samplers(code);
    struct strmap known = {0};
    for (size_t number = 0; number < stage->declared.count; number++) {
        const struct declaration *caller = &stage->declared.items[number];
        for (size_t i = caller->value; i < caller->value_end; i++) {
            if (!is_read(rewriter, code, i) || redirect_light(rewriter, stage, i))
                continue;
            const char *name = code_at(code, i)->text;
            const struct declaration *overload = declarations_find(&stage->declared, name);
            if (may_read_atlas(stage, i, has_others || (overload && overload->storage == STORAGE_FUNCTION)) &&
                announce_twin(rewriter, code, caller, name, &known) &&
                edits_prefix(&rewriter->edits, code->items[i].origin, TWIN_PREFIX))
                strmap_add(&rewriter->twins, name);
        }
    }
    strmap_free(&known);
}
