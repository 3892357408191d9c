#include "base/util/memory_host.h"
#include "pack/pipeline/publish.h"
#include "support/disk.h"
#include "support/gif_maker.h"
#include "support/random.h"
#include "support/scratch.h"
#include "support/testing.h"

#define MANIFEST "animations:\n  - gif: \"gifs/*.gif\"\n"

static struct bytes two_frames(struct arena *arena) {
    const union pixel colors[] = {{.r = 255}, {.g = 255}};
    struct buffer gif = {0};
    struct gif_maker *maker = gif_maker_begin(&gif, 2, 2, (struct gif_palette){colors, 2});
    gif_maker_add(maker, &(struct gif_frame){.indexes = (const uint8_t[]){0, 1, 1, 0}, .centiseconds = 10});
    gif_maker_add(maker, &(struct gif_frame){.indexes = (const uint8_t[]){1, 0, 0, 1}, .centiseconds = 20});
    gif_maker_end(maker);
    return (struct bytes){arena_keep(arena, gif.data), gif.size};
}

static void put(struct host *host, const char *path, struct bytes contents) {
    assert_int_equal(folder_make_for(host, path), 0);
    assert_int_equal(file_write(host, path, contents, WRITE_QUICK), 0);
}

/* Builds and publishes the project in `folder`, and returns the zip as the host then holds it. */
static struct bytes built_zip(struct host *host, const char *folder, size_t cached, struct arena *arena) {
    const char *dist = arena_format(arena, "%s/dist", folder);
    struct build_options options = {.manifest_path = arena_format(arena, "%s/manifest.yml", folder),
                                    .cache_host = host,
                                    .cache_folder = arena_keep(arena, publish_cache_folder(dist))};
    struct build build;
    struct diag diag = {0};
    REQUIRE(build_make(host, &build, &options, &diag) && publish(&build, dist, &diag), "%s",
            diag.items[0].message);
    assert_int_equal(build.cached, cached);
    build_free(&build);
    diag_free(&diag);
    struct buffer zip = {0};
    assert_int_equal(file_read(host, arena_format(arena, "%s/emoji.zip", dist), SIZE_MAX, &zip), 0);
    return (struct bytes){arena_keep(arena, zip.data), zip.size};
}

static void a_whole_pack_builds_in_memory_as_on_disk(void **state) {
    struct scratch *scratch = *state;
    struct arena *arena = &scratch->arena;
    scratch_write_text(scratch, "manifest.yml", MANIFEST);
    scratch_write(scratch, "gifs/猫.gif", two_frames(arena));
    struct bytes on_disk = built_zip(DISK, scratch->path, 0, arena);

    struct host *memory = memory_host_new(NULL);
    put(memory, "/project/manifest.yml", bytes_of_string(MANIFEST));
    put(memory, "/project/gifs/猫.gif", two_frames(arena));
    assert_true(bytes_equal(built_zip(memory, "/project", 0, arena), on_disk));
    assert_true(bytes_equal(built_zip(memory, "/project", 1, arena), on_disk));
    assert_int_equal(file_kind(memory, "project/manifest.lock"), FILE_REGULAR);
    memory_host_free(memory);
}

static const char *describe(struct host *host, const char *folder, struct arena *arena) {
    struct strings names = {0};
    struct buffer all = {0}, contents = {0};
    folder_list(host, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
        if (file_read(host, path, SIZE_MAX, &contents) == 0)
            buffer_format(&all, "%s=%s ", names.items[i], buffer_string(&contents));
        else
            buffer_format(&all, "%s{%s} ", names.items[i], describe(host, path, arena));
    }
    strings_free(&names);
    buffer_free(&contents);
    return arena_keep(arena, buffer_take(&all));
}

/* Returns whether the change was made. */
static bool change_at_random(struct host *host, const char *folder, int step, struct arena *arena) {
    static const char *const names[] = {"a", "b", "a/a", "a/b", "b/a", "a/a/a", "./b/b"};
    struct random random = {(uint64_t)step};
    const char *path = arena_format(arena, "%s/%s", folder, names[random_next(&random) % COUNT_OF(names)]);
    const char *other = arena_format(arena, "%s/%s", folder, names[random_next(&random) % COUNT_OF(names)]);
    switch (random_between(&random, 0, 4)) {
    case 0:
        return file_write(host, path, bytes_of_string(arena_format(arena, "%d", step)), WRITE_ATOMIC) == 0;
    case 1:
        return folder_make(host, path) == 0;
    case 2:
        return file_remove(host, path) == 0;
    case 3:
        return folder_remove_if_empty(host, path) == 0;
    default:
        return file_kind(host, path) == FILE_REGULAR && file_move(host, path, other) == 0;
    }
}

static void laid_over_a_disk_it_acts_as_one_and_leaves_it_alone(void **state) {
    struct scratch *scratch = *state;
    struct arena *arena = &scratch->arena;
    struct host *disk = DISK, *memory = memory_host_new(disk);
    const char *lower = scratch_path(scratch, "lower"), *model = scratch_path(scratch, "model");
    scratch_write_text(scratch, "lower/a/b", "old");
    scratch_write_text(scratch, "model/a/b", "old");
    for (int step = 0; step < 600; step++) {
        assert_int_equal(change_at_random(memory, lower, step, arena),
                         change_at_random(disk, model, step, arena));
        assert_string_equal(describe(memory, lower, arena), describe(disk, model, arena));
    }
    assert_string_equal(describe(disk, lower, arena), "a{b=old } ");
    memory_host_free(memory);
}

static void note_change(void *context, const struct memory_change *change) {
    buffer_format(context, "%s=%s ", change->path,
                  change->kind == FILE_MISSING ? "gone" : (const char *)change->contents.data);
}

static void it_tells_what_changed_since_a_moment(void **state) {
    (void)state;
    struct host *memory = memory_host_new(NULL);
    struct buffer seen = {0};
    put(memory, "a", bytes_of_string("1"));
    put(memory, "b", bytes_of_string("2"));
    int64_t moment = memory_host_changes(memory, 0, note_change, &seen);
    assert_int_equal(file_move(memory, "b", "c"), 0);
    memory_host_changes(memory, moment, note_change, &seen);
    assert_string_equal(buffer_string(&seen), "/a=1 /b=2 /b=gone /c=2 ");
    buffer_free(&seen);
    memory_host_free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_whole_pack_builds_in_memory_as_on_disk, scratch_setup,
                                        scratch_teardown),
        cmocka_unit_test_setup_teardown(laid_over_a_disk_it_acts_as_one_and_leaves_it_alone, scratch_setup,
                                        scratch_teardown),
        cmocka_unit_test(it_tells_what_changed_since_a_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
