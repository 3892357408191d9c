#include "picture/sheet/still.h"

#include "base/util/numbers.h"
#include "picture/clip/resample.h"
#include "picture/codec/png_encode.h"

/* The frame's height if some width gives the page's advance with it; else the page's size, which must. */
static struct rect size_for(const struct sheet_glyph *page, int frame_height, int glyph_height) {
    int advance = glyph_advance(page->width, page->height, glyph_height);
    int natural = scale_rounded(frame_height, page->width, page->height);
    const int widths[] = {natural, natural - 1, natural + 1};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        if (widths[i] >= 1 && widths[i] <= page->width &&
            glyph_advance(widths[i], frame_height, glyph_height) == advance)
            return (struct rect){0, 0, widths[i], frame_height};
    return (struct rect){0, 0, page->width, page->height};
}

/* The client measures a glyph to its last column that has any alpha. */
static void encode_with_full_advance(const struct image *image, struct buffer *out) {
    bool inked = false;
    for (int y = 0; y < image->height; y++)
        inked = inked || image_row(image, y)[image->width - 1].a;
    if (!inked)
        image_row(image, 0)[image->width - 1].a = 1;
    png_encode(image, out);
}

void still_make(struct sheet_glyph *pages, int count, const struct image *first_frame, int glyph_height) {
    struct rect size = size_for(pages, first_frame->height, glyph_height);
    struct resampler *resampler = resampler_new(image_bounds(first_frame), size.width, size.height, NULL);
    const struct image *still = resampler_run(resampler, &(struct frame){.image = *first_frame});
    encode_with_full_advance(still, &pages[0].still);
    if (count > 1) {
        image_clear(still, size);
        encode_with_full_advance(still, &pages[1].still);
    }
    for (int page = 2; page < count; page++)
        buffer_add(&pages[page].still, pages[1].still.data, pages[1].still.size);
    resampler_free(resampler);
}
