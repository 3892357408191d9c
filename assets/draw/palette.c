/* k-means over a histogram, started from the colours that are served worst. */
#include "palette.h"

#include "base/util/memory.h"

#include <math.h>

enum { BINS = 1 << 15, ROUNDS = 8 };

struct cluster {
    double r, g, b, weight;
};

static void cluster_add(struct cluster *cluster, union pixel pixel, double weight) {
    cluster->r += pixel.r * weight;
    cluster->g += pixel.g * weight;
    cluster->b += pixel.b * weight;
    cluster->weight += weight;
}

static union pixel cluster_mean(const struct cluster *cluster) {
    return (union pixel){{lround(cluster->r / cluster->weight), lround(cluster->g / cluster->weight),
                          lround(cluster->b / cluster->weight), 255}};
}

static int difference(union pixel a, union pixel b) {
    int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

int palette_nearest(const struct palette *palette, union pixel pixel) {
    int nearest = 0;
    for (int i = 1; i < palette->count; i++)
        if (difference(palette->colors[i], pixel) < difference(palette->colors[nearest], pixel))
            nearest = i;
    return nearest;
}

/* False if every colour is matched exactly already. */
static bool add_worst_served(struct palette *palette, const struct cluster *bins) {
    double worst = 0;
    for (int i = 0; i < BINS; i++) {
        if (bins[i].weight == 0)
            continue;
        union pixel mean = cluster_mean(&bins[i]);
        int miss = palette->count ? difference(palette->colors[palette_nearest(palette, mean)], mean) : 1;
        if (miss * bins[i].weight > worst) {
            worst = miss * bins[i].weight;
            palette->colors[palette->count] = mean;
        }
    }
    palette->count += worst > 0;
    return worst > 0;
}

static void recentre(struct palette *palette, const struct cluster *bins) {
    struct cluster clusters[COUNT_OF(palette->colors)] = {0};
    for (int i = 0; i < BINS; i++) {
        if (bins[i].weight > 0) {
            union pixel mean = cluster_mean(&bins[i]);
            cluster_add(&clusters[palette_nearest(palette, mean)], mean, bins[i].weight);
        }
    }
    for (int i = 0; i < palette->count; i++)
        if (clusters[i].weight > 0)
            palette->colors[i] = cluster_mean(&clusters[i]);
}

struct palette palette_choose(const struct image *image, int most) {
    struct cluster *bins = mem_alloc(BINS, sizeof *bins);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            union pixel pixel = image_row(image, y)[x];
            if (is_shown(pixel))
                cluster_add(&bins[pixel.r >> 3 << 10 | pixel.g >> 3 << 5 | pixel.b >> 3], pixel, 1);
        }
    }
    struct palette palette = {0};
    while (palette.count < most && add_worst_served(&palette, bins))
        continue;
    for (int round = 0; round < ROUNDS; round++)
        recentre(&palette, bins);
    free(bins);
    return palette;
}
