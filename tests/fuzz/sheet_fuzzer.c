/* A sheet's data pixels. An input is a list of x, y and RGBA, then the picture's size. The reader of
 * timeline format 2 looks at the checksum last, so a changed input still reaches all of it. */
#include "fuzz/fuzz.h"
#include "picture/sheet/inspect.h"
#include "picture/sheet/timeline_format.h"

#include <math.h>
#include <string.h>

#define RECORD_SIZE 6

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes records = {data, size}, settings = fuzz_take_settings(&records, 2);
    int width = fuzz_choose(&settings, 1, 256), height = fuzz_choose(&settings, 1, 256);
    struct image picture = image_new(width, height);
    for (const uint8_t *at = data; at + RECORD_SIZE <= data + records.size; at += RECORD_SIZE)
        memcpy(&image_row(&picture, at[1] % height)[at[0] % width], at + 2, sizeof(union pixel));

    struct inspection found = inspect_sheet(&picture);
    if (found.is_sheet && !found.damage && found.format != TIMELINE_FORMAT) {
        CHECK(found.columns * found.frame_width <= width && found.rows * found.frame_height <= height);
        CHECK(found.columns > 0 && found.frames <= found.columns * found.rows);
    }
    if (found.is_sheet && !found.damage) {
        CHECK(found.frame_width > 0 && found.frame_height > 0 && found.steps > 0);
        CHECK(found.page >= 0 && found.page < found.page_count);
        CHECK(isfinite(found.loop_seconds) && found.loop_seconds > 0);
    }
    image_free(&picture);
    return 0;
}
