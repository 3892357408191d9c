/* How it works:
 * 1. Count how often each visible colour is used. All later work is on these shades and not on pixels.
 * 2. Put all shades in one cluster. Cut the cluster with the most squared error in two, at its mean along its
 *    worst channel, until there are enough clusters or the error is too small to see.
 * 3. Move each shade to the nearest cluster's mean and take the means again, a few times (k-means).
 * The means are the palette. All sums are whole numbers, so every platform gives the same result. */
#include "picture/sheet/quantize.h"

#include "base/util/memory.h"
#include "base/util/numbers.h"
#include "picture/sheet/nearest.h"

#include <math.h>

#define REFINEMENTS 2

/* Mean squared errors that the eye does not find at the size of an emoji: of a whole animation, and of any
 * one colour along one axis. Colours beyond those that reach them would only cost bytes. */
#define FINE_OVERALL 30
#define FINE_FOR_ONE 400

#define OPAQUE_GAP 512 /* sets opaque colours so far from the others that the two never mix */

#define FIRST_SLOTS (1 << 14)

/* One distinct colour. Distances are between premultiplied colours, as those are what is seen. */
struct shade {
    int16_t point[4];
    uint32_t uses;
    union pixel color;
    uint8_t index; /* of its replacement in the palette */
};

struct slot {
    uint32_t color; /* 0 for an empty slot, as only visible colours are counted */
    uint32_t index;
};

struct histogram {
    struct shade *shades; /* room for half as many as there are slots */
    uint32_t count;
    struct slot *slots;
    uint32_t mask;
};

struct cluster {
    uint32_t start, end; /* in the order of shades */
    int64_t uses, opaque_uses, sums[4], squares[4];
    double spreads[4]; /* the squared error along each axis */
};

static struct slot *slot_for(const struct histogram *histogram, uint32_t color) {
    uint32_t at = (uint32_t)(color * UINT64_C(0x9E3779B97F4A7C15) >> 40) & histogram->mask;
    while (histogram->slots[at].color && histogram->slots[at].color != color)
        at = (at + 1) & histogram->mask;
    return &histogram->slots[at];
}

static void resize(struct histogram *histogram, uint32_t slots) {
    free(histogram->slots);
    histogram->slots = mem_alloc(slots, sizeof *histogram->slots);
    histogram->shades = mem_check(realloc(histogram->shades, slots / 2 * sizeof *histogram->shades));
    histogram->mask = slots - 1;
    for (uint32_t i = 0; i < histogram->count; i++)
        *slot_for(histogram, histogram->shades[i].color.word) =
            (struct slot){histogram->shades[i].color.word, i};
}

static uint32_t index_of(struct histogram *histogram, union pixel color) {
    struct slot *slot = slot_for(histogram, color.word);
    if (slot->color)
        return slot->index;
    *slot = (struct slot){color.word, histogram->count};
    union pixel seen = pixel_premultiply(color);
    histogram->shades[histogram->count++] = (struct shade){
        {seen.r, seen.g, seen.b, (int16_t)(color.a == 255 ? 255 + OPAQUE_GAP : color.a)}, .color = color};
    if (histogram->count > histogram->mask / 2)
        resize(histogram, 2 * (histogram->mask + 1));
    return histogram->count - 1;
}

/* Alpha goes first in a cluster that mixes opaque with translucent. */
static void measure(struct cluster *cluster) {
    for (int axis = 0; axis < 4; axis++) {
        double sum = (double)cluster->sums[axis];
        cluster->spreads[axis] = (double)cluster->squares[axis] - sum * sum / (double)cluster->uses;
    }
    if (cluster->opaque_uses && cluster->opaque_uses < cluster->uses)
        cluster->spreads[3] = INFINITY;
}

static struct cluster cluster_of(const struct shade *shades, uint32_t start, uint32_t end) {
    struct cluster cluster = {.start = start, .end = end};
    for (const struct shade *shade = shades + start; shade < shades + end; shade++) {
        cluster.uses += shade->uses;
        cluster.opaque_uses += shade->color.a == 255 ? shade->uses : 0;
#pragma GCC unroll 4
        for (int axis = 0; axis < 4; axis++) {
            int64_t weighed = (int64_t)shade->uses * shade->point[axis];
            cluster.sums[axis] += weighed;
            cluster.squares[axis] += weighed * shade->point[axis];
        }
    }
    measure(&cluster);
    return cluster;
}

/* What is left of `whole` without a part at one of its ends. */
static struct cluster remainder_of(struct cluster whole, const struct cluster *part) {
    if (part->start == whole.start)
        whole.start = part->end;
    else
        whole.end = part->start;
    whole.uses -= part->uses;
    whole.opaque_uses -= part->opaque_uses;
    for (int axis = 0; axis < 4; axis++) {
        whole.sums[axis] -= part->sums[axis];
        whole.squares[axis] -= part->squares[axis];
    }
    measure(&whole);
    return whole;
}

static bool is_fine_overall(const struct cluster *clusters, int count, double fine) {
    double excess = 0;
    for (int i = 0; i < count; i++) {
        excess -= fine * (double)clusters[i].uses;
        for (int axis = 0; axis < 4; axis++)
            excess += clusters[i].spreads[axis];
    }
    return excess < 0;
}

/* Cuts the cluster with the most error in two at its mean. False if none needs it. */
static bool split_worst(struct shade *shades, struct cluster *clusters, int count, double fine) {
    bool fine_overall = is_fine_overall(clusters, count, fine);
    struct cluster *worst = NULL;
    int worst_axis = 0;
    double most = 0.25;
    for (struct cluster *cluster = clusters; cluster < clusters + count; cluster++) {
        for (int axis = 0; axis < 4; axis++) {
            double spread = cluster->spreads[axis];
            if (spread > most && (!fine_overall || spread > FINE_FOR_ONE * (double)cluster->uses)) {
                most = spread;
                worst = cluster;
                worst_axis = axis;
            }
        }
    }
    if (!worst)
        return false;
    int limit = isinf(most) ? 255 : (int)(worst->sums[worst_axis] / worst->uses);
    uint32_t middle = worst->start;
    /* Every shade is swapped, as a branch would be mispredicted half the time. */
    for (uint32_t i = worst->start; i < worst->end; i++) {
        bool is_low = shades[i].point[worst_axis] <= limit;
        struct shade shade = shades[i];
        shades[i] = shades[middle];
        shades[middle] = shade;
        middle += is_low;
    }
    if (middle - worst->start < worst->end - middle) {
        struct cluster low = cluster_of(shades, worst->start, middle);
        clusters[count] = remainder_of(*worst, &low);
        *worst = low;
    } else {
        clusters[count] = cluster_of(shades, middle, worst->end);
        *worst = remainder_of(*worst, &clusters[count]);
    }
    return true;
}

static union pixel color_at(const int16_t point[4]) {
    int alpha = clamp_int(point[3], LEAST_VISIBLE_ALPHA, 255);
    uint8_t channels[3];
    for (int axis = 0; axis < 3; axis++)
        channels[axis] = (uint8_t)min_int(scale_rounded(point[axis], 255, alpha), 255);
    return (union pixel){{channels[0], channels[1], channels[2], (uint8_t)alpha}};
}

/* Fills the palette, gives each shade its index there, and returns the number of colours. `fine` is the mean
 * squared error that is good enough. */
static int choose_palette(struct histogram *histogram, int colors, double fine, union pixel *palette) {
    if (histogram->count <= (uint32_t)colors) {
        for (uint32_t i = 0; i < histogram->count; i++) {
            palette[i] = histogram->shades[i].color;
            histogram->shades[i].index = (uint8_t)i;
        }
        return (int)histogram->count;
    }
    struct shade *sorted = mem_copy(histogram->shades, histogram->count * sizeof *sorted);
    struct cluster clusters[PALETTE_SIZE] = {cluster_of(sorted, 0, histogram->count)};
    int count = 1;
    while (count < colors && split_worst(sorted, clusters, count, fine))
        count++;
    free(sorted);

    nearest_search *nearest = nearest_best();
    int16_t points[PALETTE_SIZE][4] = {{0}};
    for (int round = 0; round <= REFINEMENTS; round++) {
        for (int i = 0; i < count; i++) {
            for (int axis = 0; axis < 4 && clusters[i].uses; axis++)
                points[i][axis] = (int16_t)scale_rounded(clusters[i].sums[axis], 1, clusters[i].uses);
            palette[i] = color_at(points[i]);
            clusters[i] = (struct cluster){0};
        }
        struct centres centres;
        centres_set(&centres, points, count);
        for (size_t at = 0; at < (size_t)histogram->count; at++) {
            struct shade *shade = &histogram->shades[at];
            int index = nearest(&centres, shade->point);
            shade->index = (uint8_t)index;
            clusters[index].uses += shade->uses;
#pragma GCC unroll 4
            for (int axis = 0; axis < 4; axis++)
                clusters[index].sums[axis] += (int64_t)shade->uses * shade->point[axis];
        }
    }
    return count;
}

/* Stops early once there are more than `most` shades. Returns how many pixels it found visible. */
static int64_t count_shades(struct histogram *histogram, const struct image *images, int count,
                            uint32_t most) {
    resize(histogram, FIRST_SLOTS);
    int64_t visible = 0;
    uint32_t last = 0, index = 0;
    for (const struct image *image = images; image < images + count && histogram->count <= most; image++) {
        for (int y = 0; y < image->height; y++) {
            for (const union pixel *at = image_row(image, y), *end = at + image->width; at < end; at++) {
                if (!at->a)
                    continue;
                if (at->word != last)
                    index = index_of(histogram, *at);
                last = at->word;
                histogram->shades[index].uses++;
                visible++;
            }
        }
    }
    return visible;
}

static uint8_t replacement_of(const struct histogram *histogram, union pixel color) {
    return histogram->shades[slot_for(histogram, color.word)->index].index;
}

static void histogram_free(struct histogram *histogram) {
    free(histogram->shades);
    free(histogram->slots);
}

void quantize(const struct image *images, int count, int colors) {
    struct histogram histogram = {0};
    union pixel palette[PALETTE_SIZE];
    count_shades(&histogram, images, count, UINT32_MAX);
    choose_palette(&histogram, colors, FINE_OVERALL, palette);
    for (const struct image *image = images; image < images + count; image++)
        for (int y = 0; y < image->height; y++)
            for (union pixel *at = image_row(image, y), *end = at + image->width; at < end; at++)
                *at = at->a ? palette[replacement_of(&histogram, *at)] : *at;
    histogram_free(&histogram);
}

/* Transparency has index 0 if `first_visible` is 1. */
static void write_indexes(const struct histogram *histogram, const struct image *image, int first_visible,
                          uint8_t *indexes) {
    uint32_t last = 0;
    uint8_t index = 0;
    for (int y = 0; y < image->height; y++) {
        for (const union pixel *at = image_row(image, y), *end = at + image->width; at < end; at++) {
            if (at->word != last)
                index = at->a ? (uint8_t)(first_visible + replacement_of(histogram, *at)) : 0;
            last = at->word;
            *indexes++ = index;
        }
    }
}

bool quantize_to_indexes(const struct image *images, int count, struct indexing *indexing) {
    struct histogram histogram = {0};
    int64_t pixels = (int64_t)images->width * images->height * count;
    int64_t visible = count_shades(&histogram, images, count, indexing->exact ? PALETTE_SIZE : UINT32_MAX);
    int first_visible = visible < pixels, colors = indexing->most_colors - first_visible;
    bool ok = !indexing->exact || histogram.count <= (uint32_t)colors;
    indexing->colors = 0;
    indexing->error = 0;
    if (ok) {
        double fine =
            fmin(FINE_OVERALL, indexing->error_a_pixel * (double)pixels / (double)(visible + !visible));
        union pixel *palette = indexing->palette + first_visible;
        indexing->palette[0] = (union pixel){{0}};
        indexing->colors = first_visible + choose_palette(&histogram, colors, fine, palette);
        for (size_t at = 0; at < (size_t)histogram.count; at++) {
            const struct shade *shade = &histogram.shades[at];
            indexing->error +=
                (int64_t)shade->uses *
                pixel_distance(pixel_premultiply(shade->color), pixel_premultiply(palette[shade->index]));
        }
        for (int i = 0; i < count; i++)
            write_indexes(&histogram, &images[i], first_visible, indexing->indexes[i]);
    }
    histogram_free(&histogram);
    return ok;
}
