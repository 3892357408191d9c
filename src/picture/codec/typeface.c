#include "picture/codec/typeface.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

#define LAST_CHARACTER 0x10FFFF
#define EDGES_OF_A_CURVE 8
#define MOST_POINTS 4096 /* of one letter; the most intricate Chinese ones have a few hundred */
#define BOLD_WEIGHT (600L << 16)

struct typeface {
    FT_Library library;
    FT_Face face;
};

/* Some builds of FreeType read more formats, such as WOFF, and the others must give the same result. */
static bool is_truetype_or_opentype(struct bytes file) {
    return (file.size >= 4 && read_big_endian(file.data, 4) == 0x10000) || bytes_have(file, 0, "true") ||
           bytes_have(file, 0, "OTTO") || bytes_have(file, 0, "ttcf");
}

/* A variable font often starts at its thinnest, which cannot be read at the size of a line of chat. */
static void choose_weight(const struct typeface *self) {
    FT_MM_Var *axes = NULL;
    if (!FT_HAS_MULTIPLE_MASTERS(self->face) || FT_Get_MM_Var(self->face, &axes))
        return;
    FT_Fixed *values = mem_alloc(axes->num_axis, sizeof *values);
    for (FT_UInt i = 0; i < axes->num_axis; i++) {
        const FT_Var_Axis *axis = &axes->axis[i];
        values[i] = axis->def;
        if (axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't') && axis->def < BOLD_WEIGHT)
            values[i] = axis->maximum < BOLD_WEIGHT ? axis->maximum : BOLD_WEIGHT;
    }
    FT_Set_Var_Design_Coordinates(self->face, axes->num_axis, values);
    free(values);
    FT_Done_MM_Var(self->library, axes);
}

struct typeface *typeface_open(struct bytes file) {
    if (!is_truetype_or_opentype(file))
        return NULL;
    struct typeface *self = mem_alloc(1, sizeof *self);
    if (FT_Init_FreeType(&self->library))
        mem_exhausted();
    if (FT_New_Memory_Face(self->library, file.data, (FT_Long)file.size, 0, &self->face)) {
        typeface_close(self);
        return NULL;
    }
    choose_weight(self);
    return self;
}

int typeface_em(const struct typeface *typeface) {
    return FT_IS_SCALABLE(typeface->face) && !FT_IS_TRICKY(typeface->face) ? typeface->face->units_per_EM : 0;
}

void typeface_visit_characters(const struct typeface *typeface,
                               void (*visit)(void *context, uint32_t character), void *context) {
    FT_UInt glyph = 0;
    for (FT_ULong character = FT_Get_First_Char(typeface->face, &glyph); glyph && character <= LAST_CHARACTER;
         character = FT_Get_Next_Char(typeface->face, character, &glyph))
        visit(context, (uint32_t)character);
}

struct pen {
    struct letter_shape *shape;
    struct point at;
};

static struct point point_of(const FT_Vector *vector) {
    return (struct point){(double)vector->x, (double)vector->y};
}

/* De Casteljau's rule, for a curve of up to four points that starts at the pen. Two make a line. */
static int add_curve(struct pen *pen, const struct point *points, int count) {
    int steps = count > 2 ? EDGES_OF_A_CURVE : 1;
    for (int step = 1; step <= steps; step++) {
        struct point left[4] = {0};
        double t = (double)step / steps;
        for (int i = 0; i < count; i++)
            left[i] = points[i];
        for (int last = count - 1; last > 0; last--)
            for (int i = 0; i < last; i++)
                left[i] = (struct point){left[i].x * (1 - t) + left[i + 1].x * t,
                                         left[i].y * (1 - t) + left[i + 1].y * t};
        APPEND(pen->shape->edges, pen->shape->count, (struct edge){pen->at, left[0]});
        pen->at = left[0];
    }
    return 0;
}

static int move_to(const FT_Vector *to, void *context) {
    ((struct pen *)context)->at = point_of(to);
    return 0;
}

static int line_to(const FT_Vector *to, void *context) {
    struct pen *pen = context;
    return add_curve(pen, (struct point[]){pen->at, point_of(to)}, 2);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *context) {
    struct pen *pen = context;
    return add_curve(pen, (struct point[]){pen->at, point_of(control), point_of(to)}, 3);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *context) {
    struct pen *pen = context;
    return add_curve(pen, (struct point[]){pen->at, point_of(first), point_of(second), point_of(to)}, 4);
}

bool typeface_letter(struct typeface *typeface, uint32_t character, struct letter_shape *shape) {
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_Face face = typeface->face;
    FT_UInt glyph = FT_Get_Char_Index(face, character);
    *shape = (struct letter_shape){0};
    if (!glyph || FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
        (unsigned)face->glyph->outline.n_points > MOST_POINTS)
        return false;
    shape->advance = (int)face->glyph->advance.x;
    if (!FT_Outline_Decompose(&face->glyph->outline, &steps, &(struct pen){.shape = shape}))
        return true;
    free(shape->edges);
    *shape = (struct letter_shape){0};
    return false;
}

void typeface_close(struct typeface *typeface) {
    if (typeface)
        FT_Done_FreeType(typeface->library);
    free(typeface);
}
