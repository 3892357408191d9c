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
    union pixel color; /* at the end, its replacement */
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

static int16_t premultiplied(int channel, int alpha) {
    return (int16_t)((channel * alpha + 127) / 255);
}

static uint32_t index_of(struct histogram *histogram, union pixel color) {
    struct slot *slot = slot_for(histogram, color.word);
    if (slot->color)
        return slot->index;
    *slot = (struct slot){color.word, histogram->count};
    histogram->shades[histogram->count++] = (struct shade){
        {premultiplied(color.r, color.a), premultiplied(color.g, color.a), premultiplied(color.b, color.a),
         (int16_t)(color.a == 255 ? 255 + OPAQUE_GAP : color.a)},
        0,
        color};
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

static bool is_fine_overall(const struct cluster *clusters, int count) {
    double excess = 0;
    for (int i = 0; i < count; i++) {
        excess -= FINE_OVERALL * (double)clusters[i].uses;
        for (int axis = 0; axis < 4; axis++)
            excess += clusters[i].spreads[axis];
    }
    return excess < 0;
}

/* Cuts the cluster with the most error in two at its mean. False if none needs it. */
static bool split_worst(struct shade *shades, struct cluster *clusters, int count) {
    bool fine_overall = is_fine_overall(clusters, count);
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

/* Splitting finds the centres roughly; a few rounds of k-means settle them. */
static void choose_replacements(struct histogram *histogram, int colors) {
    struct shade *sorted = mem_copy(histogram->shades, histogram->count * sizeof *sorted);
    struct cluster clusters[PALETTE_SIZE] = {cluster_of(sorted, 0, histogram->count)};
    int count = 1;
    while (count < colors && split_worst(sorted, clusters, count))
        count++;
    free(sorted);

    nearest_search *nearest = nearest_best();
    int16_t points[PALETTE_SIZE][4] = {{0}};
    union pixel palette[PALETTE_SIZE];
    for (int round = 0; round <= REFINEMENTS; round++) {
        for (int i = 0; i < count; i++) {
            for (int axis = 0; axis < 4 && clusters[i].uses; axis++)
                points[i][axis] = (int16_t)scale_rounded(clusters[i].sums[axis], 1, clusters[i].uses);
            palette[i] = color_at(points[i]);
            clusters[i] = (struct cluster){0};
        }
        struct centres centres;
        centres_set(&centres, points, count);
        for (struct shade *shade = histogram->shades; shade < histogram->shades + histogram->count; shade++) {
            int index = nearest(&centres, shade->point);
            shade->color = palette[index];
            clusters[index].uses += shade->uses;
#pragma GCC unroll 4
            for (int axis = 0; axis < 4; axis++)
                clusters[index].sums[axis] += (int64_t)shade->uses * shade->point[axis];
        }
    }
}

/* Counts each visible colour or, with `replace`, swaps it for its replacement. */
static inline void visit_visible(const struct image *image, struct histogram *histogram, bool replace) {
    uint32_t last = 0, index = 0;
    for (int y = 0; y < image->height; y++) {
        for (union pixel *at = image_row(image, y), *end = at + image->width; at < end; at++) {
            if (!at->a)
                continue;
            if (at->word != last)
                index = replace ? slot_for(histogram, at->word)->index : index_of(histogram, *at);
            last = at->word;
            if (replace)
                *at = histogram->shades[index].color;
            else
                histogram->shades[index].uses++;
        }
    }
}

void quantize(const struct image *images, int count, int colors) {
    struct histogram histogram = {0};
    resize(&histogram, FIRST_SLOTS);
    for (int i = 0; i < count; i++)
        visit_visible(&images[i], &histogram, false);
    if (histogram.count > (uint32_t)colors) {
        choose_replacements(&histogram, colors);
        for (int i = 0; i < count; i++)
            visit_visible(&images[i], &histogram, true);
    }
    free(histogram.shades);
    free(histogram.slots);
}
