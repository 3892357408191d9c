/* A test's fixture: it runs packgen in a scratch folder, and loads the result in the model. */
#pragma once

#include "client/clip.h"
#include "client/model/client.h"
#include "support/scratch.h"
#include "support/testing.h"

#define WHITE rgb(0xFFFFFF)

static inline union pixel rgb(uint32_t hex) {
    return (union pixel){{hex >> 16, hex >> 8 & 0xFF, hex & 0xFF, 255}};
}

/* One kind of text on one release and back end, with the pack and without it. */
struct screen {
    const struct client *client, *stock;
    enum pass pass;
};

struct bench {
    struct gpu *gpu;
    struct scratch *scratch;
    struct arena *arena; /* the scratch's: it owns all that the functions below return */
    struct random random;
    struct diag diag;
    struct buffer manifest;
    json_t *report;
    struct pack *pack; /* the zip that was built last */
    struct atlas *atlas, *stock_atlas;
    struct surroundings surroundings; /* dim, foggy and modulated, unless a test changes them */
    struct screen screens[2 * RELEASE_COUNT * PASS_COUNT];
    size_t screen_count;
};

/* A cmocka test that finds a fresh bench in `*state`. */
#define BENCH_TEST(test, gpu) cmocka_unit_test_prestate_setup_teardown(test, bench_setup, bench_teardown, gpu)

int bench_setup(void **state);
int bench_teardown(void **state);

/* Adds the clip to the manifest. `keys` is the inside of a YAML flow map, such as "g: 20, tier: 1". */
void bench_add(struct bench *bench, const char *name, const struct clip *clip, const char *keys);

/* Adds a clip from clip_new and returns it. It may be changed only through bench_add. */
const struct clip *bench_add_noise(struct bench *bench, const char *name, int width, int height, int count,
                                   const char *keys);

/* Builds what was added, under these `pack` keys. */
void bench_build(struct bench *bench, const char *pack_keys);

/* Builds a manifest that is in the scratch folder already. */
void bench_build_file(struct bench *bench, const char *manifest);

/* Adds the screens of one release, on each of its back ends. A pack that it refuses fails the test. */
void bench_load(struct bench *bench, const struct pack *pack, const struct release *release);

/* Fails the test unless each release of the screens compiles the pack in all its variants. */
void bench_compile_variants(struct bench *bench);

/* Replaces the screens with those of every release. */
void bench_load_everywhere(struct bench *bench, const struct pack *pack);

/* Builds with the default `pack` keys and loads the zip on every release. */
void bench_start(struct bench *bench);

/* Starts again with an empty atlas of this size. */
void bench_use_atlas(struct bench *bench, int side);

/* An animation's entry in the report. */
const json_t *bench_entry(const struct bench *bench, const char *name);

/* The text that the report gives for an animation, in any colour. */
const struct run *bench_text(const struct bench *bench, const char *name, union pixel color);

/* The latest thing that the model refused. */
const char *bench_refusal(const struct bench *bench);
