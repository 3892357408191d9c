/* APNG, WebP and JPEG, as they are or cut into cells. A .mcmeta may follow the picture after a mark. */
#include "fuzz/frames.h"
#include "fuzz/fuzz.h"
#include "picture/clip/cutter.h"

#define CUT_SETTINGS_SIZE 6

enum use { USE_WHOLE, USE_STRIP, USE_LEGACY, USE_COUNTS, USE_CELLS };

struct sheet_source {
    struct cutter_input *input;
    struct cut_spec cut;
};

static struct reader *open_sheet(const void *context, struct diag *diag) {
    const struct sheet_source *source = context;
    return cutter_open(source->input, &source->cut, false, diag);
}

static struct cut_spec choose_cut(enum use use, struct bytes *settings) {
    int across = fuzz_choose(settings, 1, 256), down = fuzz_choose(settings, 1, 256);
    struct cut_spec cut = use == USE_COUNTS  ? (struct cut_spec){.columns = across, .rows = down}
                          : use == USE_CELLS ? (struct cut_spec){.cell_width = across, .cell_height = down}
                                             : (struct cut_spec){.legacy = use == USE_LEGACY};
    cut.row = fuzz_choose(settings, -1, 16);
    cut.count = fuzz_choose(settings, 0, 16);
    return cut;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes input = {data, size}, settings = fuzz_take_settings(&input, FRAMES_SETTINGS_SIZE);
    struct bytes cutting = fuzz_take_settings(&input, CUT_SETTINGS_SIZE);
    struct bytes picture = fuzz_isolate(fuzz_take_until(&input, "\n--- mcmeta\n"));
    enum use use = (enum use)fuzz_choose(&cutting, USE_WHOLE, USE_CELLS);
    struct cutter_input sheet = {.file = picture, .mcmeta = input.size ? input : (struct bytes){0}};
    struct sheet_source source = {&sheet, choose_cut(use, &cutting)};
    if (use == USE_WHOLE)
        frames_check_file(picture, settings);
    else if (!frames_are_slow(picture))
        frames_check(open_sheet, &source, settings);
    cutter_input_free(&sheet);
    free((void *)picture.data);
    return 0;
}
