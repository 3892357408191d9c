/* Decoding and resizing are most of a build's time, so a clip does each as seldom as it can. It has a slot
 * for each frame of the source. A caller hands it a plan, which is a size and the frames wanted; frames
 * that were made for an earlier plan of the same size are kept, if they fit in MOST_PIXELS_KEPT.
 *
 * `filter: auto` is decided on the way. The clip takes the source for pixel art, and resizes with nearest,
 * for as long as every frame looks like that. At the first frame that does not, it drops what it has made
 * and goes on with Lanczos. */
#include "picture/clip/clip.h"

#include "base/util/numbers.h"
#include "picture/clip/duplicate_frames.h"
#include "picture/clip/pixel_art.h"
#include "picture/clip/resample.h"

#define MOST_PIXELS_KEPT (4 << 20)

struct slot {
    struct image image; /* no pixels until it is made */
    bool wanted;
    bool judged; /* it has been tested for being pixel art */
};

struct clip {
    struct reader *reader;
    enum filter filter;
    enum flip flip;
    struct slot *slots; /* for each frame of the source */
    int width, height;
    enum fit fit;
    struct rect crop, target; /* the part of a source frame that shows, and where in the clip's frame */
    struct pixel_art art;
    bool judging; /* `filter: auto`, and every frame so far was pixel art */
    struct resampler *resampler;
    struct rect changed; /* since the resampler last ran */
};

struct clip *clip_new(struct reader *reader, enum filter filter, enum flip flip) {
    struct clip *clip = mem_alloc(1, sizeof *clip);
    *clip = (struct clip){reader, filter, flip,
                          .slots = mem_alloc((size_t)reader->outline.frame_count, sizeof *clip->slots)};
    return clip;
}

/* The largest part of `room` that has the shape of `shape`, centred. */
static struct rect inscribe(struct rect shape, struct rect room) {
    int width = room.width, height = room.height;
    if ((int64_t)shape.width * room.height > (int64_t)shape.height * room.width)
        height = clamp_int(scale_rounded(room.width, shape.height, shape.width), 1, room.height);
    else
        width = clamp_int(scale_rounded(room.height, shape.width, shape.height), 1, room.width);
    return (struct rect){(room.width - width) / 2, (room.height - height) / 2, width, height};
}

static void drop_frames(struct clip *clip) {
    for (int i = 0; i < clip->reader->outline.frame_count; i++)
        image_free(&clip->slots[i].image);
    resampler_free(clip->resampler);
    clip->resampler = NULL;
}

static void start_over(struct clip *clip, const struct clip_plan *plan) {
    const struct outline *source = &clip->reader->outline;
    drop_frames(clip);
    for (int i = 0; i < source->frame_count; i++)
        clip->slots[i].judged = false;
    clip->width = plan->width;
    clip->height = plan->height;
    clip->fit = plan->fit;
    struct rect whole = {0, 0, source->width, source->height}, room = {0, 0, plan->width, plan->height};
    struct rect crop = clip->crop = plan->fit == FIT_COVER ? inscribe(room, whole) : whole;
    struct rect target = clip->target = plan->fit == FIT_CONTAIN ? inscribe(whole, room) : room;
    clip->judging =
        clip->filter == FILTER_AUTO && (crop.width != target.width || crop.height != target.height);
    clip->art = (struct pixel_art){
        .least_block = max_int(divide_up(crop.width, target.width), divide_up(crop.height, target.height))};
}

/* Keeps what is made already, unless the size or the verdict on pixel art may differ. Returns whether all of
 * the plan's frames can be kept. */
static bool adopt(struct clip *clip, const struct clip_plan *plan) {
    int count = clip->reader->outline.frame_count;
    for (int i = 0; i < count; i++)
        clip->slots[i].wanted = false;
    int64_t distinct = 0;
    for (int i = 0; i < plan->count; i++) {
        distinct += !clip->slots[plan->frames[i]].wanted;
        clip->slots[plan->frames[i]].wanted = true;
    }
    bool holds = plan->width == clip->width && plan->height == clip->height && plan->fit == clip->fit;
    for (int i = 0; holds && i < count; i++)
        holds = clip->slots[i].wanted || !clip->slots[i].judged;
    if (!holds)
        start_over(clip, plan);
    return distinct * plan->width * plan->height <= MOST_PIXELS_KEPT;
}

static bool read_frame(struct clip *clip, int index, struct frame *frame) {
    if (!reader_read(clip->reader, index, frame))
        return false;
    clip->changed = rect_union(clip->changed, frame->changed);
    return true;
}

/* One filter serves all frames, or the animation would shimmer. Anything but pixel art mostly shows in its
 * first frame; if it shows later, the frames before are dropped. */
static void judge(struct clip *clip, struct slot *slot, const struct frame *frame) {
    struct image part = image_view(&frame->image, clip->crop);
    slot->judged = true;
    clip->judging = pixel_art_allows(&clip->art, &part);
    if (!clip->judging)
        drop_frames(clip);
}

static void make_frame(struct clip *clip, struct slot *slot, struct frame frame) {
    if (slot->image.pixels)
        return;
    if (clip->judging && !slot->judged)
        judge(clip, slot, &frame);
    if (!clip->resampler)
        clip->resampler =
            resampler_new(clip->crop, clip->target.width, clip->target.height,
                          clip->judging || clip->filter == FILTER_NEAREST ? NULL : kernels_best());
    frame.changed = clip->changed;
    clip->changed = (struct rect){0};
    slot->image = image_new(clip->width, clip->height);
    image_paste(&slot->image, clip->target.x, clip->target.y, resampler_run(clip->resampler, &frame));
    image_flip(&slot->image, clip->flip & FLIP_HORIZONTAL, clip->flip & FLIP_VERTICAL);
}

int *clip_find_duplicates(struct clip *clip, const struct playlist *playlist,
                          const struct clip_plan *likely) {
    const struct outline *source = &clip->reader->outline;
    bool makes = likely && adopt(clip, likely);
    /* Holds 1 for each frame in use until it is read, and then the lowest frame that equals it. */
    int *firsts = mem_alloc((size_t)source->frame_count, sizeof *firsts);
    for (int i = 0; i < playlist->count; i++)
        firsts[playlist->steps[i].frame] = 1;
    struct frame_index seen = {0};
    bool ok = true;
    for (int index = 0; ok && index < source->frame_count; index++) {
        struct frame frame;
        if (!firsts[index] || !(ok = read_frame(clip, index, &frame)))
            continue;
        firsts[index] = frame_index_add(&seen, &frame, index);
        if (makes && clip->slots[index].wanted)
            make_frame(clip, &clip->slots[firsts[index]], frame);
    }
    frame_index_free(&seen);
    int *first_equal = ok ? mem_alloc((size_t)playlist->count, sizeof *first_equal) : NULL;
    for (int i = 0; ok && i < playlist->count; i++)
        first_equal[i] = firsts[playlist->steps[i].frame];
    free(firsts);
    return first_equal;
}

/* Reads on until the filter is settled. Pixel art is made on the way, if it can be kept. */
static bool settle_filter(struct clip *clip, bool keeps) {
    for (int index = 0; clip->judging && index < clip->reader->outline.frame_count; index++) {
        struct slot *slot = &clip->slots[index];
        struct frame frame;
        if (!slot->wanted || slot->judged)
            continue;
        if (!read_frame(clip, index, &frame))
            return false;
        judge(clip, slot, &frame);
        if (keeps)
            make_frame(clip, slot, frame);
    }
    return true;
}

bool clip_visit(struct clip *clip, const struct clip_plan *plan,
                void (*take)(void *context, int frame, const struct image *image), void *context) {
    bool keeps = adopt(clip, plan);
    if (!settle_filter(clip, keeps))
        return false;
    for (int index = 0; index < clip->reader->outline.frame_count; index++) {
        struct slot *slot = &clip->slots[index];
        struct frame frame;
        if (!slot->wanted)
            continue;
        if (!slot->image.pixels) {
            if (!read_frame(clip, index, &frame))
                return false;
            make_frame(clip, slot, frame);
        }
        take(context, index, &slot->image);
        if (!keeps)
            image_free(&slot->image);
    }
    return true;
}

void clip_free(struct clip *clip) {
    if (!clip)
        return;
    drop_frames(clip);
    free(clip->slots);
    free(clip);
}
