#include "picture/codec/stb.h"

/* Its GIF loader is left out: it draws real files wrongly. */
#define STBI_NO_GIF
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
/* Zeroed, so that what a damaged JPEG leaves unwritten is the same in every build. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

bool stb_measure(struct bytes bytes, int *width, int *height) {
    return stbi_info_from_memory(bytes.data, (int)bytes.size, width, height, NULL);
}

bool stb_decode(struct bytes bytes, struct image *image, struct diag *diag) {
    *image = (struct image){0};
    image->pixels = (union pixel *)stbi_load_from_memory(bytes.data, (int)bytes.size, &image->width,
                                                         &image->height, NULL, 4);
    image->stride = image->width;
    if (image->pixels)
        return true;
    return diag_error(
        diag, "the image cannot be decoded, as it is damaged or too large; download or export it again");
}
