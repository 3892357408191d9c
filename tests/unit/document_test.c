/* Edits change the user's YAML where they should and nowhere else. */
#include "base/util/text.h"
#include "base/yaml/document.h"
#include "pack/manifest/repair.h"
#include "support/random.h"
#include "support/testing.h"

#include <string.h>

static struct document open_text(const char *text) {
    struct document document;
    struct diag diag = {0};
    REQUIRE(document_open(&document, bytes_of_string(text), "test.yml", repair_manifest_text, &diag), "%s",
            text);
    return document;
}

static void expect(struct document *document, const char *text) {
    struct buffer out = {0};
    struct diag diag = {0};
    assert_true(document_write(document, &out, &diag));
    assert_string_equal(buffer_string(&out), text);
    buffer_free(&out);
    document_free(document);
}

static void a_key_is_added_in_the_style_of_its_map(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"- gif: a # note\n\n# next\n- b\n", "- gif: a # note\n  height: 8\n\n# next\n- b\n"},
        {"-   gif: a\r\n-   b", "-   gif: a\r\n    height: 8\r\n-   b"},
        {"- gif: a", "- gif: a\n  height: 8"},
        {"- { gif: a }\n", "- { gif: a, height: 8 }\n"},
        {"- {}\n", "- {height: 8}\n"},
        {"-\n- b\n", "- height: 8\n- b\n"},
        {"[gif: a, b]", "[{gif: a, height: 8}, b]"},
        {"- {\n    gif: a,\n  }\n", "- {\n    gif: a,\n    height: 8,\n  }\n"},
        {"- hover: |\n    hi\n\n- b\n", "- hover: |\n    hi\n  height: 8\n\n- b\n"},
        {"- gif: \"\xE7\x8C\xAB\\a.gif\" #\xFF\n-\xC2\xA0"
         "b\n",
         "- gif: \"\xE7\x8C\xAB\\a.gif\" #\xFF\n  height: 8\n-\xC2\xA0"
         "b\n"},
        {"- &a\n  gif: a\n- <<: *a\n- *a\n", "-\n  gif: a\n  height: 8\n- <<: &a {gif: a}\n- *a\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct document document = open_text(cases[i][0]);
        field_put(&document, document.root->items[0], "height", field_word(&document, "8"));
        expect(&document, cases[i][1]);
    }
}

static void a_value_keeps_its_quotes_and_comment(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a: 'x'  # note\n", "a: 'new'  # note\n"},
        {"a: \"x\"\n", "a: \"new\"\n"},
        {"a: # note\nb: 1\n", "a: new # note\nb: 1\n"},
        {"a: &k x\n", "a: &k new\n"},
        {"a: &k x\nb: *k\nc: *k\n", "a: new\nb: &k x\nc: *k\n"},
        {"a:\n  - 1\n  - 2\nb: 1\n", "a: new\nb: 1\n"},
        {"{a, b}", "{a: new, b}"},
        {"{\"a\": 1}", "{\"a\": \"new\"}"},
        {"a: !wave\n", "a: new\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct document document = open_text(cases[i][0]);
        field_assign(&document, document.root->items[1], field_text(&document, "new"));
        expect(&document, cases[i][1]);
    }
}

static void a_removal_takes_only_its_own_lines(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"- a: 1 # gone\n  b: 2\n", "- b: 2\n"},
        {"- a: 1\n  # stays\n  b: 2\n", "-\n  # stays\n  b: 2\n"},
        {"- {a: 1, b: 2}\n", "- {b: 2}\n"},
        {"- {a: 1}\n", "- {}\n"},
        {"- a: &k [1]\n  b: *k\n", "- b: &k [1]\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct document document = open_text(cases[i][0]);
        field_remove(document.root->items[0], 0, 2);
        expect(&document, cases[i][1]);
    }
}

static void an_alias_is_overridden_by_merging(void **state) {
    (void)state;
    struct document document = open_text("a: &k {x: 1}\nb: *k\n");
    field_unalias(&document, document.root->items[3]);
    field_put(&document, document.root->items[3], "y", field_word(&document, "2"));
    expect(&document, "a: &k {x: 1}\nb: {<<: *k, \"y\": 2}\n");
}

static void the_encoding_stays(void **state) {
    (void)state;
    static const uint8_t before[] = "\xFF\xFE"
                                    "a\0:\0 \0"
                                    "1\0",
                         after[] = "\xFF\xFE"
                                   "a\0:\0 \0"
                                   "2\0";
    struct document document;
    struct diag diag = {0};
    struct buffer out = {0};
    assert_true(
        document_open(&document, (struct bytes){before, sizeof before - 1}, "", repair_manifest_text, &diag));
    field_assign(&document, document.root->items[1], field_word(&document, "2"));
    assert_true(document_write(&document, &out, &diag));
    assert_true(bytes_equal(buffer_bytes(&out), (struct bytes){after, sizeof after - 1}));
    buffer_free(&out);
    document_free(&document);
}

static struct field *random_value(struct document *document, struct random *random, int depth) {
    static const char *const texts[] = {"a",    "12", "x: y", "it's", "#", "null", "\xE7\x8C\xAB",
                                        "a\nb", "",   "*a",   "- b"};
    struct field *field = field_text(document, texts[random_between(random, 0, COUNT_OF(texts) - 1)]);
    field->bare = random_one_in(random, 2);
    if (depth > 1 || random_one_in(random, 2))
        return field;
    field = field_empty(document, random_one_in(random, 2) ? NODE_MAP : NODE_LIST);
    for (size_t count = (size_t)random_between(random, 0, 3) * (field->kind == NODE_MAP ? 2 : 1);
         field->count < count;)
        field_append(
            document, field,
            random_value(document, random, field->kind == NODE_MAP && field->count % 2 == 0 ? 2 : depth + 1));
    return field;
}

static void edit_somewhere(struct document *document, struct random *random, struct field *holder) {
    size_t stride = holder->kind == NODE_MAP ? 2 : 1;
    size_t index = stride * (size_t)random_between(random, 0, (int)(holder->count / stride));
    struct field *value = index < holder->count ? holder->items[index + stride - 1] : NULL;
    if (value && value->count && !random_one_in(random, 5)) {
        edit_somewhere(document, random, value);
    } else if (!value || random_one_in(random, 3)) {
        field_insert(document, holder, index, random_value(document, random, 0));
        if (stride == 2)
            field_insert(document, holder, index, random_value(document, random, 2));
    } else if (random_one_in(random, 2) && holder != document->root) {
        field_remove(holder, index, stride);
    } else {
        field_assign(document, value, random_value(document, random, 0));
    }
}

/* document_write compares what it wrote with the tree, so here it only has to succeed. */
static void any_edits_can_be_written(void **state) {
    (void)state;
    static const char start[] =
        "# head\nx: &x\n  a: &n 1 # one\n  b: [1, &t 'two', 3,]\nlist:\n- *x\n-   <<: *x\n"
        "    # inner\n    c: *n\n    d: >\n      text\n\n- {e: *t, # why\n   f: [g: h], i}\n- bare\n-\n"
        "- - 1\n  - 2\nj: !!str 5\nk:\nl: &l\n- m\nn: *l";
    struct random random = {11};
    for (int round = 0; round < 1500; round++) {
        char *text = text_replace(start, "\n", round % 2 ? "\r\n" : "\n");
        for (int step = 0; step < 4; step++) {
            struct document document = open_text(text);
            for (int count = random_between(&random, 1, 3); count; count--)
                edit_somewhere(&document, &random, document.root);
            struct buffer out = {0};
            struct diag diag = {0};
            REQUIRE(document_write(&document, &out, &diag), "round %d could not edit\n%s", round, text);
            free(text);
            text = buffer_take(&out);
            assert_true(text_starts_with(text, "# head"));
            document_free(&document);
        }
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_added_in_the_style_of_its_map),
        cmocka_unit_test(a_value_keeps_its_quotes_and_comment),
        cmocka_unit_test(a_removal_takes_only_its_own_lines),
        cmocka_unit_test(an_alias_is_overridden_by_merging),
        cmocka_unit_test(the_encoding_stays),
        cmocka_unit_test(any_edits_can_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
