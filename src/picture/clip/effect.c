/* Each frame is made in two steps: the still is tinted, and then each of its letters is drawn in its pose.
 * The poses of the whole loop are tried first, to learn how large the picture must be. */
#include "picture/clip/effect.h"

#include "base/util/numbers.h"
#include "picture/clip/clip.h"
#include "picture/clip/colour.h"
#include "picture/clip/effect_motion.h"
#include "picture/clip/effect_tint.h"
#include "picture/codec/decoder.h"

#include <math.h>
#include <string.h>

#define FRAME_US 50000 /* a tick of the game, which a sprite can play too */
#define TEXELS_TO_A_UNIT 4
#define TALLEST_TEXT 8 /* units */
#define HIGHEST_STILL 512
#define WIDEST_STILL 2048
#define MOVES (1u << EFFECT_PULSE | 1u << EFFECT_BOUNCE | 1u << EFFECT_SHAKE | 1u << EFFECT_SPIN)

struct animator {
    struct reader reader;
    unsigned effects;
    struct image still, tinted, canvas;
    const struct image *plate; /* behind a text's letters, where it stays while they move; else NULL */
    struct tint tint;
    struct figure figure;
    double middle_x, middle_y; /* of the ink, in the still */
    struct rect room;          /* the canvas, from the still's top left */
    int *cuts, cut_count;      /* the columns of the still between which each letter lies */
};

static void keep_still(void *context, int frame, const struct image *image) {
    (void)frame;
    struct image *still = context;
    *still = image_new(image->width, image->height);
    image_paste(still, 0, 0, image);
}

/* Takes the still at a size between that of a stored frame and twice it. A small one is enlarged only if it
 * is to be turned or scaled, and by whole texels. */
static bool take_still(struct animator *self, struct reader *source, int frame,
                       const struct sheet_spec *sheet) {
    int width = source->outline.width, height = source->outline.height;
    if (sheet->height == HEIGHT_SOURCE || source->outline.unit)
        return reader_copy_frame(source, frame, &self->still);
    int stored = min_int(sheet->size ? sheet->size : TEXELS_TO_A_UNIT * sheet->height, HIGHEST_STILL / 2);
    int highest = clamp_int(scale_rounded(WIDEST_STILL, height, width), 1, 2 * stored);
    int wanted = self->effects & MOVES && !self->figure.is_flat ? divide_up(stored, height) * height : height;
    wanted = min_int(wanted, highest);
    struct clip *clip = clip_new(source, sheet->filter, FLIP_NONE);
    struct clip_plan plan = {clamp_int(scale_rounded(width, wanted, height), 1, WIDEST_STILL), wanted,
                             FIT_STRETCH, &frame, 1};
    bool ok = clip_visit(clip, &plan, keep_still, &self->still);
    clip_free(clip);
    return ok;
}

static void cut_letters(struct animator *self, const struct letters *letters) {
    self->plate = letters ? &letters->plate : NULL;
    APPEND(self->cuts, self->cut_count, 0);
    for (int i = 1; letters && i < letters->count; i++)
        if (letters->starts[i] > self->cuts[self->cut_count - 1] && letters->starts[i] < self->still.width)
            APPEND(self->cuts, self->cut_count, letters->starts[i]);
    APPEND(self->cuts, self->cut_count, self->still.width);
}

/* Widens the room to hold a point of the still in this pose. */
static void hold(struct animator *self, const struct pose *pose, int x, int y) {
    double across = (x - self->middle_x) * pose->scale_x, down = (y - self->middle_y) * pose->scale_y;
    double to_x = self->middle_x + across * pose->cosine - down * pose->sine + pose->x,
           to_y = self->middle_y + across * pose->sine + down * pose->cosine + pose->y;
    struct rect *room = &self->room;
    int left = min_int(room->x, (int)floor(to_x)), right = max_int(room->x + room->width, (int)ceil(to_x));
    int top = min_int(room->y, (int)floor(to_y)), bottom = max_int(room->y + room->height, (int)ceil(to_y));
    *room = (struct rect){left, top, right - left, bottom - top};
}

/* The corners of each row's ink are enough, and let a round picture spin in its own square. */
static void measure_room(struct animator *self, int frames) {
    self->room = image_bounds(&self->still);
    for (int y = 0; self->effects & MOVES && y < self->still.height; y++) {
        struct rect row =
            image_ink(&self->still, (struct rect){0, y, self->still.width, 1}, (struct rect){0});
        for (int frame = 0; !rect_is_empty(row) && frame < frames; frame++) {
            struct pose pose = effect_pose(self->effects, &self->figure, frame, 0);
            for (int corner = 0; corner < 4; corner++)
                hold(self, &pose, row.x + corner % 2 * row.width, y + corner / 2);
        }
    }
}

/* A text that is as high as it may be bounces into its own top margin. Only one that has none grows. */
static void keep_height(struct animator *self) {
    size_t row_bytes = (size_t)self->still.width * sizeof(union pixel);
    int margin = 0;
    while (margin < self->figure.lift &&
           memcmp(image_row(&self->still, margin), image_row(self->plate, margin), row_bytes) == 0)
        margin++;
    if (!margin)
        return;
    self->figure.lift = margin;
    self->room.y = 0;
    self->room.height = self->still.height;
}

static union pixel texel_at(const struct image *image, int x, int y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height ? image_row(image, y)[x]
                                                                     : (union pixel){0};
}

/* Between the four nearest texels, each counted by its alpha. */
static union pixel blend_at(const struct image *image, double x, double y) {
    double left = floor(x - 0.5), top = floor(y - 0.5), across = x - 0.5 - left, down = y - 0.5 - top;
    double red = 0, green = 0, blue = 0, alpha = 0;
    for (int corner = 0; corner < 4; corner++) {
        union pixel texel = texel_at(image, (int)left + corner % 2, (int)top + corner / 2);
        double weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down) * texel.a;
        red += texel.r * weight;
        green += texel.g * weight;
        blue += texel.b * weight;
        alpha += weight;
    }
    if (alpha < 1)
        return (union pixel){0};
    return (union pixel){{(uint8_t)(red / alpha + 0.5), (uint8_t)(green / alpha + 0.5),
                          (uint8_t)(blue / alpha + 0.5), (uint8_t)(alpha + 0.5)}};
}

static void draw_picture(struct animator *self, const struct pose *pose) {
    double length = pose->cosine * pose->cosine + pose->sine * pose->sine;
    for (int y = 0; y < self->room.height; y++) {
        for (int x = 0; x < self->room.width; x++) {
            double across = self->room.x + x + 0.5 - self->middle_x - pose->x,
                   down = self->room.y + y + 0.5 - self->middle_y - pose->y;
            image_row(&self->canvas, y)[x] = blend_at(
                &self->tinted,
                self->middle_x + (across * pose->cosine + down * pose->sine) / (length * pose->scale_x),
                self->middle_y + (down * pose->cosine - across * pose->sine) / (length * pose->scale_y));
        }
    }
}

/* The columns from `left` to `right` of a flat figure. */
static void draw_letter(struct animator *self, const struct pose *pose, int left, int right) {
    for (int y = 0; y < self->room.height; y++) {
        int from_y =
            (int)floor(self->middle_y + (self->room.y + y + 0.5 - self->middle_y - pose->y) / pose->scale_y);
        for (int x = left; x < right; x++) {
            union pixel texel = texel_at(&self->tinted, x, from_y);
            int to_x = x + (int)pose->x - self->room.x;
            if (texel.a && to_x >= 0 && to_x < self->room.width)
                image_row(&self->canvas, y)[to_x] = colour_mix(texel, colour_of(0), pose->darkness);
        }
    }
}

static bool animator_read(struct reader *reader, int index, struct frame *frame) {
    struct animator *self = (struct animator *)reader;
    image_clear(&self->canvas, image_bounds(&self->canvas));
    if (self->plate) {
        struct pose pose = {.scale_y = 1, .x = effect_pose(self->effects, &self->figure, index, 0).x};
        tint_paint(&self->tint, self->effects, index, self->plate, &self->tinted);
        draw_letter(self, &pose, 0, self->still.width);
    }
    tint_paint(&self->tint, self->effects, index, &self->still, &self->tinted);
    for (int i = 0; i + 1 < self->cut_count; i++) {
        struct pose pose =
            effect_pose(self->effects, &self->figure, index, (double)self->cuts[i] / self->still.width);
        if (self->figure.is_flat)
            draw_letter(self, &pose, self->cuts[i], self->cuts[i + 1]);
        else
            draw_picture(self, &pose);
    }
    *frame = (struct frame){self->canvas, image_bounds(&self->canvas), false};
    return true;
}

static void animator_release(struct reader *reader) {
    struct animator *self = (struct animator *)reader;
    image_free(&self->still);
    image_free(&self->tinted);
    image_free(&self->canvas);
    free(self->cuts);
}

static void study_still(struct animator *self, int unit) {
    struct rect ink = image_ink(&self->still, image_bounds(&self->still), (struct rect){0});
    self->figure.width = ink.width;
    self->figure.height = ink.height;
    self->figure.sway = self->figure.lift = unit ? unit : max_int(self->still.height / 8, 1);
    self->middle_x = ink.x + ink.width / 2.0;
    self->middle_y = ink.y + ink.height / 2.0;
    self->tint = tint_for(&self->still, ink, self->figure.is_flat);
}

struct reader *effect_open(struct reader *source, int frame, unsigned effects,
                           const struct sheet_spec *sheet) {
    const struct outline *outline = &source->outline;
    struct animator *self = mem_alloc(1, sizeof *self);
    struct reader *reader = &self->reader;
    *reader = (struct reader){{.untimed = true, .unit = outline->unit, .starts_with_still = true},
                              source->diag,
                              .read = animator_read,
                              .release = animator_release};
    self->effects = effects;
    self->figure.is_flat =
        outline->unit || sheet->height == HEIGHT_SOURCE || outline->width >= 2 * outline->height;
    if (!take_still(self, source, frame, sheet))
        return decoder_finish(reader, false);
    study_still(self, outline->unit);
    cut_letters(self, source->letters);
    int frames = effect_frames(effects, self->figure.is_flat);
    measure_room(self, frames);
    if (self->plate && self->still.height >= TALLEST_TEXT * outline->unit)
        keep_height(self);
    bool ok = decoder_set_size(reader, (uint64_t)self->room.width, (uint64_t)self->room.height);
    for (int i = 0; ok && i < frames; i++)
        ok = decoder_add_frame(reader, FRAME_US);
    self->tinted = ok ? image_try_new(self->still.width, self->still.height) : (struct image){0};
    ok = ok && (self->tinted.pixels || decoder_report_no_memory(source->diag)) &&
         decoder_need_canvas(reader, &self->canvas);
    return decoder_finish(reader, ok);
}
