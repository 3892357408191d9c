/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

/* Fails the test with a printf message. Unlike with fail_msg, analysers know that it does not return. */
#define FAIL(...)                                                                                            \
    do {                                                                                                     \
        fail_msg(__VA_ARGS__);                                                                               \
        abort();                                                                                             \
    } while (0)

#define REQUIRE(condition, ...)                                                                              \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            FAIL(__VA_ARGS__);                                                                               \
        }                                                                                                    \
    } while (0)
