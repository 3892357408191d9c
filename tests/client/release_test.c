/* One zip serves every release: known, in between, and still to come. */
#include "base/util/json.h"
#include "client/expect.h"
#include "client/sampler.h"
#include "client/suites.h"
#include "support/command.h"

static void unknown_formats_show_stills(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    bench_build(bench, "");
    struct release next = later_release;
    next.format = releases[RELEASE_COUNT - 1].format + 1;
    next.minor = 0;
    bench_load(bench, bench->pack, &next);
    bench_load(bench, bench->pack, &later_release);
    for (struct release snapshot = *release_named("26.3"); ++snapshot.format < FORMAT_WORLD_DEFINE;) {
        bench_load(bench, bench->pack, &snapshot);
    }
    size_t unknown = bench->screen_count;
    for (size_t i = 0; i < bench->screen_count; i++) {
        const struct screen *screen = &bench->screens[i];
        assert_int_equal(screen->client->programs[screen->pass].id, screen->stock->programs[screen->pass].id);
    }
    bench_load(bench, bench->pack, &releases[RELEASE_COUNT - 1]);
    for (const struct sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        const struct run *text = bench_text(bench, sample->name, (union pixel){{255, 255, 255, 128}});
        struct line still;
        struct line playing;
        client_lay_out(bench->screens[0].client, text, &still);
        client_lay_out(bench->screens[unknown].client, text, &playing);
        assert_int_equal((int)still.advance, (int)playing.advance);
        bench->screen_count = unknown;
        expect_width(bench, text, sample->width);
        expect_sample_still(bench, text, sample);
    }
}

static void later_releases_play_if_asked_to(void **state) {
    struct bench *bench = *state;
    const struct sample *samples = sampler_add(bench, false);
    bench_build(bench, "newer_clients: animate");
    bench_load(bench, bench->pack, &later_release);
    expect_sampler_plays(bench, samples);
}

/* A snapshot's format lies between two releases'. The model takes it for the earlier of them.
 * Those of 26.4 get stills. */
static void overlays_leave_no_gap_between_formats(void **state) {
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 8, 8, 3, "");
    bench_build(bench, "");
    for (size_t i = 0; i < RELEASE_COUNT; i++) {
        int end = releases[i].format < FORMAT_SHADERC ? releases[i + 1].format : releases[i].format + 1;
        for (struct release snapshot = releases[i]; snapshot.format < end; snapshot.format++) {
            snapshot.name = arena_format(bench->arena, "format %d", snapshot.format);
            snapshot.minor = snapshot.format > FORMAT_LAST_WITHOUT_MINOR ? 9 : 0;
            bench->screen_count = 0;
            bench_load(bench, bench->pack, &snapshot);
            expect_frame(bench, bench_text(bench, "a", WHITE), 3, &clip->frames[1]);
        }
    }
}

/* Greyscale is for the letters of TrueType fonts, and never meets a sheet. */
static void every_variant_draws_as_the_games(void **state) {
    static const enum variant variants[] = {VARIANT_GRAYSCALE, VARIANT_DEPTH_BOUNDS, VARIANT_TRANSMITTANCE,
                                            VARIANT_ACCUMULATE, VARIANT_ACCUMULATE | VARIANT_GRAYSCALE};
    struct bench *bench = *state;
    const struct clip *clip = bench_add_noise(bench, "a", 8, 8, 3, "");
    bench_build(bench, "");
    struct image soft = image_new(8, 8);
    arena_keep(bench->arena, soft.pixels);
    noise_fill(&bench->random, &soft);
    struct glyph letter = glyph_of_picture(&soft, 8, 7);
    for (const struct release *release = release_named("26.2"); release < releases + RELEASE_COUNT;
         release++) {
        bench->screen_count = 0;
        bench_load(bench, bench->pack, release);
        bench_compile_variants(bench);
        for (size_t i = 0; i < COUNT_OF(variants) && variants[i] < release_variant_count(release); i++) {
            bench->screen_count = 0;
            bench_load(bench, bench->pack, release_in_variant(bench->arena, release, variants[i]));
            /* Each shader is slow to compile, so this is only world text on Vulkan. */
            bench->screens[0] = bench->screens[PASS_COUNT + PASS_WORLD];
            bench->screen_count = 1;
            expect_unchanged(bench, &letter, (union pixel){{255, 200, 100, 160}});
            if (!(variants[i] & VARIANT_GRAYSCALE)) {
                expect_frame(bench, bench_text(bench, "a", (union pixel){{255, 255, 255, 160}}), 3,
                             &clip->frames[1]);
            }
        }
    }
}

enum { DEMO_SIDE = 40, DEMO_MOMENTS = 7 };

/* Whether the animation changes during its loop. At no time may it look like its raw sheet. */
static bool moves_on(struct bench *bench, const struct screen *screen, const json_t *entry) {
    const char *name = json_get_string(entry, "name");
    struct line line;
    client_lay_out(screen->client, bench_text(bench, name, WHITE), &line);
    struct scene scene = framing(bench, screen, &line, 0, DEMO_SIDE, DEMO_SIDE);
    struct image first = screen_image_new(DEMO_SIDE, DEMO_SIDE);
    struct image other = screen_image_new(DEMO_SIDE, DEMO_SIDE);
    client_draw(screen->client, bench->atlas, &line, &scene, &first);
    client_draw(screen->stock, bench->atlas, &line, &scene, &other);
    /* Without the shader a timeline shows a still, which may be its first frame. */
    bool is_raw =
        !text_equal(json_get_string(entry, "mode"), "timeline") && first_difference(&first, &other, 1) < 0;
    bool moves = false;
    for (int i = 1; i < DEMO_MOMENTS && !moves; i++) {
        scene.ticks = json_number_value(json_object_get(entry, "loop_ms")) / 50 * i / DEMO_MOMENTS;
        client_draw(screen->client, bench->atlas, &line, &scene, &other);
        moves = first_difference(&first, &other, 1) >= 0;
    }
    image_free(&first);
    image_free(&other);
    return moves && !is_raw;
}

static void check_example_plays(struct bench *bench, const char *manifest) {
    char *root = arena_keep(bench->arena, realpath(".", NULL));
    const char *copy[] = {"cp",
                          "-R",
                          arena_format(bench->arena, "%s/packs", root),
                          arena_format(bench->arena, "%s/assets", root),
                          ".",
                          NULL};
    assert_int_equal(command_run(bench->scratch, copy).status, 0);
    bench_build_file(bench, manifest);
    bench_load_everywhere(bench, bench->pack);
    const json_t *entries = json_object_get(bench->report, "animations");
    int animated = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (json_int_or(json_object_get(entry, "frames"), 0) < 2) {
            continue;
        }
        animated++;
        for (const struct screen *screen = bench->screens; screen < bench->screens + bench->screen_count;
             screen++) {
            REQUIRE(moves_on(bench, screen, entry), "%s, %s text: %s does not play",
                    screen->client->release->name, pass_name(screen->pass), json_get_string(entry, "name"));
        }
    }
    assert_true(animated >= 10);
}

static void demo_pack_plays(void **state) {
    check_example_plays(*state, "packs/demo/manifest.yml");
}

static void classic_pack_plays(void **state) {
    check_example_plays(*state, "packs/classic/manifest.yml");
}

int release_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(unknown_formats_show_stills, gpu),
        BENCH_TEST(later_releases_play_if_asked_to, gpu),
        BENCH_TEST(overlays_leave_no_gap_between_formats, gpu),
        BENCH_TEST(every_variant_draws_as_the_games, gpu),
        BENCH_TEST(demo_pack_plays, gpu),
        BENCH_TEST(classic_pack_plays, gpu),
    };
    return cmocka_run_group_tests_name("releases", tests, NULL, NULL);
}
