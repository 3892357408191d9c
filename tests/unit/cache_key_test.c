/* The cache and the sheet memory never serve a sheet that other keys made. The keys and their values come
 * from the table, so a new key is tested as soon as it has a row. */
#include "pack/pipeline/sheet_memory.h"

#include "base/util/memory_host.h"
#include "pack/manifest/keys.h"
#include "pack/pipeline/build.h"
#include "picture/codec/png_encode.h"
#include "support/random.h"
#include "support/testing.h"

static void put(struct host *host, const char *path, struct bytes contents) {
    assert_int_equal(file_write(host, path, contents, WRITE_QUICK), 0);
}

static void put_sheet(struct host *host) {
    struct random random = {1};
    struct image picture = image_new(64, 48);
    for (int i = 0; i < picture.width * picture.height; i++)
        picture.pixels[i].word = (uint32_t)random_next(&random) | 0xFF000000;
    struct buffer png = {0};
    png_encode(&picture, &png);
    put(host, "/s.png", buffer_bytes(&png));
    buffer_free(&png);
    image_free(&picture);
}

static void add_each(struct strings *values, const char *const *texts) {
    for (; *texts; texts++)
        strings_add(values, mem_string(*texts));
}

#define ADD(...) add_each(values, (const char *const[]){__VA_ARGS__, NULL})

/* Values that all mean different things. Each number of a pair or a list changes alone. */
static void list_values(const struct key_rule *rule, struct strings *values) {
    switch (rule->type) {
    case TYPE_NUMBER:
        for (int i = 0; i < 2; i++)
            strings_add(values, mem_format("%d", rule->least + i));
        break;
    case TYPE_CHOICE:
    case TYPE_CHOICES:
        add_each(values, rule->choices);
        break;
    case TYPE_SWITCH:
        ADD("true", "false");
        break;
    case TYPE_PAIR:
        ADD("4x4", "4x8", "8x4");
        break;
    case TYPE_ORDER:
        ADD("[0, 1]", "[0, 2]", "[1, 2]", "[0, 1, 2]");
        break;
    case TYPE_DELAYS:
        ADD("50", "60", "[50, 50, 50, 60]", "[50, 50, 50, 70]");
        break;
    case TYPE_FPS:
        ADD("4", "5");
        break;
    case TYPE_SECONDS:
        ADD("0.1", "0.2");
        break;
    case TYPE_COLOUR:
        ADD("'#ffffff'", "'#ffff00'");
        break;
    case TYPE_COLOURS:
        ADD("red", "blue", "[red, blue]", "[red, green]");
        break;
    case TYPE_CHARACTER:
        ADD("U+E900", "U+E901");
        break;
    case TYPE_TEXT:
    case TYPE_TEXTS:
        ADD("one", "two");
        break;
    default:
        FAIL("give this test values for the type of `%s`", rule->name);
    }
    if (rule->word)
        ADD(rule->word);
}

static enum mode mode_that_honours(const struct key_rule *rule) {
    enum mode mode = MODE_TIMELINE;
    while (rule->only_modes && !(rule->only_modes >> mode & 1))
        mode = mode == MODE_TIMELINE ? MODE_LEGACY : mode + 1;
    return mode;
}

static void build_with(struct host *host, struct build_options options, struct build *build) {
    struct diag diag = {0};
    options.manifest_path = "/manifest.yml";
    REQUIRE(build_make(host, build, &options, &diag), "%s", diag.items[diag.count - 1].message);
    diag_free(&diag);
}

static void check_value(struct host *host, struct build_options keeping, const struct key_rule *rule,
                        const char *value, bool is_first) {
    char *manifest =
        mem_format("defaults: {mode: %s, cell: 16x16, count: 4}\n"
                   "animations: [{%s, %s: %s}]\n",
                   mode_name(mode_that_honours(rule)),
                   rule->group == GROUP_TEXT || rule == &key_rules[KEY_EFFECT] ? "text: A" : "sheet: s.png",
                   rule->name, value);
    put(host, "/manifest.yml", bytes_of_string(manifest));
    struct build fresh, kept, again;
    build_with(host, (struct build_options){0}, &fresh);
    build_with(host, keeping, &kept);
    build_with(host, keeping, &again);
    REQUIRE(bytes_equal(kept.zip, fresh.zip) && bytes_equal(again.zip, fresh.zip) &&
                json_equal(kept.report, fresh.report) && json_equal(again.report, fresh.report),
            "a kept sheet changes the pack of %s", manifest);
    REQUIRE(again.cached == 1 && kept.cached == (!is_first && rule->group == GROUP_CHAT),
            "%zu and then %zu sheets were kept for %s", kept.cached, again.cached, manifest);
    build_free(&again);
    build_free(&kept);
    build_free(&fresh);
    free(manifest);
}

static void check_every_key(bool in_memory) {
    for (const struct key_rule *rule = key_rules; rule < key_rules + ANIMATION_KEYS; rule++) {
        /* These choose files, whose contents the tests in tests/cli change. */
        if (rule->group == GROUP_SOURCE || rule == &key_rules[KEY_TYPEFACE])
            continue;
        struct host *host = memory_host_new(NULL);
        put_sheet(host);
        struct build_options keeping = {.cache_host = host,
                                        .cache_folder = in_memory ? NULL : "/cache",
                                        .memory = in_memory ? sheet_memory_new() : NULL};
        struct strings values = {0};
        list_values(rule, &values);
        for (size_t i = 0; i < values.count; i++)
            check_value(host, keeping, rule, values.items[i], i == 0);
        strings_free(&values);
        sheet_memory_free(keeping.memory);
        memory_host_free(host);
    }
}

static void every_setting_is_in_the_key_of_the_cache(void **state) {
    (void)state;
    check_every_key(false);
}

static void every_setting_is_in_the_key_of_the_memory(void **state) {
    (void)state;
    check_every_key(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_in_the_key_of_the_cache),
        cmocka_unit_test(every_setting_is_in_the_key_of_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
