/* One stage of a text shader, and after a line "--- " its include own.glsl: scanned, printed and patched. */
#include "base/util/text.h"
#include "fuzz/fuzz.h"
#include "game/glsl/tokens.h"
#include "game/patch/rewrite.h"
#include "game/patch/whole_pack.h"
#include "game/releases/own_shaders.h"

#include <string.h>
#include <xxhash.h>

#define META "{\"pack\": {\"pack_format\": 15, \"description\": \"\"}}"

/* Printing must not join or split words, or move them into or out of a directive. */
static void check_printing(struct bytes source) {
    struct arena arena = {0};
    struct buffer printed = {0};
    struct tokens tokens = tokens_scan(&arena, source, "a");
    bool imports_are_whole = true; /* one that is not is a fault, so it is never printed */
    buffer_add_string(&printed, "\n");
    for (size_t i = 0; i < tokens.count; i++) {
        token_print(&printed, &tokens.items[i], tokens.items[i].text);
        imports_are_whole &=
            !token_is_import(&tokens.items[i]) || tokens_at(&tokens, i + 1)->kind == TOKEN_PATH;
    }
    struct tokens again = tokens_scan(&arena, buffer_bytes(&printed), "b");
    CHECK(!imports_are_whole || again.count == tokens.count);
    for (size_t i = 0; imports_are_whole && i < tokens.count; i++)
        CHECK(again.items[i].kind == tokens.items[i].kind &&
              text_equal(again.items[i].text, tokens.items[i].text));
    free(tokens.items);
    free(again.items);
    buffer_free(&printed);
    arena_free(&arena);
}

static bool patch(struct fileset *files) {
    struct strings notes = {0};
    struct diag diag = {0};
    bool ok = patch_whole_pack(files, &notes, &diag);
    CHECK(ok == !diag.errors);
    strings_free(&notes);
    diag_free(&diag);
    return ok;
}

static void check_second_patch(const struct fileset *once) {
    struct fileset twice = {0};
    for (size_t i = 0; i < once->count; i++)
        fileset_put(&twice, once->files[i].bytes, "%s", once->files[i].path);
    CHECK(patch(&twice) && twice.count == once->count);
    for (size_t i = 0; i < once->count; i++)
        CHECK(bytes_equal(fileset_find(&twice, once->files[i].path)->bytes, once->files[i].bytes));
    fileset_free(&twice);
}

static void check_rewrite(const struct fileset *files, const struct release *release, enum stage stage) {
    struct pack_view view;
    struct text_program program;
    struct arena arena = {0};
    pack_view_open(&view, files, release);
    text_program_load(&program, &view, release_program(release, TEXT_GUI));
    if (!program.fault.message) {
        struct rewritten result = rewrite_program(&program, true, &arena);
        CHECK(result.fault.message || text_program_calls_packgen(&program, stage) ||
              strstr(result.stages[stage], "packgen_host_main"));
    }
    arena_free(&arena);
    text_program_free(&program);
    pack_view_close(&view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes include = {data, size}, settings = fuzz_take_settings(&include, 1);
    struct bytes shader = fuzz_isolate(fuzz_take_until(&include, "\n--- "));
    int choice = fuzz_choose(&settings, 0, STAGE_COUNT * (int)release_count - 1);
    const struct release *release = &releases[choice % (int)release_count];
    enum stage stage = choice / (int)release_count;
    struct fileset files = {0};
    check_printing(shader);
    fileset_put(&files, bytes_of_string(META), "pack.mcmeta");
    fileset_put(&files, shader, CORE_FOLDER "/%s%s", release_program(release, TEXT_GUI), stage_ending(stage));
    fileset_put(&files, include, "assets/minecraft/shaders/include/own.glsl");
    own_shaders_write_include(&files);
    check_rewrite(&files, release, stage);
    /* All releases take a hundred times as long as one, so only some inputs get them. */
    if (XXH3_64bits(data, size) % 64 == 0 && patch(&files))
        check_second_patch(&files);
    fileset_free(&files);
    free((void *)shader.data);
    return 0;
}
