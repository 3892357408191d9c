/* The letters stand side by side, are scaled to fit a line of chat, and are filled by counting samples.
 *
 * FreeType's own rasteriser is not used. It cuts curves differently on different processors and in different
 * versions, and it needs longjmp, which WebAssembly lacks. The sums here give the same bytes everywhere. */
#include "base/util/numbers.h"
#include "picture/clip/lettering.h"
#include "picture/codec/typeface.h"

#include <math.h>

#define SAMPLES 8 /* along each side of a texel */
#define USUAL_UNIT 4
#define FINEST_UNIT 16
#define EM_UNITS 7.25    /* makes capitals about as high as packgen's own, and Chinese letters 7 high */
#define CAPITAL_EMS 0.68 /* the least height that is centred, so that small letters stay on the line */
#define TALLEST_UNITS 7
#define PLATE_MARGIN 1.75
#define MOST_STEPS_OF_PIXELS 24 /* to the em, in a typeface that is drawn as pixels */

/* All the letters, in the font's units. */
struct line {
    struct edge *edges;
    size_t count;
    double starts[MOST_LETTERS];
    double left, right, bottom, top;
    uint64_t step; /* the size of its pixels, if it is made of them; else 1 */
};

/* Where a point of the line lands, in texels from the top left. */
struct placement {
    double scale, left, baseline;
};

static void add_letter(struct line *line, const struct letter_shape *shape, double pen) {
    line->step = common_divisor((uint64_t)abs(shape->advance), line->step);
    for (size_t i = 0; i < shape->count; i++) {
        struct edge edge = shape->edges[i];
        bool is_upright = edge.from.x == edge.to.x || edge.from.y == edge.to.y;
        line->step =
            common_divisor(is_upright ? (uint64_t)fabs(edge.to.x - shape->edges[0].to.x) : 1, line->step);
        line->step = common_divisor((uint64_t)fabs(edge.to.y - shape->edges[0].to.y), line->step);
        edge.from.x += pen;
        edge.to.x += pen;
        APPEND(line->edges, line->count, edge);
        line->left = fmin(line->left, edge.to.x);
        line->right = fmax(line->right, edge.to.x);
        line->bottom = fmin(line->bottom, edge.to.y);
        line->top = fmax(line->top, edge.to.y);
    }
}

/* Returns the first letter that the typeface lacks, or 0. Only a space may have no outline. */
static uint32_t set_line(struct line *line, struct typeface *typeface,
                         const struct lettering_request *request) {
    double pen = 0;
    for (int i = 0; i < request->count; i++) {
        struct letter_shape shape;
        bool is_space = request->letters[i] == ' ';
        if (!typeface_letter(typeface, request->letters[i], &shape) && is_space)
            shape.advance = typeface_em(typeface) / 4;
        if (!shape.count && !is_space)
            return request->letters[i];
        line->starts[i] = pen;
        if (is_space) {
            line->left = fmin(line->left, pen);
            line->right = fmax(line->right, pen + shape.advance);
        } else {
            add_letter(line, &shape, pen);
        }
        pen += shape.advance;
        free(shape.edges);
    }
    return 0;
}

/* Sets the lettering's size for its unit. A typeface of pixels gets whole texels for each, to stay sharp. */
static struct placement place(struct lettering *lettering, const struct line *line, int em, bool has_plate) {
    int unit = lettering->unit;
    double step = (double)line->step;
    bool is_pixels = step * MOST_STEPS_OF_PIXELS >= em && step * 4 < em;
    double top = is_pixels ? line->top : fmax(line->top, CAPITAL_EMS * em), height = top - line->bottom;
    double largest = TALLEST_UNITS * unit / fmax(height, 1), scale = fmin(EM_UNITS * unit / em, largest);
    double texels_of_a_step = floor(fmin(TALLEST_UNITS * unit * step / fmax(height, CAPITAL_EMS * em), unit));
    if (is_pixels && texels_of_a_step >= 1)
        scale = texels_of_a_step / step;
    lettering->shadow = max_int(unit / 2, 1);
    double margin = has_plate ? round(PLATE_MARGIN * unit) : 0;
    double width = ceil((line->right - line->left) * scale) + (has_plate ? 2 * margin : lettering->shadow);
    lettering->width = (int)fmin(width, WIDEST_TAG + 1);
    lettering->height =
        (height * scale <= (TALLEST_UNITS - 1) * unit ? TALLEST_UNITS : TALLEST_UNITS + 1) * unit;
    return (struct placement){scale, margin - line->left * scale,
                              round((lettering->height - height * scale) / 2 + top * scale)};
}

/* Notes where the edge crosses each row of samples: the winding number changes there. */
static void cross(int *changes, int columns, int rows, struct point from, struct point to) {
    int first = (int)ceil(fmin(from.y, to.y) - 0.5), end = (int)ceil(fmax(from.y, to.y) - 0.5);
    for (int row = max_int(first, 0); row < min_int(end, rows); row++) {
        double x = from.x + (to.x - from.x) * (row + 0.5 - from.y) / (to.y - from.y);
        changes[row * (columns + 1) + clamp_int((int)ceil(x - 0.5), 0, columns)] += to.y > from.y ? 1 : -1;
    }
}

static struct point sample_at(struct placement placement, struct point point) {
    return (struct point){(placement.left + point.x * placement.scale) * SAMPLES,
                          (placement.baseline - point.y * placement.scale) * SAMPLES};
}

static void fill(struct lettering *lettering, const struct line *line, struct placement placement) {
    int columns = lettering->width * SAMPLES, rows = lettering->height * SAMPLES;
    size_t texels = (size_t)lettering->width * (size_t)lettering->height;
    int *changes = mem_alloc((size_t)(columns + 1) * (size_t)rows, sizeof *changes);
    for (size_t i = 0; i < line->count; i++)
        cross(changes, columns, rows, sample_at(placement, line->edges[i].from),
              sample_at(placement, line->edges[i].to));
    uint8_t *cover = lettering->cover = mem_alloc(texels, 1);
    for (int row = 0; row < rows; row++) {
        for (int column = 0, winding = 0; column < columns; column++) {
            winding += changes[row * (columns + 1) + column];
            cover[row / SAMPLES * lettering->width + column / SAMPLES] += winding != 0;
        }
    }
    for (size_t i = 0; i < texels; i++)
        cover[i] = (uint8_t)scale_rounded(cover[i], 255, (int64_t)SAMPLES * SAMPLES);
    free(changes);
}

static enum lettering_result draw(struct lettering *lettering, const struct line *line, int em,
                                  const struct lettering_request *request) {
    int finest = clamp_int(USUAL_UNIT * request->height / TALLEST_UNITS, USUAL_UNIT, FINEST_UNIT);
    for (lettering->unit = finest; lettering->unit > 1; lettering->unit--) {
        struct placement placement = place(lettering, line, em, request->has_plate);
        if (lettering->width > WIDEST_TAG)
            continue;
        for (int i = 0; i < request->count; i++)
            lettering->starts[i] =
                (int)fmin(fmax(placement.left + line->starts[i] * placement.scale, 0), WIDEST_TAG);
        fill(lettering, line, placement);
        return LETTERING_DONE;
    }
    return LETTERING_TOO_WIDE;
}

enum lettering_result lettering_from_typeface(struct lettering *lettering,
                                              const struct lettering_request *request, struct bytes file) {
    struct typeface *typeface = typeface_open(file);
    struct line line = {.left = INFINITY, .right = -INFINITY};
    enum lettering_result result = LETTERING_NO_TYPEFACE;
    *lettering = (struct lettering){0};
    if (typeface && typeface_em(typeface)) {
        lettering->lacking = set_line(&line, typeface, request);
        result = lettering->lacking ? LETTERING_LACKS_LETTER
                                    : draw(lettering, &line, typeface_em(typeface), request);
    }
    free(line.edges);
    typeface_close(typeface);
    return result;
}
