/* What every fuzz target shares. An input is a file, followed by the bytes that choose its settings. */
#pragma once

#include "base/util/buffer.h"

#include <stdio.h>

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A promise that must hold for any input. */
#define CHECK(condition)                                                                                     \
    ((condition) ? (void)0                                                                                   \
                 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Takes `size` bytes off the end, or all that there are, so that a file's length does not move its settings.
 */
struct bytes fuzz_take_settings(struct bytes *input, size_t size);

/* Uses up a byte for a number from `low` to `high`, both included. With none left it is `low`. */
int fuzz_choose(struct bytes *settings, int low, int high);

/* Takes the bytes before the next `mark`, or all of them, and moves past it. */
struct bytes fuzz_take_until(struct bytes *input, const char *mark);

/* A copy with nothing after it, so that ASan sees a read past its end. The caller frees `data`. */
struct bytes fuzz_isolate(struct bytes bytes);
