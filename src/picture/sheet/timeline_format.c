#include "picture/sheet/timeline_format.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"

#include <libdeflate.h>
#include <stddef.h>
#include <string.h>

#define WORD_BITS 24
#define WORD_BYTES 3
#define MARK_BLUE 167
#define COVERED_MARK_ALPHA 254
#define SIGNATURE 0x3DE5 /* with the format above it */

/* The header lies in the last row. These are columns. */
enum { AT_SIGNATURE = 1, AT_SHAPE = 2, AT_ARRAYS = 8, AT_CHECKSUM = 24 };

static const struct field {
    size_t offset;
    int column, shift, bits;
} fields[] = {
#define FIELD(name, column, shift, bits)                                                                     \
    { offsetof(struct timeline_page, name), column, shift, bits }
#define ARRAY(i)                                                                                             \
    FIELD(arrays[i].address, AT_ARRAYS + (i), 0, 16), FIELD(arrays[i].bits, AT_ARRAYS + (i), 16, 8)
    FIELD(shape.box_width, AT_SHAPE, 8, 8),
    FIELD(shape.box_height, AT_SHAPE, 16, 8),
    FIELD(scale, 3, 0, 24),
    FIELD(frame_width, 4, 0, 24),
    FIELD(band_height, 5, 0, 24),
    FIELD(group_width, 6, 0, 16),
    FIELD(group_height, 6, 16, 8),
    FIELD(block_width, 7, 0, 16),
    FIELD(block_height, 7, 16, 8),
    ARRAY(ARRAY_GROUPS),
    ARRAY(ARRAY_BLOCKS),
    ARRAY(ARRAY_PIXELS),
    ARRAY(ARRAY_PALETTE),
    ARRAY(ARRAY_STARTS),
    ARRAY(ARRAY_STEPS),
    ARRAY(ARRAY_FRAMES),
    FIELD(loops, 15, 0, 24),
    FIELD(duration, 16, 0, 24),
    FIELD(steps, 17, 0, 24),
    FIELD(entries, 18, 0, 24),
    FIELD(band_top, 19, 0, 24),
    FIELD(frames, 20, 0, 24),
    FIELD(frame_height, 21, 0, 24),
    FIELD(number, 22, 0, 8),
    FIELD(page_count, 22, 8, 8),
    FIELD(shape.provider_height, 23, 0, 24),
};

static int *field_in(struct timeline_page *page, const struct field *field) {
    return (int *)((char *)page + field->offset);
}

static union pixel texel_of(uint32_t word) {
    return (union pixel){{(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), 0}};
}

static uint32_t word_of(union pixel texel) {
    return texel.r | (uint32_t)texel.g << 8 | (uint32_t)texel.b << 16;
}

static union pixel mark_of(const struct image *image) {
    return (union pixel){{(uint8_t)(image->width - 1), (uint8_t)(image->height - 1), MARK_BLUE, 0}};
}

static union pixel *header_of(const struct image *image) {
    return image_row(image, image->height - 1);
}

/* Data runs row by row: beside the box from its second row on, and then below it. */
static union pixel *data_texel(const struct image *image, const struct glyph_shape *shape, int address) {
    int beside = shape->width - shape->box_width, all_beside = beside * (shape->box_height - 1);
    if (address < all_beside)
        return image_row(image, 1 + address / beside) + shape->box_width + address % beside;
    return image_row(image, shape->box_height + (address - all_beside) / shape->width) +
           (address - all_beside) % shape->width;
}

/* Each frame, and 0 for none, has an anchor at that address. It leads the fragment stage to the header. */
static union pixel anchor_of(const struct image *image, const union pixel *texel) {
    int at = (int)(texel - image->pixels);
    return (union pixel){
        {(uint8_t)(at % image->stride), (uint8_t)(at / image->stride), (uint8_t)(image->height - 1), 0}};
}

/* Not for the shader: it lets `packgen verify` tell that an optimiser has changed the data. */
static uint32_t checksum_of(const struct image *image, const struct glyph_shape *shape) {
    uint32_t sum = 0;
    for (int y = 1; y < image->height; y++) {
        uint8_t bytes[LARGEST_GLYPH * WORD_BYTES], *next = bytes;
        const union pixel *row = image_row(image, y);
        int end = y < image->height - 1 ? image->width : AT_CHECKSUM;
        for (int x = y < shape->box_height ? shape->box_width : 0; x < end; x++, next += WORD_BYTES)
            memcpy(next, &row[x], WORD_BYTES);
        sum = libdeflate_crc32(sum, bytes, (size_t)(next - bytes));
    }
    return sum & 0xFFFFFF;
}

struct timeline_array timeline_array_of(int count, int limit, bool tight) {
    int bits = 1;
    while (bits < WORD_BITS && 1 << bits < limit)
        bits++;
    return (struct timeline_array){.count = count, !count ? 0 : tight ? bits : divide_up(bits, 8) * 8};
}

static int words_in(const struct timeline_array *array) {
    return (int)(((int64_t)array->count * array->bits + WORD_BITS - 1) / WORD_BITS);
}

int timeline_words(const struct timeline_page *page) {
    int words = page->frames + 1;
    for (int i = 0; i < ARRAY_COUNT; i++)
        words += words_in(&page->arrays[i]);
    return words;
}

/* Items follow each other with no gaps, from the lowest bit of each word. */
static void write_array(const struct image *image, const struct glyph_shape *shape,
                        const struct timeline_array *array) {
    uint64_t waiting = 0;
    int bits = 0, address = array->address;
    for (int i = 0; array->bits && i < array->count; i++) {
        waiting |= (uint64_t)array->items[i] << bits;
        for (bits += array->bits; bits >= WORD_BITS; bits -= WORD_BITS, waiting >>= WORD_BITS)
            *data_texel(image, shape, address++) = texel_of((uint32_t)waiting);
    }
    if (bits)
        *data_texel(image, shape, address) = texel_of((uint32_t)waiting);
}

static void write_header(const struct image *image, struct timeline_page *page) {
    uint32_t words[AT_CHECKSUM] = {
        [AT_SIGNATURE] = TIMELINE_FORMAT << 16 | SIGNATURE, [AT_SHAPE] = (uint32_t)image->width - 1};
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++)
        words[field->column] |= (uint32_t)*field_in(page, field) << field->shift;
    union pixel *header = header_of(image);
    for (int column = AT_SIGNATURE; column < AT_CHECKSUM; column++)
        header[column] = texel_of(words[column]);
    header[0] = header[image->width - 1] = mark_of(image);
    header[AT_CHECKSUM] = texel_of(checksum_of(image, &page->shape));
}

/* The client measures a glyph to its last column that has any alpha, and the shader ignores the alpha of
 * data. */
static void ink_column(const struct image *image, int column) {
    union pixel *texel = image_row(image, 1) + column;
    texel->a = texel->a ? texel->a : 1;
}

/* A mark would make a hole in the still, so a corner that shows only gets an alpha that the shader knows. */
static void mark_first_row(const struct image *image, const struct glyph_shape *shape) {
    for (int x = shape->box_width; x < image->width; x++)
        image->pixels[x] = mark_of(image);
    if (image->pixels->a >= 128)
        image->pixels->a = COVERED_MARK_ALPHA;
    else
        image->pixels[0] = mark_of(image);
}

struct image timeline_write(struct timeline_page *page, const struct image *still) {
    const struct glyph_shape *shape = &page->shape;
    struct image image = image_new(shape->width, shape->height);
    int address = 0;
    for (; address <= page->frames; address++) {
        union pixel *anchor = data_texel(&image, shape, address);
        *anchor = anchor_of(&image, anchor);
    }
    for (struct timeline_array *array = page->arrays; array < page->arrays + ARRAY_COUNT; array++) {
        array->address = address;
        write_array(&image, shape, array);
        address += words_in(array);
    }
    if (still) {
        image_paste(&image, 0, 0, still);
        ink_column(&image, still->width - 1);
    }
    mark_first_row(&image, shape);
    write_header(&image, page);
    return image;
}

int timeline_set_advance(const struct image *image, int provider_height, int advance) {
    int inked = 0;
    while (inked < image->width && glyph_advance(inked, image->height, provider_height) < advance)
        inked++;
    if (inked)
        ink_column(image, inked - 1);
    return glyph_advance(inked, image->height, provider_height);
}

static bool can_be_page(const struct image *image) {
    return image->width >= TIMELINE_LEAST_WIDTH && image->height >= 3;
}

static int count_marks(const struct image *image) {
    uint32_t mark = mark_of(image).word;
    const union pixel *header = header_of(image);
    return (image->pixels[0].word == mark || image->pixels[0].a == COVERED_MARK_ALPHA) +
           (image->pixels[image->width - 1].word == mark) + (header[0].word == mark) +
           (header[image->width - 1].word == mark);
}

bool timeline_is_marked(const struct image *image) {
    return can_be_page(image) &&
           (count_marks(image) >= 2 || (word_of(header_of(image)[AT_SIGNATURE]) & 0xFFFF) == SIGNATURE);
}

/* Reading */

struct reading {
    const struct image *image;
    struct timeline_page *page;
};

static uint32_t read_item(const struct reading *reading, const struct timeline_array *array, int index) {
    if (!array->bits)
        return (uint32_t)index;
    int address = array->address + index * array->bits / WORD_BITS, skipped = index * array->bits % WORD_BITS;
    uint64_t bits = word_of(*data_texel(reading->image, &reading->page->shape, address));
    if (skipped + array->bits > WORD_BITS)
        bits |= (uint64_t)word_of(*data_texel(reading->image, &reading->page->shape, address + 1))
                << WORD_BITS;
    return (uint32_t)(bits >> skipped & ((UINT64_C(1) << array->bits) - 1));
}

/* Given how many items the array must have, returns one more than the highest; or -1 if they do not all lie
 * in the page. */
static int64_t follow_array(const struct reading *reading, int which, int64_t count) {
    struct timeline_array *array = &reading->page->arrays[which];
    if (count < 0 || count > INT32_MAX || (array->bits > WORD_BITS && array->bits != COLOR_BITS))
        return -1;
    array->count = (int)count;
    if (!array->bits)
        return count;
    if (count * array->bits > (int64_t)(glyph_shape_room(&reading->page->shape) - array->address) * WORD_BITS)
        return -1;
    int64_t limit = 0;
    for (int i = 0; i < array->count; i++) {
        int64_t item = read_item(reading, array, i);
        limit = item >= limit ? item + 1 : limit;
    }
    return limit;
}

static int64_t times(int64_t count, int width, int height) {
    return count < 0 || count > INT32_MAX ? -1 : count * width * height;
}

static bool has_whole_pictures(const struct reading *reading) {
    const struct timeline_page *page = reading->page;
    int across = divide_up(divide_up(page->frame_width, page->block_width), page->group_width);
    int down = divide_up(divide_up(page->band_height, page->block_height), page->group_height);
    int64_t groups = follow_array(reading, ARRAY_GROUPS, times(page->frames, across, down));
    int64_t blocks =
        follow_array(reading, ARRAY_BLOCKS, times(groups, page->group_width, page->group_height));
    int64_t colors =
        follow_array(reading, ARRAY_PIXELS, times(blocks, page->block_width, page->block_height));
    return colors > 0 &&
           (!page->arrays[ARRAY_PALETTE].bits || follow_array(reading, ARRAY_PALETTE, colors) >= 0);
}

static bool has_whole_entries(const struct reading *reading) {
    const struct timeline_page *page = reading->page;
    const int limits[] = {
        [ARRAY_STARTS] = page->duration, [ARRAY_STEPS] = page->steps, [ARRAY_FRAMES] = page->frames + 1};
    for (int which = ARRAY_STARTS; which <= ARRAY_FRAMES; which++) {
        int64_t limit = follow_array(reading, which, page->entries);
        if (limit < 1 || limit > limits[which])
            return false;
    }
    for (int address = 0; address <= page->frames; address++) {
        const union pixel *anchor = data_texel(reading->image, &page->shape, address);
        if (word_of(*anchor) != word_of(anchor_of(reading->image, anchor)))
            return false;
    }
    return true;
}

static bool is_sound(const struct timeline_page *page) {
    const struct glyph_shape *shape = &page->shape;
    const int sizes[] = {page->frame_width,  page->frame_height, page->band_height,  page->block_width,
                         page->block_height, page->group_width,  page->group_height, page->frames,
                         page->entries,      shape->box_width,   shape->box_height};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] < 1 || sizes[i] > UINT16_MAX)
            return false;
    return page->scale && page->loops && page->number < page->page_count &&
           page->band_top + page->band_height <= page->frame_height && shape->box_width < shape->width &&
           shape->box_height < shape->height && page->frames < glyph_shape_room(shape);
}

enum timeline_damage timeline_read(const struct image *image, struct timeline_page *page) {
    *page = (struct timeline_page){.shape = {.width = image->width, .height = image->height}};
    if (!can_be_page(image) || max_int(image->width, image->height) > LARGEST_GLYPH || count_marks(image) < 4)
        return DAMAGE_CORNERS;
    const union pixel *header = header_of(image);
    uint32_t signature = word_of(header[AT_SIGNATURE]);
    if (signature != (TIMELINE_FORMAT << 16 | SIGNATURE))
        return (signature & 0xFFFF) == SIGNATURE && signature >> 16 > TIMELINE_FORMAT ? DAMAGE_NEWER_FORMAT
                                                                                      : DAMAGE_DATA;
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++)
        *field_in(page, field) =
            (int)(word_of(header[field->column]) >> field->shift & ((1U << field->bits) - 1));
    struct reading reading = {image, page};
    bool whole = header[AT_SHAPE].r == image->width - 1 && is_sound(page) && has_whole_entries(&reading) &&
                 has_whole_pictures(&reading) &&
                 word_of(header[AT_CHECKSUM]) == checksum_of(image, &page->shape);
    return whole ? DAMAGE_NONE : DAMAGE_DATA;
}
