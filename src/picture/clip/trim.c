#include "picture/clip/trim.h"

#include "base/util/numbers.h"
#include "picture/codec/decoder.h"

#include <string.h>

#define MOST_GROWTH 2
#define WIDEST_GROWN 30 /* in units of the game's text */

struct trimmer {
    struct reader reader, *whole;
    struct rect part;
};

bool trim_measure(struct reader *reader, const struct playlist *playlist, struct rect *ink) {
    struct rect all = {0, 0, reader->outline.width, reader->outline.height};
    bool *used = playlist_used_frames(playlist, &reader->outline), ok = true, first = true;
    bool at_once =
        reader->measure_ink && !memchr(used, false, (size_t)reader->outline.frame_count * sizeof *used);
    if (at_once)
        *ink = reader->measure_ink(reader, *ink);
    for (int i = 0; !at_once && ok && i < reader->outline.frame_count && !rect_contains(*ink, all); i++) {
        struct frame frame;
        if (used[i] && (ok = reader_read(reader, i, &frame))) {
            *ink = image_ink(&frame.image, first ? all : frame.changed, *ink);
            first = false;
        }
    }
    free(used);
    return ok;
}

/* Lengthens one side of a crop about its middle, within the frame. */
static void lengthen(int *start, int *length, int wanted, int room) {
    wanted = clamp_int(wanted, *length, room);
    *start = clamp_int(*start - (wanted - *length) / 2, 0, room - wanted);
    *length = wanted;
}

struct rect trim_moderate(struct rect ink, struct rect whole, const struct sheet_spec *sheet) {
    if (sheet->height == HEIGHT_SOURCE)
        return ink;
    int height = divide_up(whole.height, MOST_GROWTH);
    /* Only a timeline's glyph takes the shape of its crop. In a square one, either side may set the scale. */
    if (sheet->mode == MODE_TIMELINE && sheet->fit == FIT_CONTAIN)
        height =
            max_int(height, (int)(((int64_t)sheet->height * ink.width + WIDEST_GROWN - 1) / WIDEST_GROWN));
    else
        lengthen(&ink.x, &ink.width, divide_up(whole.width, MOST_GROWTH), whole.width);
    lengthen(&ink.y, &ink.height, height, whole.height);
    return ink;
}

static bool trimmer_read(struct reader *reader, int index, struct frame *frame) {
    struct trimmer *self = (struct trimmer *)reader;
    if (!reader_read(self->whole, index, frame))
        return false;
    frame->image = image_view(&frame->image, self->part);
    frame->changed.x -= self->part.x;
    frame->changed.y -= self->part.y;
    frame->changed = rect_overlap(frame->changed, image_bounds(&frame->image));
    return true;
}

static void trimmer_release(struct reader *reader) {
    reader_close(((struct trimmer *)reader)->whole);
}

struct reader *trim_apply(struct reader *whole, struct rect part) {
    struct trimmer *self = mem_alloc(1, sizeof *self);
    *self = (struct trimmer){decoder_wrap(whole, trimmer_read, trimmer_release), whole, part};
    self->reader.outline.width = part.width;
    self->reader.outline.height = part.height;
    return &self->reader;
}
