/* A headless OpenGL context, current on the thread that opened it. */
#pragma once

#include "base/util/arena.h"
#include "base/util/diag.h"
#include "base/util/image.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

/* The vertex attributes, by location. */
enum attribute { ATTRIBUTE_POSITION, ATTRIBUTE_COLOR, ATTRIBUTE_UV0, ATTRIBUTE_UV2, ATTRIBUTE_COUNT };

extern const char *const attribute_names[ATTRIBUTE_COUNT];

struct vertex {
    float position[3];
    union pixel color;
    float uv[2];
    int16_t light[2];
};

/* The uniform blocks, by binding point. */
enum block { BLOCK_GLOBALS, BLOCK_TRANSFORMS, BLOCK_PROJECTION, BLOCK_FOG, BLOCK_COUNT };

extern const char *const block_names[BLOCK_COUNT];

/* The lightmaps that Sampler2 can be given. */
enum lightmap { LIGHTMAP_WORLD, LIGHTMAP_WHITE, LIGHTMAP_COUNT };

enum { ATLAS_UNIT = 0, LIGHTMAP_UNIT = 2, LARGEST_SCREEN = 512 };

/* What a screen is cleared to. */
#define BACKDROP ((union pixel){{40, 90, 70, 255}})

struct gpu;

/* NULL with the cause in `diag`. */
struct gpu *gpu_open(struct diag *diag);
void gpu_close(struct gpu *gpu);

/* A program that lasts as long as the context; equal sources are compiled once. 0 with the log in `diag`. */
GLuint gpu_link(struct gpu *gpu, const char *vertex, const char *fragment, struct diag *diag);

/* A repeating texture with nearest filtering, for the caller to delete. */
GLuint gpu_texture(const struct image *image);
void gpu_texture_paste(GLuint texture, int x, int y, const struct image *image);

/* The world lightmap's texel for two light levels from 0 to 15. */
union pixel gpu_light(int block_light, int sky_light);

void gpu_use_lightmap(const struct gpu *gpu, enum lightmap lightmap);
void gpu_fill_block(const struct gpu *gpu, enum block block, const void *data, size_t size);

void gpu_clear(int width, int height);

/* Draws with the program in use. The quad's first vertex gets the number `base_vertex`, from 0 to 3. */
void gpu_draw_quad(GLuint texture, const struct vertex corners[4], int base_vertex);

/* Fills an image of the size last cleared. Its first row is the one at -1 in clip space. */
void gpu_read(const struct image *image);
