/* Usage: client [PATTERN [SKIPPED]], from the repository's root. The first pattern, such as 'grid_*', picks
 * tests by name, and the second leaves some out. */
#include "client/suites.h"
#include "support/testing.h"

#include <stdio.h>

int main(int argc, char **argv) {
    struct diag diag = {0};
    struct gpu *gpu = gpu_open(&diag);
    if (!gpu) {
        fprintf(stderr, "%s\n", diag.items[0].message);
        diag_free(&diag);
        return EXIT_FAILURE;
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    if (argc > 2) {
        cmocka_set_skip_filter(argv[2]);
    }
    int (*const suites[])(struct gpu *) = {model_tests,   grid_tests,    timeline_tests,
                                           page_tests,    control_tests, appearance_tests,
                                           release_tests, host_tests,    patch_tests};
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        failed += suites[i](gpu);
    }
    gpu_close(gpu);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
