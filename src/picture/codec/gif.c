/* Composes GIF frames on one canvas. A frame is a rectangle that is drawn over what the earlier frames
 * left, and is then kept, cleared or undone by its disposal.
 *
 * To reach a later frame, the reader first looks back from that frame for the frames in between that
 * cannot show, as a later one paints over them or clears them. Those are never decoded. It also keeps a
 * rectangle around all that is not transparent, and one around what has changed, so that neither it nor
 * its caller touches the rest. */
#include "base/util/numbers.h"
#include "picture/codec/decoder.h"
#include "picture/codec/gif_file.h"
#include "picture/kernels/kernels.h"

struct gif_reader {
    struct reader reader;
    struct gif_file file;
    struct image canvas, saved;
    int shown;           /* the frame on the canvas, not yet disposed of; -1 for none */
    struct rect ink;     /* the canvas is transparent outside it */
    struct rect drawn;   /* holds all that the frame shown has drawn */
    struct rect kept;    /* the part of `saved` that was ink before that frame */
    struct rect changed; /* since the last read */
    bool damaged;        /* a frame was short, so no frame can be trusted to hide another */
};

/* Where the file keeps row `y` of an interlaced frame. */
static int interlaced_row(int y, int height) {
    if (y % 8 == 0)
        return y / 8;
    if (y % 4 == 0)
        return divide_up(height, 8) + y / 8;
    return y % 2 == 0 ? divide_up(height, 4) + y / 4 : divide_up(height, 2) + y / 2;
}

static size_t row_start(const struct gif_frame *frame, int y) {
    return (size_t)(frame->interlaced ? interlaced_row(y, frame->rect.height) : y) *
           (size_t)frame->rect.width;
}

static struct rect visible_part(const struct gif_reader *self, int index) {
    const struct outline *outline = &self->reader.outline;
    return rect_overlap(self->file.frames[index].rect, (struct rect){0, 0, outline->width, outline->height});
}

static bool report_damage(struct gif_reader *self, int index, bool invalid) {
    if (index == 0 && invalid)
        return diag_error(self->reader.diag, "its first frame is damaged; download or export it again");
    if (!self->damaged)
        diag_warning(self->reader.diag,
                     "frame %d is damaged, so only part of it is drawn; download or export the file again",
                     index);
    self->damaged = true;
    return true;
}

static bool draw(struct gif_reader *self, int index) {
    const struct gif_frame *frame = &self->file.frames[index];
    struct rect part = visible_part(self, index);
    self->drawn = (struct rect){0};
    if (rect_is_empty(part))
        return true;
    struct gif_pixels pixels;
    gif_file_decode(&self->file, frame, &pixels);
    const struct kernels *kernels = kernels_best();
    size_t width = (size_t)frame->rect.width;
    for (int y = 0; y < part.height; y++) {
        size_t start = row_start(frame, y);
        if (start >= pixels.count)
            continue;
        struct pixel_range painted = kernels->paint(
            image_row(&self->canvas, part.y + y) + part.x, pixels.indexes + start,
            min_int(part.width, (int)(pixels.count - start)), pixels.palette, frame->transparent);
        self->drawn = rect_union(
            self->drawn, (struct rect){part.x + painted.start, part.y + y, painted.end - painted.start, 1});
    }
    self->ink = rect_union(self->ink, self->drawn);
    self->changed = rect_union(self->changed, self->drawn);
    return pixels.count == width * (size_t)frame->rect.height || report_damage(self, index, pixels.invalid);
}

static void erase(struct gif_reader *self, struct rect part) {
    part = rect_overlap(part, self->ink);
    image_clear(&self->canvas, part);
    self->changed = rect_union(self->changed, part);
    if (rect_contains(part, self->ink))
        self->ink = (struct rect){0};
}

static void copy_part(const struct image *to, const struct image *from, struct rect part) {
    struct image view = image_view(from, part);
    image_paste(to, part.x, part.y, &view);
}

static void dispose_of_shown(struct gif_reader *self) {
    enum disposal disposal = self->shown < 0 ? DISPOSAL_KEEP : self->file.frames[self->shown].disposal;
    if (disposal == DISPOSAL_CLEAR) {
        erase(self, visible_part(self, self->shown));
    } else if (disposal == DISPOSAL_RESTORE) {
        struct rect restored = rect_overlap(self->kept, self->drawn);
        erase(self, self->drawn);
        copy_part(&self->canvas, &self->saved, restored);
        self->ink = rect_union(self->ink, restored);
    }
}

/* Marks the frames between the one shown and `target` that a later one wholly erases or paints over. */
static bool *find_hidden(const struct gif_reader *self, int target) {
    bool *hidden = mem_alloc((size_t)(target - self->shown), sizeof *hidden);
    struct rect cover = {0};
    for (int index = target; index > self->shown; index--) {
        const struct gif_frame *frame = &self->file.frames[index];
        struct rect part = visible_part(self, index);
        hidden[index - self->shown - 1] = rect_contains(cover, part);
        bool erases = index < target && frame->disposal == DISPOSAL_CLEAR;
        bool paints_over = frame->transparent < 0 && frame->disposal != DISPOSAL_RESTORE && !self->damaged;
        if ((erases || paints_over) && part.width * part.height > cover.width * cover.height)
            cover = part;
    }
    return hidden;
}

static bool advance(struct gif_reader *self, int target) {
    dispose_of_shown(self);
    bool *hidden = find_hidden(self, target), ok = true;
    for (int index = self->shown + 1; ok && index < target; index++) {
        enum disposal disposal = self->file.frames[index].disposal;
        if (disposal == DISPOSAL_CLEAR)
            erase(self, visible_part(self, index));
        else if (disposal == DISPOSAL_KEEP && !hidden[index - self->shown - 1])
            ok = draw(self, index);
    }
    free(hidden);
    if (ok && self->file.frames[target].disposal == DISPOSAL_RESTORE) {
        if (!decoder_need_canvas(&self->reader, &self->saved))
            return false;
        self->kept = rect_overlap(self->ink, visible_part(self, target));
        copy_part(&self->saved, &self->canvas, self->kept);
    }
    self->shown = ok ? target : -1;
    return ok && draw(self, target);
}

static void start_over(struct gif_reader *self) {
    erase(self, self->ink);
    self->shown = -1;
}

static bool gif_read(struct reader *reader, int index, struct frame *frame) {
    struct gif_reader *self = (struct gif_reader *)reader;
    if (!decoder_need_canvas(reader, &self->canvas))
        return false;
    self->changed = (struct rect){0};
    if (index < self->shown)
        start_over(self);
    bool was_damaged = self->damaged, ok = index == self->shown || advance(self, index);
    if (ok && self->damaged && !was_damaged) {
        /* The damaged frame may fail to hide frames that were left out. */
        start_over(self);
        ok = advance(self, index);
    }
    *frame = (struct frame){self->canvas, self->changed, true};
    return ok;
}

static struct rect frame_ink(struct gif_reader *self, const struct gif_frame *frame, struct rect part,
                             struct rect known) {
    struct gif_pixels pixels;
    gif_file_decode(&self->file, frame, &pixels);
    for (int y = 0; y < part.height; y++) {
        size_t start = row_start(frame, y);
        if (start >= pixels.count)
            continue;
        const uint8_t *row = pixels.indexes + start;
        int left = 0, right = min_int(part.width, (int)(pixels.count - start));
        /* In a row that is known to have ink, only what lies further out can matter. */
        bool inked = part.y + y >= known.y && part.y + y < known.y + known.height;
        int known_left = inked ? known.x - part.x : right, known_right = inked ? known_left + known.width : 0;
        while (left < min_int(right, known_left) && row[left] == frame->transparent)
            left++;
        while (right > max_int(left, known_right) && row[right - 1] == frame->transparent)
            right--;
        known = rect_union(known, (struct rect){part.x + left, part.y + y, right - left, 1});
    }
    return known;
}

/* Each pixel that a frame paints shows in that frame, so nothing need be composed. */
static struct rect gif_measure_ink(struct reader *reader, struct rect known) {
    struct gif_reader *self = (struct gif_reader *)reader;
    for (int index = 0; index < reader->outline.frame_count; index++) {
        struct rect part = visible_part(self, index);
        if (!rect_is_empty(part) && !rect_contains(known, part))
            known = frame_ink(self, &self->file.frames[index], part, known);
    }
    return known;
}

static void gif_release(struct reader *reader) {
    struct gif_reader *self = (struct gif_reader *)reader;
    gif_file_close(&self->file);
    image_free(&self->canvas);
    image_free(&self->saved);
}

bool gif_open(struct reader **opened, struct bytes bytes, struct diag *diag) {
    struct gif_reader *self = mem_alloc(1, sizeof *self);
    self->reader = (struct reader){
        .diag = diag, .read = gif_read, .release = gif_release, .measure_ink = gif_measure_ink};
    self->shown = -1;
    *opened = &self->reader;
    return gif_file_scan(&self->file, bytes, &self->reader);
}
