#include "base/util/json.h"
#include "base/util/message.h"
#include "support/testing.h"

#include <string.h>

static void expect(const char *message, const struct language *language, const char *wanted) {
    char *words = message_words(message, language);
    assert_string_equal(words, wanted);
    free(words);
}

static void english_is_what_printf_gives(void **state) {
    (void)state;
    struct arena arena = {0};
    expect(message_format(&arena, "%s %d %zu %lld %.2f U+%04X %c 5%% %.*s", "a", -1, (size_t)2, 3LL, 0.5,
                          0xE9, 'x', 2, "abc"),
           NULL, "a -1 2 3 0.50 U+00E9 x 5% ab");
    for (int count = 0; count < 3; count++)
        expect(message_format(&arena, "%d {frame is|frames are} {a} cut", count), NULL,
               arena_format(&arena, "%d %s {a} cut", count, count == 1 ? "frame is" : "frames are"));
    arena_free(&arena);
}

static void a_translation_may_reorder_and_have_more_plural_forms(void **state) {
    (void)state;
    char forms[200];
    for (int n = 0; n < 200; n++)
        forms[n] = n % 10 == 1 && n % 100 != 11 ? '0' : n % 10 == 2 ? '1' : '2';
    const struct language language = {"xx", forms,
                                      (const char *const[]){"%s has %d {cat|cats}: %s",
                                                            "%3$s! %2$d {x|y|z} %1$s", "too many", "TOO MANY",
                                                            NULL}};
    struct arena arena = {0};
    const char *format = "%s has %d {cat|cats}: %s";
    expect(message_format(&arena, format, "too many", 1021, MESSAGE("too many")), &language,
           "TOO MANY! 1021 x too many");
    expect(message_format(&arena, format, "a", 1011, message_format(&arena, "%d {dog|dogs}", 21)), &language,
           "21 dogs! 1011 z a");
    arena_free(&arena);
}

static void a_users_text_stays_text(void **state) {
    (void)state;
    struct arena arena = {0};
    const char *message = message_format(&arena, "%d: %s %s", 2, "%s {a|b} [\"x\"]", "\xFF.gif");
    expect(message, NULL, "2: %s {a|b} [\"x\"] \uFFFD.gif");
    json_t *text = json_text(message);
    assert_string_equal(json_string_value(text), "2: %s {a|b} [\"x\"] \uFFFD.gif");
    json_decref(text);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(english_is_what_printf_gives),
                                       cmocka_unit_test(a_translation_may_reorder_and_have_more_plural_forms),
                                       cmocka_unit_test(a_users_text_stays_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
