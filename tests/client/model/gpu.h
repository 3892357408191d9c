/* The game's two back ends, both on Mesa's software drivers, and the textures that they share. */
#pragma once

#include "client/model/opengl.h"
#include "client/model/vulkan.h"

/* The lightmaps that Sampler2 can be given. */
enum lightmap { LIGHTMAP_WORLD, LIGHTMAP_WHITE, LIGHTMAP_COUNT };

struct gpu {
    struct opengl *opengl;
    struct vulkan *vulkan;
    struct shaderc *shaderc;
    struct texture *lightmaps[LIGHTMAP_COUNT];
};

/* NULL with the cause in `diag`. */
struct gpu *gpu_open(struct diag *diag);
void gpu_close(struct gpu *gpu);

/* A texture with nearest filtering. */
struct texture *gpu_texture(const struct gpu *gpu, const struct image *image);
void gpu_texture_paste(const struct texture *texture, int x, int y, const struct image *image);
void gpu_texture_free(const struct gpu *gpu, struct texture *texture);

/* The world lightmap's texel for two light levels from 0 to 15. */
union pixel gpu_light(int block_light, int sky_light);
