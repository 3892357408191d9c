#include "client/model/vulkan.h"

#include "base/util/text.h"
#include "client/model/glsl.h"
#include "client/model/spirv.h"
#include "support/command.h"

#define OIT_WAVELETS "OIT OIT_WAVELET_RANK=2 OIT_COEFF_COUNT=8 OIT_COEFF_ATTACHMENT_COUNT=2"
#define OIT_BINS "OIT OIT_NUMBER_OF_DEPTH_BINS=8 OIT_TRANSMITTANCE_TARGET_COUNT=2"

/* Each also exists with IS_GRAYSCALE. */
static const struct pipeline {
    enum pass pass;
    int first_format;
    const char *defines;
} pipelines[] = {
    {PASS_GUI, FORMAT_ONE_TEXT_SHADER, ""},
    {PASS_WORLD, FORMAT_ONE_TEXT_SHADER, ""},
    {PASS_SEE_THROUGH, FORMAT_ONE_TEXT_SHADER, ""},
    {PASS_WORLD, FORMAT_SHADERC, "OIT_ALPHA_ONLY OIT_DEPTH_BOUNDS"},
    {PASS_WORLD, FORMAT_SHADERC, "OIT_ALPHA_ONLY OIT_TRANSMITTANCE"},
    {PASS_WORLD, FORMAT_SHADERC, "OIT_ACCUMULATE"},
};

enum { VERTEX, FRAGMENT, STAGE_COUNT, MOST_VARIANTS = 2 * COUNT_OF(pipelines), MOST_OPTIONS = 10 };

struct variant {
    const char *defines;
    bool lit;
    const char *files[STAGE_COUNT];
};

static size_t list_variants(const struct release *release, struct arena *arena, struct variant *variants) {
    const char *transparency = release->format >= FORMAT_WORLD_DEFINE ? OIT_BINS : OIT_WAVELETS;
    size_t count = 0;
    for (size_t i = 0; i < MOST_VARIANTS; i++) {
        const struct pipeline *pipeline = &pipelines[i / 2];
        if (release->format >= pipeline->first_format) {
            variants[count++] = (struct variant){
                arena_format(arena, "%s %s %s %s", pass_define(pipeline->pass, release),
                             *pipeline->defines ? transparency : "", pipeline->defines,
                             i % 2 ? "IS_GRAYSCALE" : ""),
                pass_is_lit(pipeline->pass, release),
                {arena_format(arena, "text%zu.vert", i), arena_format(arena, "text%zu.frag", i)}};
        }
    }
    return count;
}

/* One run for all of them, as glslc is slow to start. */
static bool compile(const struct client *client, struct scratch *scratch, const struct variant *variants,
                    size_t count, struct diag *diag) {
    static const char *const paths[STAGE_COUNT] = {SHADERS "core/text.vsh", SHADERS "core/text.fsh"};
    const char *arguments[MOST_OPTIONS + MOST_VARIANTS * STAGE_COUNT] = {
        "glslc", "--target-env=vulkan1.2", "-fauto-bind-uniforms", "-g", "-O0", "-c"};
    const char **next = arguments;
    while (*next) {
        next++;
    }
    if (client->release->format < FORMAT_SHADERC) {
        *next++ = "-fauto-map-locations";
        *next++ = "-Dgl_VertexID=gl_VertexIndex";
    }
    for (size_t i = 0; i < count; i++) {
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            const char *source =
                glsl_expand(client->assets, client->release, paths[stage], variants[i].defines, diag);
            if (!source) {
                return false;
            }
            scratch_write_text(scratch, variants[i].files[stage], source);
            *next++ = variants[i].files[stage];
        }
    }
    struct command_result result = command_run(scratch, arguments);
    return result.status == 0 || diag_error(diag, "glslc refuses the shader: %s", result.output);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_equal(name, names[i])) {
            return true;
        }
    }
    return false;
}

/* In each list, what only lit text has comes last. */
static bool pipeline_offers(const struct declaration *declaration, int stage, bool lit) {
    static const char *const samplers[] = {"Sampler0", "Sampler2"};
    switch (declaration->storage) {
    case STORAGE_SAMPLER:
        return is_among(declaration->name, samplers, COUNT_OF(samplers) - !lit);
    case STORAGE_BLOCK:
        return is_among(declaration->name, block_names, BLOCK_COUNT - !lit);
    case STORAGE_INPUT:
        return stage != VERTEX || is_among(declaration->name, attribute_names, ATTRIBUTE_COUNT - !lit);
    default:
        return true;
    }
}

static bool has_partner(const struct declaration *varying, const struct declaration *others,
                        enum storage storage, bool by_location) {
    for (; others; others = others->next) {
        if (others->storage == storage &&
            (by_location ? others->location == varying->location : text_equal(others->name, varying->name))) {
            return others->components == varying->components && others->flat == varying->flat;
        }
    }
    return false;
}

/* 26.3 pairs varyings by location. 26.2 pairs them by name, and a spare output can shift the others. */
static bool is_paired(const struct declaration *declaration, int stage, const struct declaration *others,
                      bool by_location) {
    if (stage == FRAGMENT && declaration->storage == STORAGE_INPUT) {
        return has_partner(declaration, others, STORAGE_OUTPUT, by_location);
    }
    if (stage == VERTEX && declaration->storage == STORAGE_OUTPUT && !by_location) {
        return has_partner(declaration, others, STORAGE_INPUT, false);
    }
    return true;
}

static bool check_variant(const struct release *release, struct scratch *scratch,
                          const struct variant *variant, struct diag *diag) {
    const struct declaration *stages[STAGE_COUNT];
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const char *module = arena_format(&scratch->arena, "%s.spv", variant->files[stage]);
        stages[stage] = spirv_declarations(&scratch->arena, scratch_read(scratch, module));
    }
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        for (const struct declaration *found = stages[stage]; found; found = found->next) {
            if (!pipeline_offers(found, stage, variant->lit)) {
                return diag_error(diag, "the pipeline lacks %s, with [%s]", found->name, variant->defines);
            }
            if (!is_paired(found, stage, stages[!stage], release->format >= FORMAT_SHADERC)) {
                return diag_error(diag, "%s has no partner in the other stage, with [%s]", found->name,
                                  variant->defines);
            }
        }
    }
    return true;
}

bool vulkan_accepts(const struct client *client, struct scratch *scratch, struct diag *diag) {
    struct variant variants[MOST_VARIANTS];
    size_t count = list_variants(client->release, &scratch->arena, variants);
    bool accepted = compile(client, scratch, variants, count, diag);
    for (size_t i = 0; accepted && i < count; i++) {
        accepted = check_variant(client->release, scratch, &variants[i], diag);
    }
    return accepted;
}
