#include "client/model/program.h"

#include "base/util/json.h"
#include "base/util/text.h"
#include "client/model/glsl.h"
#include "client/model/shaderc.h"
#include "support/testing.h"

#include <string.h>

static const struct loose_uniform {
    const char *name, *type;
    int count;
    size_t offset;
} loose_uniforms[LOOSE_UNIFORM_COUNT] = {
    {"ProjMat", "matrix4x4", 16, offsetof(struct uniforms, projection)},
    {"ModelViewMat", "matrix4x4", 16, offsetof(struct uniforms, model_view)},
    {"IViewRotMat", "matrix3x3", 9, offsetof(struct uniforms, view_rotation)},
    {"ColorModulator", "float", 4, offsetof(struct uniforms, modulator)},
    {"FogColor", "float", 4, offsetof(struct uniforms, fog_color)},
    {"FogStart", "float", 1, offsetof(struct uniforms, fog_start)},
    {"FogEnd", "float", 1, offsetof(struct uniforms, fog_end)},
    {"FogShape", "int", 1, offsetof(struct uniforms, fog_shape)},
    {"GameTime", "float", 1, offsetof(struct uniforms, game_time)},
};

static const json_t *find_named(const json_t *config, const char *list, const char *name) {
    const json_t *items = json_object_get(config, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *found = json_get_string(json_array_get(items, i), "name");
        if (found && text_equal(found, name)) {
            return json_array_get(items, i);
        }
    }
    return NULL;
}

static bool declares_rightly(const json_t *entry, const struct loose_uniform *uniform) {
    const char *type = json_get_string(entry, "type");
    size_t values = json_array_size(json_object_get(entry, "values"));
    return type && text_equal(type, uniform->type) &&
           json_int_or(json_object_get(entry, "count"), 0) == uniform->count &&
           (values == 1 || values == (size_t)uniform->count);
}

/* The oldest releases bind attributes by their place in the list. */
static bool lists_attributes(const json_t *config, bool lit) {
    for (size_t i = 0; i < (lit ? ATTRIBUTE_COUNT : ATTRIBUTE_UV2); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(config, "attributes"), i));
        if (!name || !text_equal(name, attribute_names[i])) {
            return false;
        }
    }
    return true;
}

static bool read_config(struct program *program, const json_t *config, const struct release *release,
                        enum pass pass, struct diag *diag) {
    if (!json_get_string(config, "vertex") || !json_get_string(config, "fragment")) {
        return diag_error(diag, "the program's .json does not name both shaders");
    }
    if (release->format < FORMAT_PLAIN_FOG && !lists_attributes(config, pass_is_lit(pass, release))) {
        return diag_error(diag, "the program's .json does not list the attributes in their order");
    }
    for (size_t i = 0; i < LOOSE_UNIFORM_COUNT; i++) {
        const json_t *entry = find_named(config, "uniforms", loose_uniforms[i].name);
        if (entry && !declares_rightly(entry, &loose_uniforms[i])) {
            return diag_error(diag, "the program's .json declares %s wrongly", loose_uniforms[i].name);
        }
        program->is_fed[i] &= entry != NULL;
    }
    program->has_lightmap &= find_named(config, "samplers", "Sampler2") != NULL;
    return find_named(config, "samplers", "Sampler0") ||
           diag_error(diag, "the program's .json lacks Sampler0");
}

static const char *stage_source(const struct pack *assets, const struct release *release, enum pass pass,
                                const char *id, const char *ending, struct diag *diag) {
    const char *path = NULL;
    if (id && release->format >= FORMAT_SHADER_IDS) {
        path = pack_path_of(assets, id, "shaders/", ending);
    } else {
        path =
            arena_format(assets->arena, SHADERS "core/%s%s", id ? id : pass_program(pass, release), ending);
    }
    /* The game gets from 26.3's GLSL to OpenGL's by way of SPIR-V. The model needs only this alias. */
    const char *alias = release->format >= FORMAT_SHADERC ? "gl_VertexIndex=gl_VertexID" : "";
    return glsl_expand(
        assets, release, path,
        arena_format(assets->arena, "%s %s", pass_defines(assets->arena, pass, release), alias), diag);
}

static bool link_program(struct program *program, struct gpu *gpu, const struct pack *assets,
                         const struct release *release, enum pass pass, const json_t *config,
                         struct diag *diag) {
    const char *vertex = stage_source(assets, release, pass, json_get_string(config, "vertex"), ".vsh", diag);
    const char *fragment =
        stage_source(assets, release, pass, json_get_string(config, "fragment"), ".fsh", diag);
    program->id = vertex && fragment ? opengl_link(gpu->opengl, vertex, fragment, diag) : 0;
    if (!program->id) {
        return false;
    }
    for (size_t i = 0; i < LOOSE_UNIFORM_COUNT; i++) {
        program->locations[i] = glGetUniformLocation(program->id, loose_uniforms[i].name);
    }
    return program->has_lightmap ||
           (glGetUniformLocation(program->id, "Sampler2") < 0 &&
            glGetAttribLocation(program->id, "UV2") < 0) ||
           diag_error(diag, "%s text is given no lightmap, but its shader reads one", pass_name(pass));
}

static bool load_on_opengl(struct program *program, struct gpu *gpu, const struct pack *assets,
                           const struct release *release, enum pass pass, struct diag *diag) {
    *program = (struct program){.has_lightmap = pass_is_lit(pass, release)};
    for (size_t i = 0; i < LOOSE_UNIFORM_COUNT; i++) {
        bool removed =
            text_equal(loose_uniforms[i].name, "IViewRotMat") && release->format >= FORMAT_PLAIN_FOG;
        program->is_fed[i] = release->format < FORMAT_UNIFORM_BLOCKS && !removed;
    }
    if (release->format >= FORMAT_NO_PROGRAM_JSON) {
        return link_program(program, gpu, assets, release, pass, NULL, diag);
    }
    const char *path = arena_format(assets->arena, SHADERS "core/%s.json", pass_program(pass, release));
    json_t *config = pack_json(assets, path, diag);
    bool loaded = config && read_config(program, config, release, pass, diag) &&
                  link_program(program, gpu, assets, release, pass, config, diag);
    json_decref(config);
    return loaded;
}

bool programs_load(struct program programs[PASS_COUNT], struct gpu *gpu, const struct pack *assets,
                   const struct release *release, struct diag *diag) {
    struct bytes modules[PASS_COUNT][STAGE_COUNT];
    if (release->on_vulkan && !shaderc_load(gpu->shaderc, assets, release, modules, diag)) {
        return false;
    }
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (release->on_vulkan) {
            programs[pass] = (struct program){
                .id = vulkan_pipeline(gpu->vulkan, modules[pass][VERTEX], modules[pass][FRAGMENT])};
        } else if (!load_on_opengl(&programs[pass], gpu, assets, release, pass, diag)) {
            return false;
        }
    }
    return true;
}

static void set_loose(GLint location, const struct loose_uniform *uniform, const struct uniforms *uniforms) {
    float values[16];
    memcpy(values, (const char *)uniforms + uniform->offset, (size_t)uniform->count * sizeof *values);
    if (uniform->count == 16) {
        glUniformMatrix4fv(location, 1, GL_FALSE, values);
    } else if (uniform->count == 9) {
        glUniformMatrix3fv(location, 1, GL_FALSE, values);
    } else if (uniform->count == 4) {
        glUniform4fv(location, 1, values);
    } else if (text_equal(uniform->type, "int")) {
        glUniform1i(location, (GLint)values[0]);
    } else {
        glUniform1f(location, values[0]);
    }
}

/* By the release's own offsets, so that a shader which spells out another layout reads the wrong values. */
static void fill_blocks(uint8_t blocks[BLOCK_COUNT][BLOCK_SIZE], const struct release *release,
                        const struct uniforms *uniforms) {
    memcpy(blocks[BLOCK_GLOBALS] + release->game_time_offset, &uniforms->game_time,
           sizeof uniforms->game_time);
    memcpy(blocks[BLOCK_TRANSFORMS], uniforms->model_view, sizeof uniforms->model_view);
    memcpy(blocks[BLOCK_TRANSFORMS] + release->modulator_offset, uniforms->modulator,
           sizeof uniforms->modulator);
    memcpy(blocks[BLOCK_PROJECTION], uniforms->projection, sizeof uniforms->projection);

    /* The fog's shape decides which of the two distances is the nearer limit. */
    float fog[8] = {[4] = uniforms->fog_start,
                    uniforms->fog_end * (1 + uniforms->fog_shape),
                    uniforms->fog_start,
                    uniforms->fog_end * (2 - uniforms->fog_shape)};
    memcpy(fog, uniforms->fog_color, sizeof uniforms->fog_color);
    memcpy(blocks[BLOCK_FOG], fog, sizeof fog);
}

static void use_on_opengl(const struct program *program, const struct uniforms *uniforms) {
    static const struct uniforms unset = {0};
    glUseProgram(program->id);
    glUniform1i(glGetUniformLocation(program->id, "Sampler0"), ATLAS_UNIT);
    glUniform1i(glGetUniformLocation(program->id, "Sampler2"), LIGHTMAP_UNIT);
    for (size_t i = 0; i < LOOSE_UNIFORM_COUNT; i++) {
        set_loose(program->locations[i], &loose_uniforms[i], program->is_fed[i] ? uniforms : &unset);
    }
}

void program_draw(const struct program *program, const struct gpu *gpu, const struct release *release,
                  const struct uniforms *uniforms, struct drawing *drawing, const struct image *screen) {
    assert_in_range(screen->width, 1, LARGEST_SCREEN);
    assert_in_range(screen->height, 1, LARGEST_SCREEN);
    if (release->format >= FORMAT_UNIFORM_BLOCKS) {
        fill_blocks(drawing->blocks, release, uniforms);
    }
    if (release->on_vulkan) {
        vulkan_draw(gpu->vulkan, program->id, drawing, screen);
    } else {
        use_on_opengl(program, uniforms);
        opengl_draw(gpu->opengl, drawing, screen);
    }
}
