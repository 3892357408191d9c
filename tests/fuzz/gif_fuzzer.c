/* GIF scanning and composing, and the sheets made from the frames. */
#include "fuzz/frames.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes file = {data, size}, settings = fuzz_take_settings(&file, FRAMES_SETTINGS_SIZE);
    if (bytes_have(file, 0, "GIF8"))
        frames_check_file(file, settings);
    return 0;
}
