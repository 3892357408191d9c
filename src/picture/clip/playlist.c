#include "picture/clip/playlist.h"

#include "base/util/text.h"

/* What `start` or `end` leaves of a frame is dropped if it is shorter than this. */
#define LEAST_PART_US 10000

/* Times are the source's own. A source that has none takes a single `delay` or `fps` for them. */
static bool keep_part(struct playlist *playlist, const struct outline *outline, const struct edit_spec *edit,
                      struct diag *diag) {
    int64_t *starts = mem_alloc((size_t)outline->frame_count + 1, sizeof *starts);
    bool retimed = outline->untimed && edit->delay_count == 1 && edit->delays_us[0];
    for (int i = 0; i < outline->frame_count; i++)
        starts[i + 1] = starts[i] + (retimed ? edit->delays_us[0] : outline->delays_us[i]);
    int64_t length = starts[outline->frame_count], from = edit->start_us,
            to = edit->end_us ? edit->end_us : length;
    int64_t least = (to < length ? to : length) - from < 2 * LEAST_PART_US ? 1 : LEAST_PART_US;
    int kept = 0;
    for (int i = 0; i < playlist->count; i++) {
        struct step step = playlist->steps[i];
        int64_t begins = starts[step.frame], ends = starts[step.frame + 1];
        int64_t part = (ends < to ? ends : to) - (begins > from ? begins : from);
        if (part < least && part != ends - begins)
            continue;
        if (!edit->delay_count || retimed)
            step.delay_us = (uint32_t)part;
        playlist->steps[kept++] = step;
    }
    free(starts);
    playlist->count = kept;
    if (from >= length)
        return diag_error_at(diag, &(struct place){.key = "start"},
                             "`start` is past the end of the source, which lasts %d ms; lower it",
                             (int)(length / 1000));
    return kept || diag_error_at(diag, &(struct place){.key = "order"},
                                 "`order` names no frame between `start` and `end`; change one of them");
}

/* Replaces steps [first, end) with as many evenly spaced ones as may fit their time, from steps[*kept] on. */
static void thin_run(struct step *steps, int first, int end, int *kept, int64_t length, int64_t count) {
    int64_t passed = 0;
    for (int64_t slot = 0; slot < count; slot++) {
        int64_t from = length * slot / count, to = length * (slot + 1) / count;
        for (; first + 1 < end && passed + steps[first].delay_us <= from; first++)
            passed += steps[first].delay_us;
        /* This step has been read for the last time, so its place can be reused. */
        int frame = steps[first].frame;
        if (first + 1 < end)
            passed += steps[first++].delay_us;
        steps[(*kept)++] = (struct step){frame, (uint32_t)(to - from), 0};
    }
}

/* Thins each run of steps that are too short, and keeps its length. A run that is shorter than one step goes
 * to its neighbour. */
static void limit_rate(struct playlist *playlist, uint32_t shortest_us) {
    /* Delays are rounded: 30 frames a second should pass a limit of 30. */
    uint32_t shortest = shortest_us - shortest_us / 1000;
    struct step *steps = playlist->steps;
    int kept = 0;
    for (int first = 0, end; first < playlist->count; first = end) {
        int64_t length = 0;
        for (end = first; end < playlist->count && steps[end].delay_us < shortest; end++)
            length += steps[end].delay_us;
        if (end == first) {
            steps[kept++] = steps[end++];
        } else if (length >= shortest || (!kept && end == playlist->count)) {
            thin_run(steps, first, end, &kept, length, length >= shortest ? length / shortest : 1);
        } else {
            uint32_t *delay = &steps[kept ? kept - 1 : end].delay_us;
            *delay = *delay + length > UINT32_MAX ? UINT32_MAX : *delay + (uint32_t)length;
        }
    }
    playlist->count = kept;
}

static void apply_play(struct playlist *playlist, enum play play) {
    struct step *steps = playlist->steps;
    int count = playlist->count;
    for (int i = 0; play == PLAY_REVERSE && i < count / 2; i++) {
        struct step kept = steps[i];
        steps[i] = steps[count - 1 - i];
        steps[count - 1 - i] = kept;
    }
    /* The two ends are not doubled, so the turn has no stutter. */
    for (int i = count - 2; play == PLAY_PINGPONG && i > 0; i--)
        steps[playlist->count++] = steps[i];
}

bool playlist_make(struct playlist *playlist, const struct outline *outline, const struct edit_spec *edit,
                   struct diag *diag) {
    size_t count = edit->order_count ? edit->order_count : (size_t)outline->frame_count;
    *playlist = (struct playlist){mem_alloc(2 * count, sizeof(struct step)), (int)count, 0};
    if (edit->delay_count > 1 && edit->delay_count != count)
        return diag_error_at(
            diag, &(struct place){.key = "delay"},
            "`delay` lists %zu values for %zu {frame|frames}; give one for each frame, or one for all",
            edit->delay_count, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t frame = edit->order_count ? edit->order[i] : (uint32_t)i;
        if (frame >= (uint32_t)outline->frame_count)
            return diag_error_at(diag, &(struct place){.key = "order"},
                                 "`order` names frame %u, but frames count from 0; use 0 to %d", frame,
                                 outline->frame_count - 1);
        uint32_t delay_us =
            edit->delay_count ? edit->delays_us[i % edit->delay_count] : outline->delays_us[frame];
        playlist->steps[i] = (struct step){(int)frame, delay_us, 0};
    }
    if ((edit->start_us || edit->end_us) && !keep_part(playlist, outline, edit, diag))
        return false;
    if (edit->shortest_us && playlist->steps[0].delay_us)
        limit_rate(playlist, edit->shortest_us);
    apply_play(playlist, edit->play);
    if (playlist->steps[0].delay_us == 0) {
        playlist->steps[0].delay_us = DEFAULT_DELAY_US;
        playlist->count = 1;
    }
    for (int i = 0; i < playlist->count; i++) {
        playlist->steps[i].start_us = playlist->loop_us;
        playlist->loop_us += playlist->steps[i].delay_us;
    }
    return true;
}

int playlist_step_at(const struct playlist *playlist, int part, int whole) {
    int64_t time = playlist->loop_us * part / whole;
    int low = 0, high = playlist->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (playlist->steps[middle].start_us <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

bool *playlist_used_frames(const struct playlist *playlist, const struct outline *outline) {
    bool *used = mem_alloc((size_t)outline->frame_count, sizeof *used);
    for (int i = 0; i < playlist->count; i++)
        used[playlist->steps[i].frame] = true;
    return used;
}

void playlist_free(struct playlist *playlist) {
    free(playlist->steps);
    *playlist = (struct playlist){0};
}
