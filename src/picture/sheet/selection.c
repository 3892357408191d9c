#include "picture/sheet/selection.h"

#include <string.h>

/* Enough to find each short step among long ones. */
#define SLOTS_PER_STEP 8

void selection_init(struct selection *selection, const struct playlist *playlist, int source_frames) {
    *selection =
        (struct selection){playlist, source_frames, .asked = mem_alloc((size_t)playlist->count, sizeof(int)),
                           .first_equal = mem_alloc((size_t)playlist->count, sizeof(int))};
    for (int step = 0; step < playlist->count; step++)
        selection->asked[step] = playlist->steps[step].frame;
    cell_order_init(&selection->order, playlist->count);
    selection_match(selection, selection->asked);
}

void selection_match(struct selection *selection, const int *first_equal) {
    memcpy(selection->first_equal, first_equal, (size_t)selection->playlist->count * sizeof(int));
    cell_order_set(&selection->order, first_equal);
}

static int64_t end_of(const struct step *step) {
    return step->start_us + step->delay_us;
}

static int fullest_step(const struct playlist *playlist, int slot, int slots) {
    int64_t from = playlist->loop_us * slot / slots, to = playlist->loop_us * (slot + 1) / slots, most = 0;
    int best = playlist_step_at(playlist, slot, slots);
    for (int i = best; i < playlist->count && playlist->steps[i].start_us < to; i++) {
        const struct step *step = &playlist->steps[i];
        int64_t share =
            (end_of(step) < to ? end_of(step) : to) - (step->start_us > from ? step->start_us : from);
        if (share > most) {
            most = share;
            best = i;
        }
    }
    return best;
}

/* Keeps the step that fills most of each of `slots` equal parts of the loop. The others show the nearest kept
 * step, or, with `reuse`, their own frame if a kept step stores it. */
static void thin(struct selection *selection, int slots, bool reuse) {
    const struct playlist *playlist = selection->playlist;
    const struct step *steps = playlist->steps;
    bool *kept = mem_alloc((size_t)playlist->count, sizeof *kept);
    bool *stored = mem_alloc((size_t)selection->source_frames, sizeof *stored);
    int *frames = mem_alloc((size_t)playlist->count, sizeof *frames);
    for (int slot = 0; slot < slots; slot++) {
        int step = fullest_step(playlist, slot, slots);
        kept[step] = stored[selection->first_equal[step]] = true;
    }
    for (int step = 0; reuse && step < playlist->count; step++)
        kept[step] = stored[selection->first_equal[step]];

    for (int step = 0, before = -1, after = 0; step < playlist->count; step++) {
        while (after < playlist->count && (after < step || !kept[after]))
            after++;
        bool take_after = after == step || before < 0 ||
                          (after < playlist->count && steps[after].start_us - end_of(&steps[step]) <
                                                          steps[step].start_us - end_of(&steps[before]));
        frames[step] = selection->first_equal[take_after ? after : before];
        before = kept[step] ? step : before;
    }
    cell_order_set(&selection->order, frames);
    free(frames);
    free(stored);
    free(kept);
}

bool selection_shows_own_frame(const struct selection *selection, int step) {
    return cell_order_frame(&selection->order, step) == selection->first_equal[step];
}

/* The time for which steps show their own frames. */
static int64_t true_time(const struct selection *selection) {
    int64_t time = 0;
    for (int step = 0; step < selection->playlist->count; step++)
        time += selection_shows_own_frame(selection, step) ? selection->playlist->steps[step].delay_us : 0;
    return time;
}

static int most_slots(struct selection *selection, bool reuse, bool (*fits)(void *context), void *context) {
    int low = 1, high = selection->playlist->count * SLOTS_PER_STEP;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        thin(selection, middle, reuse);
        if (fits(context))
            low = middle;
        else
            high = middle - 1;
    }
    thin(selection, low, reuse);
    return low;
}

/* Reusing stored frames costs only entries, but those can be what fills the page, so both ways are tried. */
void selection_thin_to_fit(struct selection *selection, bool (*fits)(void *context), void *context) {
    int slots_without_reuse = most_slots(selection, false, fits, context);
    int64_t time_without_reuse = true_time(selection);
    most_slots(selection, true, fits, context);
    if (true_time(selection) < time_without_reuse)
        thin(selection, slots_without_reuse, false);
}

int selection_dropped_frames(const struct selection *selection) {
    enum { STORED = 1, COUNTED = 2 };
    uint8_t *states = mem_alloc((size_t)selection->source_frames, 1);
    for (int cell = 0; cell < selection->order.cells; cell++)
        states[selection->order.frame_of_cell[cell]] = STORED;
    int dropped = 0;
    for (int step = 0; step < selection->playlist->count; step++) {
        int frame = selection->playlist->steps[step].frame;
        dropped += !(states[selection->first_equal[step]] & STORED) && !(states[frame] & COUNTED);
        states[frame] |= COUNTED;
    }
    free(states);
    return dropped;
}

void selection_free(struct selection *selection) {
    free(selection->asked);
    free(selection->first_equal);
    cell_order_free(&selection->order);
}
