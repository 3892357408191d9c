#include "client/model/shaderc.h"

#include "base/util/strmap.h"
#include "base/util/text.h"
#include "client/model/drawing.h"
#include "client/model/glsl.h"
#include "client/model/spirv.h"
#include "support/command.h"

#include <string.h>

enum { MOST_OPTIONS = 10 };

struct shaderc {
    struct scratch *scratch;
    struct strmap numbers;  /* of the files in the scratch, by their stage, dialect and source */
    struct strmap compiled; /* the names of those that have a module beside them */
};

/* One pass in one variant. */
struct job {
    const char *defines;
    bool lit;
    const char *files[STAGE_COUNT];
};

struct shaderc *shaderc_open(void) {
    struct shaderc *shaderc = mem_alloc(1, sizeof *shaderc);
    shaderc->scratch = scratch_new();
    return shaderc;
}

void shaderc_close(struct shaderc *shaderc) {
    scratch_free(shaderc->scratch);
    strmap_free(&shaderc->numbers);
    strmap_free(&shaderc->compiled);
    free(shaderc);
}

/* Returns the name of the file, which equal sources share. */
static const char *write_source(struct shaderc *shaderc, const struct release *release, int stage,
                                const char *source) {
    char *key = mem_format("%d %d %s", stage, release->format >= FORMAT_SHADERC, source);
    size_t number = shaderc->numbers.count;
    bool is_known = strmap_get(&shaderc->numbers, key, &number);
    const char *file =
        arena_format(&shaderc->scratch->arena, "text%zu.%s", number, stage == VERTEX ? "vert" : "frag");
    if (!is_known) {
        strmap_put(&shaderc->numbers, key, number);
        scratch_write_text(shaderc->scratch, file, source);
    }
    free(key);
    return file;
}

static bool plan_jobs(struct shaderc *shaderc, const struct pack *assets, const struct release *release,
                      struct job jobs[PASS_COUNT], struct diag *diag) {
    static const char *const paths[STAGE_COUNT] = {SHADERS "core/text.vsh", SHADERS "core/text.fsh"};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        jobs[pass] =
            (struct job){pass_defines(assets->arena, pass, release), .lit = pass_is_lit(pass, release)};
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            const char *source = glsl_expand(assets, release, paths[stage], jobs[pass].defines, diag);
            if (!source) {
                return false;
            }
            jobs[pass].files[stage] = write_source(shaderc, release, stage, source);
        }
    }
    return true;
}

/* The place of the name in the list, or -1. */
static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (text_equal(name, names[i])) {
            return i;
        }
    }
    return -1;
}

/* One run for all that are new, as glslc is slow to start. */
static bool compile(struct shaderc *shaderc, const struct release *release, const struct job *jobs, int count,
                    struct diag *diag) {
    const char *arguments[MOST_OPTIONS + VARIANT_COUNT * PASS_COUNT * STAGE_COUNT] = {
        "glslc", "--target-env=vulkan1.2", "-fauto-bind-uniforms", "-O0", "-c"};
    int options = 0;
    while (arguments[options]) {
        options++;
    }
    if (release->format < FORMAT_SHADERC) {
        arguments[options++] = "-fauto-map-locations";
        arguments[options++] = "-Dgl_VertexID=gl_VertexIndex";
    }
    const char **files = arguments + options;
    int file_count = 0;
    for (int i = 0; i < count * STAGE_COUNT; i++) {
        const char *file = jobs[i / STAGE_COUNT].files[i % STAGE_COUNT];
        if (!strmap_get(&shaderc->compiled, file, NULL) && index_of(file, files, file_count) < 0) {
            files[file_count++] = file;
        }
    }
    struct command_result result =
        file_count ? command_run(shaderc->scratch, arguments) : (struct command_result){0};
    for (int i = 0; i < file_count && result.status == 0; i++) {
        strmap_add(&shaderc->compiled, files[i]);
    }
    return result.status == 0 || diag_error(diag, "glslc refuses the shader: %s", result.output);
}

/* The binding or location at which the pipeline offers a uniform or an attribute, or -1. */
static int offered_at(const struct declaration *declaration, bool lit) {
    if (declaration->storage == STORAGE_INPUT) {
        int location = index_of(declaration->name, attribute_names, ATTRIBUTE_COUNT);
        return lit || location != ATTRIBUTE_UV2 ? location : -1;
    }
    int binding = index_of(declaration->name, binding_names, BINDING_COUNT);
    return lit || (binding != BLOCK_FOG && binding != BINDING_LIGHTMAP) ? binding : -1;
}

/* 26.3 pairs varyings by location, and 26.2 by name. NULL if the other stage has none that fits. */
static const struct declaration *partner_of(const struct declaration *varying,
                                            const struct declaration *others, bool by_location) {
    enum storage storage = varying->storage == STORAGE_INPUT ? STORAGE_OUTPUT : STORAGE_INPUT;
    for (; others; others = others->next) {
        if (others->storage == storage &&
            (by_location ? others->location == varying->location : text_equal(others->name, varying->name))) {
            return others->components == varying->components && others->flat == varying->flat ? others : NULL;
        }
    }
    return NULL;
}

/* Writes into the module the number that the game gives a declaration, as each stage was numbered alone. */
static bool place(const struct declaration *declaration, int stage, const struct declaration *others,
                  const struct job *job, bool by_location, uint32_t *module, struct diag *diag) {
    bool is_varying = declaration->storage == (stage == VERTEX ? STORAGE_OUTPUT : STORAGE_INPUT);
    if (is_varying) {
        const struct declaration *partner = partner_of(declaration, others, by_location);
        if (partner && stage == FRAGMENT) {
            module[declaration->number_at] = partner->location;
        }
        /* In 26.2 a spare output can shift the others. */
        return partner || (by_location && stage == VERTEX) ||
               diag_error(diag, "%s has no partner in the other stage, with [%s]", declaration->name,
                          job->defines);
    }
    if (declaration->storage == STORAGE_OUTPUT) {
        return true;
    }
    int number = offered_at(declaration, job->lit);
    if (number < 0) {
        return diag_error(diag, "the pipeline lacks %s, with [%s]", declaration->name, job->defines);
    }
    module[declaration->number_at] = number;
    return true;
}

static bool link_job(struct shaderc *shaderc, struct arena *arena, const struct release *release,
                     const struct job *job, struct bytes modules[STAGE_COUNT], struct diag *diag) {
    const struct declaration *declared[STAGE_COUNT];
    uint32_t *words[STAGE_COUNT];
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        struct scratch reader = {.path = shaderc->scratch->path};
        struct bytes file = scratch_read(&reader, arena_format(arena, "%s.spv", job->files[stage]));
        words[stage] = memcpy(arena_alloc(arena, file.size, 1), file.data, file.size);
        modules[stage] = (struct bytes){(const uint8_t *)words[stage], file.size};
        declared[stage] = spirv_declarations(arena, modules[stage]);
        arena_free(&reader.arena);
    }
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        for (const struct declaration *found = declared[stage]; found; found = found->next) {
            if (!place(found, stage, declared[!stage], job, release->format >= FORMAT_SHADERC, words[stage],
                       diag)) {
                return false;
            }
        }
    }
    return true;
}

bool shaderc_load(struct shaderc *shaderc, const struct pack *assets, const struct release *release,
                  struct bytes modules[PASS_COUNT][STAGE_COUNT], struct diag *diag) {
    struct job jobs[PASS_COUNT];
    bool loaded =
        plan_jobs(shaderc, assets, release, jobs, diag) && compile(shaderc, release, jobs, PASS_COUNT, diag);
    for (enum pass pass = 0; loaded && pass < PASS_COUNT; pass++) {
        loaded = link_job(shaderc, assets->arena, release, &jobs[pass], modules[pass], diag);
    }
    return loaded;
}

bool shaderc_accepts(struct shaderc *shaderc, const struct pack *assets, const struct release *release,
                     struct diag *diag) {
    struct job jobs[VARIANT_COUNT * PASS_COUNT];
    int count = 0;
    for (enum variant variant = 0; variant < release_variant_count(release); variant++, count += PASS_COUNT) {
        if (!plan_jobs(shaderc, assets, release_in_variant(assets->arena, release, variant), jobs + count,
                       diag)) {
            return false;
        }
    }
    bool accepted = compile(shaderc, release, jobs, count, diag);
    for (int i = 0; accepted && i < count; i++) {
        struct bytes modules[STAGE_COUNT];
        accepted = link_job(shaderc, assets->arena, release, &jobs[i], modules, diag);
    }
    return accepted;
}
