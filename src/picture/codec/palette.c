#include "picture/codec/palette.h"

#include <string.h>

static unsigned slot_for(const struct palette *palette, union pixel color) {
    unsigned slot = (color.word * 2654435761u >> 22) % PALETTE_SLOTS;
    while (palette->slots[slot] && palette->colors[palette->slots[slot] - 1].word != color.word)
        slot = (slot + 1) % PALETTE_SLOTS;
    return slot;
}

static void add(struct palette *palette, union pixel color) {
    unsigned slot = slot_for(palette, color);
    palette->colors[palette->count++] = color;
    palette->slots[slot] = (uint16_t)palette->count;
}

/* PNG stores alpha only up to the last colour that needs it. */
static void put_translucent_first(struct palette *palette) {
    struct palette unsorted = *palette;
    memset(palette, 0, sizeof *palette);
    for (int opaque = 0; opaque <= 1; opaque++) {
        palette->translucent = palette->count;
        for (int i = 0; i < unsorted.count; i++)
            if ((unsorted.colors[i].a == 255) == opaque)
                add(palette, unsorted.colors[i]);
    }
}

bool palette_collect(struct palette *palette, const struct image *image, int most) {
    memset(palette, 0, sizeof *palette);
    for (int y = 0; y < image->height; y++) {
        const union pixel *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            if ((x > 0 && row[x].word == row[x - 1].word) || palette->slots[slot_for(palette, row[x])])
                continue;
            if (palette->count == most)
                return false;
            add(palette, row[x]);
        }
    }
    put_translucent_first(palette);
    return true;
}

void palette_apply(const struct palette *palette, const union pixel *pixels, int count, uint8_t *indexes) {
    for (int i = 0; i < count; i++)
        indexes[i] = (uint8_t)(palette->slots[slot_for(palette, pixels[i])] - 1);
}
