/* What both back ends are given to draw. */
#pragma once

#include "base/util/image.h"

/* The vertex attributes, by location. */
enum attribute { ATTRIBUTE_POSITION, ATTRIBUTE_COLOR, ATTRIBUTE_UV0, ATTRIBUTE_UV2, ATTRIBUTE_COUNT };

struct vertex {
    float position[3];
    union pixel color;
    float uv[2];
    int16_t light[2];
};

/* The uniform blocks, and then the samplers, by binding point. */
enum block { BLOCK_GLOBALS, BLOCK_TRANSFORMS, BLOCK_PROJECTION, BLOCK_FOG, BLOCK_COUNT };
enum { BINDING_ATLAS = BLOCK_COUNT, BINDING_LIGHTMAP, BINDING_COUNT };

extern const char *const attribute_names[ATTRIBUTE_COUNT];
extern const char *const binding_names[BINDING_COUNT];

enum { LARGEST_SCREEN = 1024, BLOCK_SIZE = 256, MOST_QUADS = 4096, QUAD_INDEXES = 6, LAST_BASE_VERTEX = 3 };

/* What a screen is cleared to. */
#define BACKDROP ((union pixel){{40, 90, 70, 255}})

/* One repeating picture, as each back end holds it. */
struct texture {
    unsigned opengl;
    struct vulkan_texture *vulkan;
};

struct drawing {
    uint8_t blocks[BLOCK_COUNT][BLOCK_SIZE];
    const struct texture *lightmap;
    const struct texture **textures; /* one for each quad */
    size_t quad_count;
    struct vertex *vertices; /* `base_vertex` unused ones, and then four for each quad */
    int base_vertex;
};

size_t drawing_vertex_bytes(const struct drawing *drawing);

/* How many quads from `first` on have one texture, and so make one draw call. */
size_t drawing_batch_size(const struct drawing *drawing, size_t first);

/* The two triangles of each of MOST_QUADS quads. */
void drawing_fill_indexes(uint16_t *indexes);
