/* The other tests mean something only if the model draws rightly, and refuses what the game would. */
#include "base/util/text.h"
#include "client/expect.h"
#include "client/model/glsl.h"
#include "client/model/shaderc.h"
#include "client/suites.h"

#include <string.h>

#define GOOD_SECTION                                                                                         \
    "'description': '', 'pack_format': 15, 'supported_formats': [15, 97], 'min_format': 15, 'max_format': "  \
    "97"
#define WITH_OVERLAY(entry) "{'pack': {" GOOD_SECTION "}, 'overlays': {'entries': [{" entry "}]}}"

/* The JSON is typed with single quotes. */
static struct pack *pack_with(struct bench *bench, const char *mcmeta) {
    struct pack *pack = pack_new(bench->arena);
    pack_put_text(pack, "pack.mcmeta", arena_keep(bench->arena, text_replace(mcmeta, "'", "\"")));
    return pack;
}

static struct pack *empty_pack(struct bench *bench) {
    return pack_with(bench, "{'pack': {" GOOD_SECTION "}}");
}

static void expect_refusal(struct bench *bench, const struct pack *pack, const char *name,
                           const char *cause) {
    const struct release *release = release_named(name);
    const struct client *client = client_open(bench->arena, bench->gpu, release, pack, &bench->diag);
    bool accepted = client && (release->format < FORMAT_ONE_TEXT_SHADER ||
                               shaderc_accepts(bench->gpu->shaderc, client->assets, release, &bench->diag));
    REQUIRE(!accepted && strstr(bench_refusal(bench), cause), "%s should say \"%s\", but says %s", name,
            cause, accepted ? "nothing" : bench_refusal(bench));
}

static union pixel draw_white_texel(struct bench *bench, const struct screen *screen,
                                    const struct glyph *glyph) {
    struct line line;
    client_lay_out(screen->stock, &(struct run){.glyph = glyph, .color = rgb(0xFF80FF)}, &line);
    struct scene scene = framing(bench, screen, &line, 0, 1, 1);
    struct image seen = screen_image_new(1, 1);
    client_draw(screen->stock, bench->atlas, &line, &scene, &seen);
    assert_int_equal(seen.pixels[0].word, BACKDROP.word);
    union pixel middle = image_row(&seen, seen.height / 2)[seen.width / 2];
    image_free(&seen);
    return middle;
}

static void model_tints_lights_and_fogs_stock_text(void **state) {
    struct bench *bench = *state;
    union pixel white = WHITE;
    struct glyph glyph = glyph_of_picture(&(struct image){&white, 1, 1, 1}, 8, 7);
    bench_load_everywhere(bench, empty_pack(bench));
    for (const struct screen *screen = bench->screens; screen < bench->screens + bench->screen_count;
         screen++) {
        bool dim_gui = screen->pass == PASS_GUI && screen->stock->release->format < FORMAT_GUI_LIGHTMAP;
        union pixel light = screen->pass == PASS_WORLD ? gpu_light(3, 9)
                            : dim_gui                  ? gpu_light(15, 15)
                                                       : WHITE;
        bench->surroundings = (struct surroundings){3, 9, 1, false, {1, 1, 0.5F, 1}};
        union pixel near = draw_white_texel(bench, screen, &glyph);
        assert_int_equal(near.r, light.r);
        assert_in_range(near.g, light.g / 2 - 1, light.g / 2 + 1);
        assert_in_range(near.b, light.b / 2 - 1, light.b / 2 + 1);
        bench->surroundings.distance = 2 * FOG_END;
        assert_int_equal(draw_white_texel(bench, screen, &glyph).word,
                         screen->pass == PASS_WORLD ? FOG_COLOR.word : near.word);
    }
}

static void model_refuses_a_bad_mcmeta(void **state) {
    static const struct {
        const char *release, *mcmeta, *cause;
    } cases[] = {
        {"1.20.1", "{'pack': {" GOOD_SECTION "},}", "not JSON"},
        {"1.20.1", "{'pack': {'description': '', 'min_format': 69, 'max_format': 97}}",
         "pack_format is required"},
        {"1.21.4", "{'pack': {'description': '', 'pack_format': 9, 'supported_formats': [15, 64]}}",
         "outside"},
        {"1.21.9", "{'pack': {'description': '', 'pack_format': 15, 'supported_formats': [15, 97]}}",
         "max_format are required"},
        {"1.21.4", WITH_OVERLAY("'directory': 'a', 'min_format': 88, 'max_format': 88"),
         "formats is required"},
        {"1.21.4", WITH_OVERLAY("'directory': 'a/b', 'formats': 46"), "bad directory"},
        {"26.1", WITH_OVERLAY("'directory': 'a', 'formats': 88, 'min_format': 88, 'max_format': 88"),
         "forbidden"},
        {"26.1", WITH_OVERLAY("'directory': 'a', 'formats': [32, 34], 'min_format': 32, 'max_format': 46"),
         "disagrees"},
    };
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(bench, pack_with(bench, cases[i].mcmeta), cases[i].release, cases[i].cause);
    }
}

static void model_heeds_an_overlays_minor_format(void **state) {
    static const char *const mcmetas[] = {
        WITH_OVERLAY("'directory': 'a', 'min_format': 97, 'max_format': [97, 0]"),
        WITH_OVERLAY("'directory': 'a', 'min_format': 97, 'max_format': 97")};
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(mcmetas); i++) {
        struct pack *pack = pack_with(bench, mcmetas[i]);
        pack_put_text(pack, "a/assets/minecraft/note.txt", "");
        bench_load(bench, pack, release_named("26.3"));
    }
    assert_null(pack_find(bench->screens[0].client->assets, "assets/minecraft/note.txt"));
    assert_non_null(
        pack_find(bench->screens[bench->screen_count - 1].client->assets, "assets/minecraft/note.txt"));
}

static void model_refuses_a_broken_shader(void **state) {
    static const struct {
        const char *release, *file, *from, *to, *cause;
    } cases[] = {
        {"1.20.1", "rendertype_text.vsh", "<fog.glsl>", "<minecraft:fog.glsl>", "is missing"},
        {"1.20.1", "rendertype_text.json", "\"attributes\"", "\"inputs\"", "attributes"},
        {"1.20.5", "rendertype_text.vsh", "(Position, FogShape", "(ProjMat, Position, FogShape",
         "not compile"},
        {"1.21.2", "rendertype_text.json", "minecraft:core/", "", "is missing"},
        {"1.21.6", "rendertype_text.vsh", "sphericalVertexDistance", "vertexDistance", "not link"},
        {"26.2", "rendertype_text.vsh", "fog.glsl", "gone.glsl", "is missing"},
        {"26.2", "text.vsh", "in vec2 UV0;", "in vec2 UV0; uniform sampler2D Sampler1;", "lacks Sampler1"},
        {"26.2", "text.vsh", "in vec2 UV0;", "in vec2 UV0; out float spare;", "spare has no partner"},
        {"26.3", "text.vsh", "#include", "#moj_import", "not compile"},
        {"26.3", "text.vsh", "vec4(1)", "vec4(gl_VertexID)", "glslc refuses"},
        {"26.3", "text.vsh", "#include <minecraft:projection.glsl>",
         "#include <minecraft:projection.glsl>\n#include <minecraft:fog.glsl>", "lacks Fog"},
        {"26.4", "text.vsh", "#ifdef AFFECTED_BY_FOG_AND_LIGHT", "#ifndef IS_GUI", "given no lightmap"},
        {"26.3", "text.fsh", "#ifdef OIT_ACCUMULATE", "#ifdef OIT_ACCUMULATE\n#error", "glslc refuses"},
    };
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = arena_format(bench->arena, SHADERS "core/%s", cases[i].file);
        const char *stock = pack_text(glsl_stock(bench->arena, release_named(cases[i].release)), path);
        struct pack *pack = empty_pack(bench);
        pack_put_text(pack, path, arena_keep(bench->arena, text_replace(stock, cases[i].from, cases[i].to)));
        expect_refusal(bench, pack, cases[i].release, cases[i].cause);
    }
}

static union pixel white_on(struct bench *bench, const struct pack *pack, const struct release *release,
                            enum pass pass) {
    union pixel *white = arena_alloc(bench->arena, 1, sizeof *white);
    *white = (union pixel){{255, 255, 255, 200}};
    struct glyph glyph = glyph_of_picture(&(struct image){white, 1, 1, 1}, 8, 7);
    const struct client *client = client_open(bench->arena, bench->gpu, release, pack, &bench->diag);
    REQUIRE(client, "%s: %s", release->name, bench_refusal(bench));
    return draw_white_texel(bench, &(struct screen){client, client, pass}, &glyph);
}

static void model_shows_a_fault_that_only_vulkan_has(void **state) {
    struct bench *bench = *state;
    for (const struct release *release = release_named("26.2"); release < releases + RELEASE_COUNT;
         release++) {
        const char *path = SHADERS "core/text.vsh";
        char *text = text_replace(pack_text(glsl_stock(bench->arena, release), path), "texCoord0 = UV0;",
                                  "texCoord0 = UV0;\n#ifdef VULKAN\nvertexColor.a = 0.0;\n#endif");
        struct pack *pack = empty_pack(bench);
        pack_put_text(pack, path, arena_keep(bench->arena, text));
        const struct release *on_vulkan = release_on_vulkan(bench->arena, release);
        assert_int_not_equal(white_on(bench, pack, release, PASS_GUI).word, BACKDROP.word);
        assert_int_equal(white_on(bench, pack, on_vulkan, PASS_GUI).word, BACKDROP.word);
    }
}

/* Otherwise a shader that ignored one would pass. The stand-ins draw both passes of alpha alike. */
static void model_draws_each_variant_in_its_own_way(void **state) {
    static const enum variant variants[] = {VARIANT_PLAIN, VARIANT_GRAYSCALE, VARIANT_TRANSMITTANCE,
                                            VARIANT_ACCUMULATE};
    struct bench *bench = *state;
    union pixel seen[COUNT_OF(variants)];
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        const struct release *release = release_in_variant(bench->arena, release_named("26.4"), variants[i]);
        seen[i] = white_on(bench, NULL, release_on_vulkan(bench->arena, release), PASS_WORLD);
        assert_int_not_equal(seen[i].word, BACKDROP.word);
        for (size_t other = 0; other < i; other++) {
            assert_int_not_equal(seen[i].word, seen[other].word);
        }
    }
}

int model_tests(struct gpu *gpu) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(model_tints_lights_and_fogs_stock_text, gpu),
        BENCH_TEST(model_refuses_a_bad_mcmeta, gpu),
        BENCH_TEST(model_heeds_an_overlays_minor_format, gpu),
        BENCH_TEST(model_refuses_a_broken_shader, gpu),
        BENCH_TEST(model_shows_a_fault_that_only_vulkan_has, gpu),
        BENCH_TEST(model_draws_each_variant_in_its_own_way, gpu),
    };
    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
