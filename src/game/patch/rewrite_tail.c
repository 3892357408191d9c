/* The tail is all that packgen adds below the host's code. Only prototypes, globals and flags go further up.
 */
#include "base/util/embedded.h"
#include "base/util/text.h"
#include "game/patch/rewriter.h"

#include <stdio.h>
#include <string.h>

#define START_FLAG "PACKGEN_START_"

static bool is_packgens_name(const char *name) {
    return text_starts_with(name, "packgen_") || text_starts_with(name, "PACKGEN_");
}

/* A macro named `size` or `color` would corrupt packgen's code. The guards of includes must stay. */
static void undefine_macros(const struct tokens *tokens, struct buffer *out) {
    struct strmap done = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *name = tokens_at(tokens, i + 1);
        if (token_is_directive(&tokens->items[i], "define") && name->kind == TOKEN_WORD &&
            !text_starts_with(name->text, "GL_") && !is_packgens_name(name->text) &&
            !text_starts_with(name->text, "MINECRAFT_") && strmap_add(&done, name->text))
            buffer_format(out, "#undef %s\n", name->text);
    }
    strmap_free(&done);
}

/* In the order of the source, as one global may start from another. */
static void call_starts(const struct rewriter *rewriter, struct buffer *out) {
    for (size_t i = 0; i < rewriter->source->tokens.count && rewriter->starts.count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        if (strmap_get(&rewriter->starts, number, NULL))
            template_fill(out, PATCH_TEMPLATES "start_call.glsl", SLOTS({"number", number}));
    }
}

void rewrite_print_tail(struct rewriter *rewriter, struct buffer *out) {
    struct buffer undefines = {0}, helpers = {0}, starts = {0};
    undefine_macros(&rewriter->source->tokens, &undefines);
    rewrite_print_twins(rewriter, &helpers);
    if (rewriter->reads_light)
        buffer_add_string(&helpers, embedded_text(PATCH_TEMPLATES "light.glsl"));
    call_starts(rewriter, &starts);
    bool has_blocks = release_has(rewriter->release, RULE_UNIFORM_BLOCKS);
    template_fill(out,
                  rewriter->stage == STAGE_VERTEX ? PATCH_TEMPLATES "vertex_tail.glsl"
                                                  : PATCH_TEMPLATES "fragment_tail.glsl",
                  SLOTS({"undefines", buffer_string(&undefines)}, {"loose", has_blocks ? NULL : ""},
                        {"blocks", has_blocks ? "" : NULL}, {"import", release_import(rewriter->release)},
                        {"namespace", has_blocks ? "minecraft:" : ""}, {"helpers", buffer_string(&helpers)},
                        {"varying", rewriter->has_varying ? "" : NULL}, {"starts", buffer_string(&starts)}));
    buffer_free(&undefines);
    buffer_free(&helpers);
    buffer_free(&starts);
}

/* Where the tail of a vertex stage starts, or the number of tokens if it has none. */
static size_t find_tail(const struct tokens *tokens) {
    size_t i = 0;
    while (i < tokens->count && !(token_is_directive(&tokens->items[i], "ifndef") &&
                                  token_is(tokens_at(tokens, i + 1), "PACKGEN_TIME")))
        i++;
    return i;
}

bool rewrite_has_old_tail(const struct tokens *tokens) {
    bool is_patched = false;
    for (size_t i = find_tail(tokens); i < tokens->count; i++) {
        if (token_is(&tokens->items[i], "packgen_turns"))
            return false;
        is_patched = is_patched || token_is(&tokens->items[i], HOST_PREFIX "main");
    }
    return is_patched;
}

void rewrite_drop_old_tail(struct rewriter *rewriter) {
    const struct tokens *tokens = &rewriter->source->tokens;
    size_t tail = find_tail(tokens);
    edits_drop(&rewriter->edits, tail, tokens->count - 1, true);
    for (size_t i = 0; i < tail; i++) {
        const char *name = tokens->items[i].text;
        if (text_starts_with(name, START_FLAG))
            strmap_add(&rewriter->starts, name + strlen(START_FLAG));
        else if (text_starts_with(name, TWIN_PREFIX))
            strmap_add(&rewriter->twins, name + strlen(TWIN_PREFIX));
        else if (text_starts_with(name, "packgen_light_"))
            rewriter->reads_light = true;
    }
}

void rewrite_list_needed(struct strmap *names) {
    static const char *const paths[] = {"shaders/packgen.glsl", PATCH_TEMPLATES "vertex_tail.glsl",
                                        PATCH_TEMPLATES "fragment_tail.glsl", PATCH_TEMPLATES "light.glsl"};
    struct arena arena = {0};
    for (size_t file = 0; file < COUNT_OF(paths); file++) {
        struct tokens tokens = tokens_scan(&arena, embedded_find(paths[file]), NULL);
        for (size_t i = 0; i < tokens.count; i++) {
            const struct token *token = &tokens.items[i];
            if (token->kind == TOKEN_WORD && token_is(tokens_at(&tokens, i + 1), "(") &&
                !is_packgens_name(token->text) && !token_is(token, "main"))
                strmap_add(names, token->text);
        }
        free(tokens.items);
    }
    arena_free(&arena);
}
