#include "client/model/client.h"

#include "base/util/text.h"
#include "base/util/utf8.h"
#include "client/model/glsl.h"
#include "client/model/mcmeta.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

enum { BRIGHTEST = 15, LIGHT_STEP = 16, BASELINE = 7 };

/* The camera's offset in the model-view matrix, which the projection takes out again. */
#define VIEW_SHIFT 2.0F

/* From 1.21.2 to 26.2 an import that cannot be found fails the reload, even in a shader that nothing uses. */
static bool preprocess_all(const struct client *client, const struct pack *own, struct diag *diag) {
    if (client->release->format < FORMAT_SHADER_IDS || client->release->format >= FORMAT_SHADERC) {
        return true;
    }
    for (const struct pack_file *file = own->files; file; file = file->next) {
        if ((text_ends_with(file->path, ".vsh") || text_ends_with(file->path, ".fsh")) &&
            !glsl_expand(client->assets, client->release, file->path, "", diag)) {
            return false;
        }
    }
    return true;
}

struct client *client_open(struct arena *arena, struct gpu *gpu, const struct release *release,
                           const struct pack *pack, struct diag *diag) {
    const struct pack *own = pack ? mcmeta_resolve(pack, release, diag) : pack_new(arena);
    if (!own) {
        return NULL;
    }
    struct pack *assets = glsl_stock(arena, release);
    pack_add_assets(assets, own, "");
    struct client *client = arena_alloc(arena, 1, sizeof *client);
    *client = (struct client){.gpu = gpu, .release = release, .assets = assets};
    bool loaded = preprocess_all(client, own, diag) && fonts_load(assets, &client->fonts, diag) &&
                  programs_load(client->programs, gpu, assets, release, diag);
    return loaded ? client : NULL;
}

static void add_to_line(struct line *line, const struct glyph *glyph, union pixel color) {
    if (glyph->picture.pixels) {
        REQUIRE(line->count < LONGEST_LINE, "the line is too long for the model");
        line->marks[line->count++] = (struct mark){glyph, line->advance, color};
    }
    line->advance += glyph->advance;
}

void client_lay_out(const struct client *client, const struct run *runs, struct line *line) {
    line->count = 0;
    line->advance = 0;
    for (const struct run *run = runs; run; run = run->next) {
        line->advance += run->shift;
        if (run->glyph) {
            add_to_line(line, run->glyph, run->color);
        }
        const char *file = run->text ? pack_path_of(client->assets, run->font, "font/", ".json") : NULL;
        for (const char *text = run->text; text && *text;) {
            uint32_t character = utf8_next(&text);
            const struct glyph *glyph = fonts_find(client->fonts, file, character);
            REQUIRE(glyph, "%s: %s has no U+%04X", client->release->name, run->font, character);
            add_to_line(line, glyph, run->color);
        }
    }
}

int glyph_top(const struct glyph *glyph) {
    return BASELINE - glyph->ascent;
}

float game_time_at(double ticks) {
    double whole = floor(ticks);
    return ((float)whole + (float)(ticks - whole)) / (float)TICKS_PER_WRAP;
}

union pixel shadow_of(union pixel color) {
    return (union pixel){{color.r / 4, color.g / 4, color.b / 4, color.a}};
}

static struct uniforms uniforms_of(const struct scene *scene, const struct image *screen) {
    float x_step = 2 * scene->scale_x / (float)screen->width;
    float y_step = 2 * scene->scale_y / (float)screen->height;
    float x_start = 2 * scene->left / (float)screen->width - 1 - VIEW_SHIFT * x_step;
    float y_start = 2 * scene->top / (float)screen->height - 1;
    struct uniforms uniforms = {
        .projection = {[0] = x_step, [5] = y_step, [12] = x_start, [13] = y_start, [15] = 1},
        .model_view = {[0] = 1, [5] = 1, [10] = 1, [12] = VIEW_SHIFT, [15] = 1},
        .view_rotation = {1, 0, 0, 0, 0.8F, 0.6F, 0, -0.6F, 0.8F},
        .fog_color = {FOG_COLOR.r / 255.0F, FOG_COLOR.g / 255.0F, FOG_COLOR.b / 255.0F,
                      scene->pass == PASS_GUI ? 0 : 1},
        .fog_start = FOG_START,
        .fog_end = FOG_END,
        .fog_shape = scene->surroundings.cylindrical_fog,
        .game_time = game_time_at(scene->ticks),
    };
    memcpy(uniforms.modulator, scene->surroundings.modulator, sizeof uniforms.modulator);
    return uniforms;
}

static void add_quad(struct drawing *drawing, struct atlas *atlas, const struct mark *mark, float top,
                     const struct scene *scene) {
    struct placement at = atlas_place(atlas, mark->glyph);
    const struct surroundings *around = &scene->surroundings;
    bool gui = scene->pass == PASS_GUI;
    struct vertex *corners = drawing->vertices + drawing->base_vertex + 4 * drawing->quad_count;
    for (int i = 0; i < 4; i++) {
        bool right = i >= 2;
        bool bottom = i == 1 || i == 2;
        corners[i] = (struct vertex){
            .position = {mark->x + (right ? mark->glyph->width : 0),
                         top + (float)(glyph_top(mark->glyph) + (bottom ? mark->glyph->height : 0)),
                         gui ? 0 : -around->distance},
            .color = mark->color,
            .uv = {right ? at.u1 : at.u0, bottom ? at.v1 : at.v0},
            .light = {(int16_t)(LIGHT_STEP * (gui ? BRIGHTEST : around->block_light)),
                      (int16_t)(LIGHT_STEP * (gui ? BRIGHTEST : around->sky_light))},
        };
    }
    drawing->textures[drawing->quad_count++] = at.texture;
}

void client_draw_lines(const struct client *client, struct atlas *atlas, const struct line *lines,
                       size_t count, float spacing, const struct scene *scene, const struct image *screen) {
    int format = client->release->format;
    bool is_white = scene->pass == PASS_GUI && format >= FORMAT_GUI_LIGHTMAP;
    const struct texture *textures[MOST_QUADS];
    struct drawing drawing = {
        .lightmap = client->gpu->lightmaps[is_white ? LIGHTMAP_WHITE : LIGHTMAP_WORLD],
        .textures = textures,
        .vertices = mem_alloc(LAST_BASE_VERTEX + 4 * count * LONGEST_LINE, sizeof(struct vertex)),
        /* With a shared vertex buffer, a draw starts wherever the one before it ended. */
        .base_vertex = format >= FORMAT_ONE_TEXT_SHADER ? 1 + (int)scene->pass % LAST_BASE_VERTEX : 0};
    for (size_t row = 0; row < count; row++) {
        REQUIRE(drawing.quad_count + lines[row].count <= MOST_QUADS, "the text is too long for the model");
        for (size_t i = 0; i < lines[row].count; i++) {
            add_quad(&drawing, atlas, &lines[row].marks[i], spacing * (float)row, scene);
        }
    }
    struct uniforms uniforms = uniforms_of(scene, screen);
    program_draw(&client->programs[scene->pass], client->gpu, client->release, &uniforms, &drawing, screen);
    free(drawing.vertices);
}

void client_draw(const struct client *client, struct atlas *atlas, const struct line *line,
                 const struct scene *scene, const struct image *screen) {
    client_draw_lines(client, atlas, line, 1, 0, scene, screen);
}
