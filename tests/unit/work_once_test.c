/* Costly work is done once: counted here, as a timed test could not tell. */
#include "base/util/memory_host.h"
#include "base/util/text.h"
#include "pack/pipeline/build.h"
#include "picture/codec/decoder.h"
#include "picture/codec/png_encode.h"
#include "support/random.h"
#include "support/testing.h"

#define FRAMES 12

struct counter {
    struct reader reader;
    struct image image;
    int reads;
};

static bool count_frame(struct reader *reader, int index, struct frame *frame) {
    struct counter *self = (struct counter *)reader;
    self->reads++;
    random_fill(&(struct random){(uint64_t)index}, &self->image);
    *frame = (struct frame){self->image, image_bounds(&self->image), false};
    return true;
}

static void release_counter(struct reader *reader) {
    image_free(&((struct counter *)reader)->image);
}

static void a_source_is_decoded_once(void **state) {
    (void)state;
    const struct sheet_spec specs[] = {
        {.mode = MODE_TIMELINE, .pages = 1, .size = 44, .height = 11},
        {.mode = MODE_TIMELINE, .pages = PAGES_AUTO, .size = 100, .colors = 256, .height = 11},
        {.mode = MODE_SPRITE, .pages = 1, .height = 8},
    };
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        struct diag diag = {0};
        struct counter *counter = mem_alloc(1, sizeof *counter);
        *counter = (struct counter){
            {.diag = &diag, .read = count_frame, .release = release_counter}, image_new(330, 110), 0};
        decoder_set_size(&counter->reader, 330, 110);
        for (int frame = 0; frame < FRAMES; frame++)
            decoder_add_frame(&counter->reader, DEFAULT_DELAY_US);
        struct sheet sheet;
        assert_true(
            sheet_make(&sheet, &counter->reader, &specs[i], &(struct edit_spec){.play = PLAY_PINGPONG}));
        assert_int_equal(counter->reads, FRAMES);
        sheet_free(&sheet);
        reader_close(&counter->reader);
        diag_free(&diag);
    }
}

/* Reads the files of another host, and counts. */
struct counting_host {
    struct host host, *files;
    int reads;
};

static int pass_status(struct host *host, const char *path, struct file_status *status) {
    return file_status(((struct counting_host *)host)->files, path, status);
}

static int count_file(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    struct counting_host *self = (struct counting_host *)host;
    self->reads += text_ends_with(path, "sheet.png");
    return file_read(self->files, path, limit, contents);
}

static bool has_no_links(struct host *host, const char *path) {
    (void)host;
    (void)path;
    return false;
}

static char *pass_real_path(struct host *host, const char *path) {
    struct host *files = ((struct counting_host *)host)->files;
    return files->real_path(files, path);
}

static int pass_list(struct host *host, const char *path, struct strings *names) {
    return folder_list(((struct counting_host *)host)->files, path, names);
}

static void five_hundred_states_read_their_sheet_once(void **state) {
    (void)state;
    struct host *files = memory_host_new(NULL);
    struct buffer png = {0}, manifest = {0};
    struct image sheet = image_new(8, 4 * 500);
    random_fill(&(struct random){1}, &sheet);
    png_encode(&sheet, &png);
    buffer_add_string(&manifest, "- sheet: sheet.png\n  cell: 4x4\n  trim: true\n  states:\n");
    for (int row = 0; row < 500; row++)
        buffer_format(&manifest, "    s%d: {row: %d}\n", row, row);
    assert_int_equal(file_write(files, "/sheet.png", buffer_bytes(&png), WRITE_QUICK), 0);
    assert_int_equal(file_write(files, "/manifest.yml", buffer_bytes(&manifest), WRITE_QUICK), 0);

    struct counting_host counting = {{pass_status, has_no_links, pass_real_path, count_file, pass_list,
                                      .run = files->run, .attempt = files->attempt},
                                     files,
                                     0};
    struct build build;
    struct diag diag = {0};
    REQUIRE(
        build_make(&counting.host, &build, &(struct build_options){.manifest_path = "/manifest.yml"}, &diag),
        "%s", diag.items[0].message);
    assert_int_equal(build.pack.count, 500);
    assert_int_equal(counting.reads, 1);
    build_free(&build);
    diag_free(&diag);
    image_free(&sheet);
    buffer_free(&manifest);
    buffer_free(&png);
    memory_host_free(files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_is_decoded_once),
        cmocka_unit_test(five_hundred_states_read_their_sheet_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
