#include "picture/clip/spacing.h"

#include "base/util/memory.h"

#define MIXED (-1)
#define MOST_GUESSED 32

struct axis spacing_divide(int length, int size, int count, struct spacing spacing) {
    /* With a gap added after the last cell, every cell takes the same room. */
    int64_t room = (int64_t)length - 2 * (int64_t)spacing.margin + spacing.gap;
    int64_t pitch = size ? (int64_t)size + spacing.gap : room / count;
    if (pitch <= spacing.gap || pitch > room)
        return (struct axis){size, count * !size, 0};
    count = size ? (int)(room / pitch) : count;
    return (struct axis){(int)(pitch - spacing.gap), count, (int)(room - count * pitch)};
}

static int64_t color_of(union pixel pixel) {
    return pixel.a ? pixel.word : 0;
}

static void find_plain_lines(const struct image *sheet, struct plain_lines *lines) {
    int64_t *columns = lines->colors[0] = mem_alloc((size_t)sheet->width, sizeof *columns);
    int64_t *rows = lines->colors[1] = mem_alloc((size_t)sheet->height, sizeof *rows);
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            int64_t color = color_of(image_row(sheet, y)[x]);
            columns[x] = y == 0 || columns[x] == color ? color : MIXED;
            rows[y] = x == 0 || rows[y] == color ? color : MIXED;
        }
    }
}

/* `blank` is the colour of the gaps and margins; MIXED until one is met. */
static bool are_blank(const int64_t *colors, int from, int count, int64_t *blank) {
    for (int i = from; i < from + count; i++) {
        if (colors[i] == MIXED || (*blank != MIXED && colors[i] != *blank))
            return false;
        *blank = colors[i];
    }
    return true;
}

static bool axis_fits(const int64_t *colors, int length, struct axis axis, struct spacing spacing,
                      int64_t *blank) {
    if (!axis.size || !axis.count || axis.unused || !are_blank(colors, 0, spacing.margin, blank) ||
        !are_blank(colors, length - spacing.margin, spacing.margin, blank))
        return false;
    /* What looks like a gap as wide as a cell is more likely an empty frame. */
    if (axis.count > 1 && spacing.gap >= axis.size)
        return false;
    for (int i = 0; axis.count > 1 && i < axis.count; i++) {
        int first = spacing.margin + i * (axis.size + spacing.gap), end = first + axis.size;
        if ((i + 1 < axis.count && !are_blank(colors, end, spacing.gap, blank)) ||
            (*blank != MIXED && (colors[first] == *blank || colors[end - 1] == *blank)))
            return false;
    }
    return true;
}

static bool fits(const struct image *sheet, const struct plain_lines *lines, const struct axis wanted[2],
                 struct spacing spacing) {
    int64_t blank = MIXED;
    bool several = false;
    for (int i = 0; i < 2; i++) {
        int length = i ? sheet->height : sheet->width;
        struct axis axis = spacing_divide(length, wanted[i].size, wanted[i].count, spacing);
        if (!axis_fits(lines->colors[i], length, axis, spacing, &blank))
            return false;
        several = several || axis.count > 1;
    }
    return several;
}

bool spacing_guess(const struct image *sheet, struct plain_lines *lines, const struct axis wanted[2],
                   struct spacing *found) {
    if (!lines->colors[0])
        find_plain_lines(sheet, lines);
    for (found->margin = 0; found->margin <= MOST_GUESSED; found->margin++)
        for (found->gap = 0; found->gap <= MOST_GUESSED; found->gap++)
            /* A gap of two margins is only padding in each cell, and moves no frame. */
            if (found->gap != 2 * found->margin && fits(sheet, lines, wanted, *found))
                return true;
    return false;
}

void plain_lines_free(struct plain_lines *lines) {
    free(lines->colors[0]);
    free(lines->colors[1]);
}
