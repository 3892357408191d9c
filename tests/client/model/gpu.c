#include "client/model/gpu.h"

#include "client/model/shaderc.h"

#include <stdlib.h>

enum { LIGHT_LEVELS = 16 };

static struct texture *make_texture(const struct gpu *gpu, const struct image *image, bool filtered) {
    struct texture *texture = mem_alloc(1, sizeof *texture);
    texture->opengl = opengl_texture(image->width, image->height, filtered);
    texture->vulkan = vulkan_texture(gpu->vulkan, image->width, image->height, filtered);
    gpu_texture_paste(texture, 0, 0, image);
    return texture;
}

struct texture *gpu_texture(const struct gpu *gpu, const struct image *image) {
    return make_texture(gpu, image, false);
}

void gpu_texture_paste(const struct texture *texture, int x, int y, const struct image *image) {
    opengl_texture_paste(texture->opengl, x, y, image);
    vulkan_texture_paste(texture->vulkan, x, y, image);
}

void gpu_texture_free(const struct gpu *gpu, struct texture *texture) {
    glDeleteTextures(1, &texture->opengl);
    vulkan_texture_free(gpu->vulkan, texture->vulkan);
    free(texture);
}

/* Every texel differs from the others, and the brightest is just short of white, as in the game. */
union pixel gpu_light(int block_light, int sky_light) {
    return (union pixel){
        {102 + 10 * block_light, 102 + 5 * (block_light + sky_light), 102 + 10 * sky_light, 255}};
}

static void make_lightmaps(struct gpu *gpu) {
    union pixel levels[LIGHT_LEVELS * LIGHT_LEVELS];
    for (int i = 0; i < LIGHT_LEVELS * LIGHT_LEVELS; i++) {
        levels[i] = gpu_light(i % LIGHT_LEVELS, i / LIGHT_LEVELS);
    }
    union pixel white = {.word = UINT32_MAX};
    gpu->lightmaps[LIGHTMAP_WORLD] =
        make_texture(gpu, &(struct image){levels, LIGHT_LEVELS, LIGHT_LEVELS, LIGHT_LEVELS}, true);
    gpu->lightmaps[LIGHTMAP_WHITE] = make_texture(gpu, &(struct image){&white, 1, 1, 1}, true);
}

struct gpu *gpu_open(struct diag *diag) {
    struct opengl *opengl = opengl_open(diag);
    if (!opengl) {
        return NULL;
    }
    struct vulkan *vulkan = vulkan_open(diag);
    if (!vulkan) {
        opengl_close(opengl);
        return NULL;
    }
    struct gpu *gpu = mem_alloc(1, sizeof *gpu);
    *gpu = (struct gpu){.opengl = opengl, .vulkan = vulkan, .shaderc = shaderc_open()};
    make_lightmaps(gpu);
    return gpu;
}

void gpu_close(struct gpu *gpu) {
    for (int i = 0; i < LIGHTMAP_COUNT; i++) {
        gpu_texture_free(gpu, gpu->lightmaps[i]);
    }
    shaderc_close(gpu->shaderc);
    vulkan_close(gpu->vulkan);
    opengl_close(gpu->opengl);
    free(gpu);
}
