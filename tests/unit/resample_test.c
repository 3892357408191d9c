#include "picture/clip/lanczos.h"
#include "picture/clip/resample.h"
#include "support/random.h"
#include "support/testing.h"

#include <string.h>

struct job {
    struct image source;
    struct rect crop;
    int width, height;
};

static struct rect random_part(struct random *random, const struct image *image) {
    int x = random_between(random, 0, image->width - 1), y = random_between(random, 0, image->height - 1);
    return (struct rect){x, y, random_between(random, 1, image->width - x),
                         random_between(random, 1, image->height - y)};
}

static struct job random_job(struct random *random) {
    struct job job = {.source = image_new(random_between(random, 1, 300), random_between(random, 1, 120))};
    random_fill(random, &job.source);
    /* Only the extremes make Lanczos overshoot as far as it can. */
    for (int i = 0, harsh = random_one_in(random, 2); harsh && i < job.source.width * job.source.height; i++)
        job.source.pixels[i].word = random_one_in(random, 2) ? UINT32_MAX : 0;
    job.crop = random_one_in(random, 2) ? image_bounds(&job.source) : random_part(random, &job.source);
    job.width = random_between(random, 1, 70);
    job.height = random_between(random, 1, 70);
    return job;
}

static void expect_as_fresh_scalar(const struct image *result, const struct job *job, int seed) {
    struct resampler *fresh = resampler_new(job->crop, job->width, job->height, &kernels_scalar);
    const struct image *wanted = resampler_run(fresh, &(struct frame){.image = job->source});
    REQUIRE(memcmp(result->pixels, wanted->pixels, (size_t)job->width * job->height * sizeof(union pixel)) ==
                0,
            "seed %d differs", seed);
    resampler_free(fresh);
}

/* Those that this processor has. */
static size_t vector_sets(const struct kernels **sets) {
    const struct kernels *all[] = {kernels_avx2(), kernels_avx512(), kernels_wasm()};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i])
            sets[count++] = all[i];
    return count;
}

static void for_each_vector_set(void (*check)(const struct kernels *kernels, int seed)) {
    const struct kernels *sets[3];
    size_t count = vector_sets(sets);
    if (!count)
        skip();
    for (size_t i = 0; i < count; i++)
        for (int seed = 0; seed < 300; seed++)
            check(sets[i], seed);
}

static void check_resampling(const struct kernels *kernels, int seed) {
    struct job job = random_job(&(struct random){(uint64_t)seed});
    struct resampler *resampler = resampler_new(job.crop, job.width, job.height, kernels);
    expect_as_fresh_scalar(resampler_run(resampler, &(struct frame){.image = job.source}), &job, seed);
    resampler_free(resampler);
    size_t size = (size_t)job.source.width * (size_t)job.crop.height;
    REQUIRE(kernels->hash(job.source.pixels, size) == kernels_scalar.hash(job.source.pixels, size),
            "seed %d hashes differently", seed);
    image_free(&job.source);
}

static void vectors_resample_and_hash_as_the_scalar_code_does(void **state) {
    (void)state;
    for_each_vector_set(check_resampling);
}

static void check_painting(const struct kernels *kernels, int seed) {
    struct random random = {(uint64_t)seed};
    int count = random_between(&random, 1, 200), transparent = (const int[]){-1, 0, 255}[seed % 3];
    struct image palette = image_new(256, 1), row = image_new(count, 1);
    random_fill(&random, &palette);
    random_fill(&random, &row);
    union pixel *before = mem_copy(row.pixels, (size_t)count * sizeof *before);
    uint8_t *indexes = mem_alloc((size_t)count, 1);
    for (int x = 0, index = 255; x < count; x++) {
        if (random_one_in(&random, 1 + seed % 50))
            index = random_one_in(&random, 2) ? transparent : random_between(&random, 0, 255);
        indexes[x] = (uint8_t)index;
    }
    struct pixel_range painted = kernels->paint(row.pixels, indexes, count, palette.pixels, transparent);
    for (int x = 0; x < count; x++) {
        bool shows = indexes[x] != transparent;
        REQUIRE(row.pixels[x].word == (shows ? palette.pixels[indexes[x]] : before[x]).word &&
                    (!shows || (x >= painted.start && x < painted.end && painted.end <= count)),
                "seed %d differs at %d", seed, x);
    }
    free(indexes);
    free(before);
    image_free(&row);
    image_free(&palette);
}

static void every_set_paints_indexes_alike(void **state) {
    (void)state;
    for (int seed = 0; seed < 300; seed++)
        check_painting(&kernels_scalar, seed);
    for_each_vector_set(check_painting);
}

/* The values are those of the released program, which took its sines from glibc. */
static void weights_are_the_same_on_every_platform(void **state) {
    (void)state;
    uint32_t digest = 0;
    for (int from = 1; from <= 600; from += 13) {
        for (int to = 1; to <= 130; to += 7) {
            struct lanczos axis;
            lanczos_make(&axis, from, to);
            for (int i = 0; i < to * axis.taps; i++)
                digest = digest * 31 + (uint16_t)axis.weights[i];
            lanczos_free(&axis);
        }
    }
    assert_int_equal(digest, 0xDB3ED0E4);
}

static void redoing_only_what_changed_gives_the_same_pixels(void **state) {
    (void)state;
    for (int seed = 0; seed < 100; seed++) {
        struct random random = {(uint64_t)seed};
        struct job job = random_job(&random);
        struct resampler *resampler = resampler_new(job.crop, job.width, job.height, kernels_best());
        for (int turn = 0; turn < 4; turn++) {
            struct frame frame = {job.source, random_part(&random, &job.source), false};
            struct image part = image_view(&job.source, frame.changed);
            random_fill(&random, &part);
            expect_as_fresh_scalar(resampler_run(resampler, &frame), &job, seed);
        }
        resampler_free(resampler);
        image_free(&job.source);
    }
}

static void flat_colour_stays_exact_at_any_ratio(void **state) {
    (void)state;
    const union pixel color = {{1, 128, 254, 255}};
    const int widths[] = {1, 3, 63, 65, 1000, 65535};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        struct image source = image_new(widths[i], 3);
        for (int at = 0; at < widths[i] * 3; at++)
            source.pixels[at] = color;
        struct resampler *resampler = resampler_new(image_bounds(&source), 7, 5, kernels_best());
        const struct image *result = resampler_run(resampler, &(struct frame){.image = source});
        for (int at = 0; at < 7 * 5; at++)
            assert_int_equal(result->pixels[at].word, color.word);
        resampler_free(resampler);
        image_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_resample_and_hash_as_the_scalar_code_does),
        cmocka_unit_test(every_set_paints_indexes_alike),
        cmocka_unit_test(weights_are_the_same_on_every_platform),
        cmocka_unit_test(redoing_only_what_changed_gives_the_same_pixels),
        cmocka_unit_test(flat_colour_stays_exact_at_any_ratio),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
