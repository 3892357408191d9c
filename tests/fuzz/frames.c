#include "fuzz/frames.h"

#include "base/util/json.h"
#include "fuzz/fuzz.h"
#include "picture/codec/stb.h"
#include "picture/sheet/inspect.h"
#include "picture/sheet/sheet.h"

#include <string.h>

#define MOST_PIXELS (1 << 17)
#define MOST_FRAMES 64
#define SKIPPING_READS 6
#define LIST_LENGTH 4
#define TICK_US 50000

static bool is_slow(const struct outline *outline) {
    return outline->frame_count > MOST_FRAMES ||
           (int64_t)outline->width * outline->height * outline->frame_count > MOST_PIXELS;
}

bool frames_are_slow(struct bytes file) {
    struct diag diag = {0};
    struct reader *reader = reader_open(file, &diag);
    bool slow = reader && is_slow(&reader->outline);
    reader_close(reader);
    diag_free(&diag);
    return slow;
}

static bool same_pixels(const struct image *a, const struct image *b) {
    for (int y = 0; y < a->height; y++)
        if (memcmp(image_row(a, y), image_row(b, y), (size_t)a->width * sizeof(union pixel)) != 0)
            return false;
    return true;
}

/* Keeps `canvas` up to date by `changed` alone, as later stages do. */
static bool read_onto(struct reader *reader, int index, const struct image *canvas) {
    struct frame frame;
    if (!reader_read(reader, index, &frame)) {
        CHECK(reader->diag->errors);
        return false;
    }
    CHECK(frame.image.width == canvas->width && frame.image.height == canvas->height);
    if (!rect_is_empty(frame.changed)) {
        CHECK(rect_contains(image_bounds(canvas), frame.changed));
        struct image part = image_view(&frame.image, frame.changed);
        image_paste(canvas, frame.changed.x, frame.changed.y, &part);
    }
    CHECK(same_pixels(canvas, &frame.image));
    return true;
}

static bool compare_orders(struct reader *plain, struct reader *skipping, struct bytes *settings) {
    const struct outline *outline = &plain->outline;
    struct image frames[MOST_FRAMES], canvas = image_new(outline->width, outline->height);
    int count = 0;
    for (; count < outline->frame_count && read_onto(plain, count, &canvas); count++) {
        CHECK(outline->delays_us[count] > 0);
        frames[count] = image_new(outline->width, outline->height);
        image_paste(&frames[count], 0, 0, &canvas);
    }
    image_clear(&canvas, image_bounds(&canvas));
    for (int i = 0; count && i < SKIPPING_READS; i++) {
        int index = fuzz_choose(settings, 0, count - 1);
        CHECK(read_onto(skipping, index, &canvas));
        CHECK(same_pixels(&canvas, &frames[index]));
    }
    for (int i = 0; i < count; i++)
        image_free(&frames[i]);
    image_free(&canvas);
    return count == outline->frame_count;
}

/* Only what a manifest can ask for. */
static struct sheet_spec choose_spec(struct bytes *settings) {
    struct sheet_spec spec = {.pages = 1};
    static const enum mode modes[] = {MODE_TIMELINE, MODE_GRID, MODE_LEGACY, MODE_SPRITE};
    spec.mode = modes[fuzz_choose(settings, 0, COUNT_OF(modes) - 1)];
    spec.fit = (enum fit)fuzz_choose(settings, FIT_CONTAIN, FIT_COVER);
    spec.filter = (enum filter)fuzz_choose(settings, FILTER_AUTO, FILTER_NEAREST);
    spec.flip = (enum flip)fuzz_choose(settings, FLIP_NONE, FLIP_BOTH);
    int height = fuzz_choose(settings, 0, 255);
    spec.height = spec.mode == MODE_SPRITE ? 8 : height ? height : HEIGHT_SOURCE;
    spec.colors = fuzz_choose(settings, 0, 1) ? fuzz_choose(settings, 32, 256) : 0;
    spec.size = spec.mode == MODE_LEGACY ? 0 : fuzz_choose(settings, 0, 255);
    if (spec.mode == MODE_TIMELINE) {
        int pages = fuzz_choose(settings, 0, 4);
        spec.pages = pages ? pages : PAGES_AUTO;
    } else if (spec.mode == MODE_LEGACY) {
        spec.g = fuzz_choose(settings, 1, LAST_LEGACY_CODE);
    } else if (spec.mode == MODE_GRID) {
        spec.g = 20;
        spec.speed = fuzz_choose(settings, SPEED_AUTO, 254);
        spec.tier = fuzz_choose(settings, 0, 3);
    }
    return spec;
}

static struct image decode(const struct buffer *png) {
    struct diag diag = {0};
    struct image picture;
    CHECK(stb_decode(buffer_bytes(png), &picture, &diag));
    diag_free(&diag);
    return picture;
}

static int advance_of(const struct image *picture, int provider_height) {
    int inked = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = inked; x < picture->width; x++)
            inked = image_row(picture, y)[x].a ? x + 1 : inked;
    return glyph_advance(inked, picture->height, provider_height);
}

static void check_glyph(const struct sheet *sheet, int page, enum mode mode) {
    const struct sheet_facts *facts = &sheet->facts;
    const struct sheet_glyph *glyph = &sheet->glyphs[page];
    struct image picture = decode(&glyph->png);
    CHECK(picture.width == glyph->width && picture.height == glyph->height);
    CHECK(picture.width <= 256 && picture.height <= 256 && glyph->provider_height >= facts->height);
    CHECK(advance_of(&picture, glyph->provider_height) == glyph->advance);
    CHECK(page == facts->pages - 1 || glyph->advance == 1);
    struct inspection found = inspect_sheet(&picture);
    if (mode != MODE_TIMELINE || facts->source_frames > 1 || found.is_sheet) {
        CHECK(found.is_sheet && !found.damage && found.is_signed && found.mode == mode);
        CHECK(found.page == page && found.page_count == facts->pages && found.steps == facts->steps);
        CHECK(found.frame_width == facts->frame_width && found.frame_height == facts->frame_height);
    }
    image_free(&picture);
}

static void check_glyphs(const struct sheet *sheet, enum mode mode) {
    CHECK(sheet->facts.pages <= MAX_PAGES);
    for (int page = 0; page < sheet->facts.pages; page++)
        check_glyph(sheet, page, mode);
}

static void check_sprite(const struct sheet *sheet) {
    struct image strip = decode(&sheet->sprite);
    CHECK(strip.width == sheet->facts.frame_width && strip.height == strip.width * sheet->facts.frames);
    json_error_t error;
    json_t *mcmeta = json_parse(buffer_bytes(&sheet->sprite_mcmeta), &error), *step;
    int64_t ticks = 0;
    size_t i;
    json_array_foreach(json_object_get(json_object_get(mcmeta, "animation"), "frames"), i, step) {
        int time = json_int_or(json_object_get(step, "time"), 1);
        int cell = json_int_or(json_is_object(step) ? json_object_get(step, "index") : step, -1);
        CHECK(time > 0 && cell >= 0 && cell < sheet->facts.frames);
        ticks += time;
    }
    CHECK(ticks > 0 && llabs(ticks * TICK_US - sheet->facts.source_loop_us) < TICK_US);
    json_decref(mcmeta);
    image_free(&strip);
}

static void check_sheet(struct reader *reader, struct bytes *settings) {
    struct sheet_spec spec = choose_spec(settings);
    uint32_t order[LIST_LENGTH], delays_us[LIST_LENGTH];
    struct edit_spec edit = {.order = order, .delays_us = delays_us};
    edit.play = (enum play)fuzz_choose(settings, PLAY_FORWARD, PLAY_PINGPONG);
    edit.order_count = (size_t)fuzz_choose(settings, 0, LIST_LENGTH);
    edit.delay_count = spec.mode >= MODE_TIMELINE ? (size_t)fuzz_choose(settings, 0, LIST_LENGTH) : 0;
    for (int i = 0; i < LIST_LENGTH; i++) {
        order[i] = (uint32_t)fuzz_choose(settings, 0, reader->outline.frame_count);
        delays_us[i] = 1000u << fuzz_choose(settings, 0, 20);
    }
    struct sheet sheet;
    bool ok = sheet_make(&sheet, reader, &spec, &edit);
    CHECK(ok == !reader->diag->errors);
    if (ok && spec.mode == MODE_SPRITE)
        check_sprite(&sheet);
    else if (ok)
        check_glyphs(&sheet, spec.mode);
    sheet_free(&sheet);
}

void frames_check(struct reader *(*open)(const void *source, struct diag *diag), const void *source,
                  struct bytes settings) {
    struct diag diag = {0};
    struct reader *plain = open(source, &diag);
    CHECK(!plain == (diag.errors > 0));
    /* A sheet takes a hundred times as long as the rest, so few inputs get one. */
    bool wants_sheet = fuzz_choose(&settings, 0, 255) == 1;
    if (plain && !is_slow(&plain->outline)) {
        struct reader *skipping = open(source, &diag);
        CHECK(skipping);
        if (compare_orders(plain, skipping, &settings) && wants_sheet) {
            struct reader *fresh = open(source, &diag);
            CHECK(fresh);
            check_sheet(fresh, &settings);
            reader_close(fresh);
        }
        reader_close(skipping);
    }
    reader_close(plain);
    diag_free(&diag);
}

static struct reader *open_file(const void *file, struct diag *diag) {
    return reader_open(*(const struct bytes *)file, diag);
}

void frames_check_file(struct bytes file, struct bytes settings) {
    struct bytes alone = fuzz_isolate(file);
    frames_check(open_file, &alone, settings);
    free((void *)alone.data);
}
