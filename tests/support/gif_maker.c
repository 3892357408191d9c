#include "support/gif_maker.h"

#include "support/testing.h"

#include <gif_lib.h>

enum { MOST_COLORS = 256 };

struct gif_maker {
    GifFileType *file;
};

static int append(GifFileType *file, const GifByteType *data, int size) {
    buffer_add(file->UserData, data, (size_t)size);
    return size;
}

static void check(const GifFileType *file, int result) {
    REQUIRE(result == GIF_OK, "giflib cannot write this GIF: %s", GifErrorString(file->Error));
}

/* NULL for no palette. */
static ColorMapObject *color_map_new(struct gif_palette palette) {
    if (palette.count == 0) {
        return NULL;
    }
    assert_in_range(palette.count, 1, MOST_COLORS);
    ColorMapObject *map = mem_check(GifMakeMapObject(1 << GifBitSize(palette.count), NULL));
    for (int i = 0; i < palette.count; i++) {
        map->Colors[i] = (GifColorType){palette.colors[i].r, palette.colors[i].g, palette.colors[i].b};
    }
    return map;
}

static void put_loop_forever(GifFileType *file) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t forever[] = {1, 0, 0};
    check(file, EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE));
    check(file, EGifPutExtensionBlock(file, sizeof application - 1, application));
    check(file, EGifPutExtensionBlock(file, sizeof forever, forever));
    check(file, EGifPutExtensionTrailer(file));
}

struct gif_maker *gif_maker_begin(struct buffer *out, int width, int height, struct gif_palette global) {
    struct gif_maker *maker = mem_alloc(1, sizeof *maker);
    int error = 0;
    maker->file = mem_check(EGifOpen(out, append, &error));
    EGifSetGifVersion(maker->file, true);
    ColorMapObject *map = color_map_new(global);
    check(maker->file, EGifPutScreenDesc(maker->file, width, height, 8, 0, map));
    GifFreeMapObject(map);
    put_loop_forever(maker->file);
    return maker;
}

static void put_control(GifFileType *file, const struct gif_frame *frame) {
    GraphicsControlBlock control = {
        .DisposalMode = (int)frame->disposal,
        .DelayTime = frame->centiseconds,
        .TransparentColor = frame->has_transparent ? frame->transparent : NO_TRANSPARENT_COLOR,
    };
    GifByteType block[4];
    int size = (int)EGifGCBToExtension(&control, block);
    check(file, EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, size, block));
}

static void put_rows(GifFileType *file, const uint8_t *indexes, struct rect rect, int first, int step) {
    for (int y = first; y < rect.height; y += step) {
        /* giflib masks the row in place. */
        uint8_t *row = mem_copy(indexes + (size_t)y * (size_t)rect.width, (size_t)rect.width);
        check(file, EGifPutLine(file, row, rect.width));
        free(row);
    }
}

void gif_maker_add(struct gif_maker *maker, const struct gif_frame *frame) {
    GifFileType *file = maker->file;
    struct rect rect = frame->rect;
    if (rect.width == 0 && rect.height == 0) {
        rect = (struct rect){0, 0, file->SWidth, file->SHeight};
    }
    put_control(file, frame);

    /* giflib leaks its copy of the last local palette when a frame has none. */
    GifFreeMapObject(file->Image.ColorMap);
    file->Image.ColorMap = NULL;
    ColorMapObject *map = color_map_new(frame->palette);
    check(file, EGifPutImageDesc(file, rect.x, rect.y, rect.width, rect.height, frame->interlaced, map));
    GifFreeMapObject(map);

    if (frame->interlaced) {
        put_rows(file, frame->indexes, rect, 0, 8);
        for (int step = 8; step > 1; step /= 2) {
            put_rows(file, frame->indexes, rect, step / 2, step);
        }
    } else {
        put_rows(file, frame->indexes, rect, 0, 1);
    }
}

/* Index 0 is kept for transparency. */
static uint8_t index_of(union pixel pixel, union pixel *colors, int *count) {
    if (pixel.a == 0) {
        return 0;
    }
    pixel.a = 255;
    for (int i = 1; i < *count; i++) {
        if (colors[i].word == pixel.word) {
            return (uint8_t)i;
        }
    }
    REQUIRE(*count < MOST_COLORS, "a GIF frame cannot hold this many colours");
    colors[*count] = pixel;
    return (uint8_t)(*count)++;
}

void gif_maker_add_image(struct gif_maker *maker, const struct image *image, int centiseconds) {
    union pixel colors[MOST_COLORS] = {0};
    int count = 1;
    uint8_t *indexes = mem_alloc((size_t)image->width, (size_t)image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            indexes[y * image->width + x] = index_of(image_row(image, y)[x], colors, &count);
        }
    }
    gif_maker_add(maker, &(struct gif_frame){.rect = image_bounds(image),
                                             .indexes = indexes,
                                             .palette = {colors, count},
                                             .centiseconds = centiseconds,
                                             .disposal = GIF_CLEAR,
                                             .has_transparent = true});
    free(indexes);
}

void gif_maker_end(struct gif_maker *maker) {
    int error = 0;
    REQUIRE(EGifCloseFile(maker->file, &error) == GIF_OK, "giflib cannot end this GIF: %s",
            GifErrorString(error));
    free(maker);
}
