#include "pack/output/bedrock_font.h"

#include "base/util/numbers.h"
#include "picture/codec/png_encode.h"

#define CELLS_ACROSS 16
#define PAGE_SIZE (CELLS_ACROSS * CELLS_ACROSS)
#define SMALLEST_CELL 16
#define LARGEST_CELL 256 /* its page takes 64 MiB of a phone's memory; twice the side, 256 MiB */
#define BASELINE 3       /* below the middle of a cell */

/* The least side of a cell that holds it. */
static int side_for(struct bedrock_box box) {
    return max_int(box.width, 2 * max_int(box.ascent - BASELINE, box.height - box.ascent + BASELINE));
}

struct bedrock_box bedrock_box_fit(struct bedrock_box box) {
    struct bedrock_box fitted = box;
    for (int side = side_for(box), room = LARGEST_CELL; side_for(fitted) > LARGEST_CELL; room--)
        fitted = (struct bedrock_box){max_int(box.width * room / side, 1),
                                      max_int(box.height * room / side, 1), box.ascent * room / side};
    return fitted;
}

struct bedrock_glyph *bedrock_font_glyph(struct bedrock_font *font, uint32_t character) {
    bool exists = character >= BEDROCK_FIRST_CHARACTER && character <= BEDROCK_LAST_CHARACTER;
    return exists ? &font->glyphs[character - BEDROCK_FIRST_CHARACTER] : NULL;
}

/* Alpha 1 counts as ink, and cannot be seen. */
static void keep_column(union pixel *texel) {
    texel->a = texel->a ? texel->a : 1;
}

/* A cell with no ink at all would move the pen twice as far as one with a single column. */
static void draw(const struct image *cell, const struct bedrock_glyph *glyph) {
    int top = cell->height / 2 + BASELINE - glyph->ascent;
    if (glyph->picture.pixels) {
        image_paste(cell, 0, top, &glyph->picture);
        keep_column(image_row(cell, top) + glyph->picture.width - 1);
    }
    keep_column(image_row(cell, top));
}

/* 0 if no glyph is used. */
static int cell_side(const struct bedrock_glyph *glyphs) {
    int side = 0;
    for (const struct bedrock_glyph *glyph = glyphs; glyph < glyphs + PAGE_SIZE; glyph++) {
        int needed =
            side_for((struct bedrock_box){glyph->picture.width, glyph->picture.height, glyph->ascent});
        while (glyph->used && side < needed)
            side = max_int(2 * side, SMALLEST_CELL);
    }
    return side;
}

void bedrock_font_write(struct fileset *files, const struct bedrock_font *font) {
    for (unsigned first = 0; first < COUNT_OF(font->glyphs); first += PAGE_SIZE) {
        const struct bedrock_glyph *glyphs = font->glyphs + first;
        int side = cell_side(glyphs);
        if (!side)
            continue;
        struct image page = image_new(CELLS_ACROSS * side, CELLS_ACROSS * side);
        for (int i = 0; i < PAGE_SIZE; i++) {
            struct image cell = image_view(
                &page, (struct rect){i % CELLS_ACROSS * side, i / CELLS_ACROSS * side, side, side});
            if (glyphs[i].used)
                draw(&cell, &glyphs[i]);
        }
        struct buffer png = {0};
        png_encode(&page, &png);
        fileset_put(files, fileset_own(files, &png), "font/glyph_%02X.png",
                    (BEDROCK_FIRST_CHARACTER + first) / PAGE_SIZE);
        image_free(&page);
    }
}
