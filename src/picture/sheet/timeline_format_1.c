#include "picture/sheet/timeline_format_1.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"

#include <stddef.h>

#define CORNER_RUN 5
#define CHECKSUM_AT 36
#define CHECKSUM_DIGITS 4
#define TABLE_START 40

/* From this moment and step on, the page shows `cell`, counted from 1, or nothing for 0. */
struct entry {
    int start, step, cell;
};

static const union pixel corner_mark = {{167, 61, 229, 19}};

/* The header's numbers in order. Those that are never 0 are stored less one. */
static const struct {
    size_t offset;
    int digits, least;
} fields[] = {
#define FIELD(name, digits, least)                                                                           \
    { offsetof(struct format_1_page, name), digits, least }
    FIELD(format, 1, 0),      FIELD(time_digits, 1, 0),  FIELD(step_digits, 1, 0), FIELD(cell_digits, 1, 0),
    FIELD(frame_width, 2, 1), FIELD(frame_height, 2, 1), FIELD(columns, 2, 1),     FIELD(data_rows, 2, 0),
    FIELD(loops, 6, 0),       FIELD(duration, 6, 0),     FIELD(steps, 4, 0),       FIELD(entry_count, 4, 0),
    FIELD(page, 2, 0),        FIELD(page_count, 2, 0),
};

static union pixel digit_color(int digit) {
    return (union pixel){{(uint8_t)(digit * 17), 90, 195, 11}};
}

/* -1 for any other colour. */
static int digit_of(union pixel color) {
    return color.word == digit_color(color.r / 17).word ? color.r / 17 : -1;
}

static union pixel *data_texel(const struct image *page, int index) {
    int at = index + CORNER_RUN;
    at += at >= page->width - CORNER_RUN ? CORNER_RUN : 0;
    return image_row(page, at / page->width) + at % page->width;
}

static union pixel *corner_texel(const struct image *page, int corner, int inward) {
    return image_row(page, corner / 2 ? page->height - 1 : 0) +
           (corner % 2 ? page->width - 1 - inward : inward);
}

static union pixel corner_color(const struct image *page, int inward) {
    int size = (page->width - 1) << 8 | (page->height - 1);
    return inward ? digit_color(size >> 4 * (CORNER_RUN - 1 - inward) & 15) : corner_mark;
}

static int data_length(const struct format_1_page *header) {
    return TABLE_START +
           header->entry_count * (header->time_digits + header->step_digits + header->cell_digits);
}

/* Negative if a texel is no digit. */
static int take_number(const struct image *page, int *index, int digits) {
    int value = 0;
    while (digits-- > 0) {
        int digit = digit_of(*data_texel(page, (*index)++));
        value = value < 0 || digit < 0 ? -2 : value * 16 + digit;
    }
    return value;
}

/* Not for the shader: it lets `packgen verify` tell that an optimiser has turned one digit into another. */
static int checksum_of(const struct image *page, int length) {
    int sum = 0;
    for (int index = 0; index < length; index++)
        if (index < CHECKSUM_AT || index >= TABLE_START)
            sum = (sum * 31 + digit_of(*data_texel(page, index)) + 1) % 65521;
    return sum;
}

static int data_rows_of(const struct format_1_page *header, int page_width) {
    return divide_up(data_length(header) + 2 * CORNER_RUN, page_width);
}

bool format_1_is_marked(const struct image *page) {
    for (int corner = 0; corner < 4; corner++)
        if (corner_texel(page, corner, 0)->word == corner_mark.word)
            return true;
    return false;
}

static bool has_whole_corners(const struct image *page) {
    const struct format_1_page no_entries = {0};
    if (page->width < 2 * CORNER_RUN || page->width > LARGEST_GLYPH || page->height > LARGEST_GLYPH ||
        page->height <= data_rows_of(&no_entries, page->width))
        return false;
    for (int i = 0; i < 4 * CORNER_RUN; i++)
        if (corner_texel(page, i / CORNER_RUN, i % CORNER_RUN)->word !=
            corner_color(page, i % CORNER_RUN).word)
            return false;
    return true;
}

static bool is_sound(const struct format_1_page *header, const struct image *page) {
    const int digits[] = {header->time_digits, header->step_digits, header->cell_digits};
    for (size_t i = 0; i < COUNT_OF(digits); i++)
        if (digits[i] < 1 || digits[i] > 6)
            return false;
    return header->loops && header->duration && header->steps && header->entry_count &&
           header->page < header->page_count && data_rows_of(header, page->width) <= header->data_rows &&
           header->data_rows < page->height && header->columns * header->frame_width <= page->width;
}

static bool read_entries(const struct image *page, struct format_1_page *header) {
    int capacity = (page->height - 1 - header->data_rows) / header->frame_height * header->columns;
    struct entry last = {0};
    for (int i = 0, index = TABLE_START; i < header->entry_count; i++) {
        struct entry entry;
        entry.start = take_number(page, &index, header->time_digits);
        entry.step = take_number(page, &index, header->step_digits);
        entry.cell = take_number(page, &index, header->cell_digits);
        if (entry.start < last.start || entry.step < last.step || entry.cell < 0 || entry.cell > capacity)
            return false;
        header->frames = max_int(header->frames, entry.cell);
        last = entry;
    }
    return true;
}

enum timeline_damage format_1_read(const struct image *page, struct format_1_page *header) {
    *header = (struct format_1_page){0};
    if (!has_whole_corners(page))
        return DAMAGE_CORNERS;
    int index = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        int value = take_number(page, &index, fields[i].digits);
        if (value < 0)
            return DAMAGE_DATA;
        *(int *)((char *)header + fields[i].offset) = value + fields[i].least;
        if (header->format != 1)
            return DAMAGE_NEWER_FORMAT;
    }
    int checksum = take_number(page, &index, CHECKSUM_DIGITS);
    bool whole = is_sound(header, page) && checksum == checksum_of(page, data_length(header)) &&
                 read_entries(page, header);
    return whole ? DAMAGE_NONE : DAMAGE_DATA;
}
