#include "picture/clip/effect_motion.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"
#include "picture/clip/options.h"

#include <math.h>

/* In frames. Each divides the longest, so a list of effects is never longer than that. */
static const struct {
    int usual, flat;
} cycles[] = {[EFFECT_SHINE] = {60, 60},  [EFFECT_RAINBOW] = {120, 120}, [EFFECT_PULSE] = {30, 30},
              [EFFECT_BOUNCE] = {20, 30}, [EFFECT_SHAKE] = {30, 30},     [EFFECT_SPIN] = {30, 60}};

static int cycle_of(int effect, bool is_flat) {
    return is_flat ? cycles[effect].flat : cycles[effect].usual;
}

int effect_frames(unsigned effects, bool is_flat) {
    int frames = 1;
    for (int effect = 0; effect < (int)COUNT_OF(cycles); effect++) {
        int cycle = effects & 1u << effect ? cycle_of(effect, is_flat) : 1;
        frames *= cycle / (int)common_divisor((uint64_t)frames, (uint64_t)cycle);
    }
    return frames;
}

double effect_phase(int effect, bool is_flat, int frame) {
    int cycle = cycle_of(effect, is_flat);
    return (double)(frame % cycle) / cycle;
}

/* Bhaskara's formula, which is within 0.002, and exact at each quarter turn. */
double effect_sine(double turns) {
    double halves = 2 * (turns - floor(turns)), part = halves - floor(halves), arch = part * (1 - part);
    return (halves < 1 ? 16 : -16) * arch / (5 - 4 * arch);
}

/* How far `phase` is through a part of the cycle: 0 before it, and 1 after it. */
static double progress(double phase, double start, double length) {
    return fmin(fmax((phase - start) / length, 0), 1);
}

/* Rises from 0 to 1 and falls back during that part. */
static double arch(double phase, double start, double length) {
    return effect_sine(progress(phase, start, length) / 2);
}

/* Two beats, like a heart. A flat figure glows instead. */
static void pulse(struct pose *pose, double phase) {
    double growth = 0.18 * arch(phase, 0, 0.24) + 0.11 * arch(phase, 0.24, 0.3);
    pose->scale_x *= 1 + growth;
    pose->scale_y *= 1 + growth;
}

/* It squats, with its feet on the ground, and then jumps. */
static void bounce(struct pose *pose, const struct figure *figure, double phase) {
    double squash = 0.2 * arch(phase, 0, 0.3), flight = progress(phase, 0.3, 0.7);
    pose->scale_x *= 1 + squash / 2;
    pose->scale_y *= 1 - squash;
    pose->y += figure->height * (squash / 2 - flight * (1 - flight));
}

/* It shivers and rests. Returns the turn. */
static double shake(struct pose *pose, const struct figure *figure, double phase) {
    double burst = progress(phase, 0, 16.0 / 30), swing = effect_sine(4 * burst) * (1 - 0.45 * burst);
    pose->x += figure->is_flat ? round(swing * figure->sway) : swing * figure->width * 0.05;
    return figure->is_flat ? 0 : swing * 0.025;
}

/* Each letter turns over like a card, one after the other. Its back shows the same as its front. */
static void turn_over(struct pose *pose, double phase, double along) {
    double facing = fabs(effect_sine(progress(phase, 0.25 * along, 1.0 / 6) / 2 + 0.25));
    pose->scale_y *= fmax(facing, 0.15);
    pose->darkness = 0.5 * (1 - facing);
}

struct pose effect_pose(unsigned effects, const struct figure *figure, int frame, double along) {
    struct pose pose = {.scale_x = 1, .scale_y = 1};
    double turns = 0;
    for (int effect = 0; effect < (int)COUNT_OF(cycles); effect++) {
        if (!(effects & 1u << effect))
            continue;
        double phase = effect_phase(effect, figure->is_flat, frame);
        if (effect == EFFECT_PULSE && !figure->is_flat)
            pulse(&pose, phase);
        else if (effect == EFFECT_BOUNCE && !figure->is_flat)
            bounce(&pose, figure, phase);
        else if (effect == EFFECT_BOUNCE)
            pose.y -= round(figure->lift * arch(phase, 0.5 * along, 0.3));
        else if (effect == EFFECT_SHAKE)
            turns += shake(&pose, figure, phase);
        else if (effect == EFFECT_SPIN && !figure->is_flat)
            turns += phase;
        else if (effect == EFFECT_SPIN)
            turn_over(&pose, phase, along);
    }
    pose.sine = effect_sine(turns);
    pose.cosine = effect_sine(turns + 0.25);
    return pose;
}
