/* packgen's main() needs GameTime. Up to 1.21.5 that is a loose uniform, and later a member of the block
 * Globals. Where the host declares it, a flag beside the declaration tells the tail not to do so again. */
#include "base/util/text.h"
#include "game/patch/rewriter.h"
#include "game/releases/game_shaders.h"

/* #moj_import takes a file only at its first mention, even in a dead branch, so it must stand outside any
 * #if. */
static void import_globals_above(struct rewriter *rewriter, size_t index) {
    size_t outermost = index;
    int depth = 0;
    for (size_t i = 0; i < index; i++) {
        int nesting = token_nesting(&rewriter->source->tokens.items[i]);
        outermost = nesting > 0 && !depth ? i : outermost;
        depth += nesting;
    }
    edits_add_before(
        &rewriter->edits, depth ? outermost : index,
        rewriter_lines(rewriter, "globals.glsl", SLOTS({"import", release_import(rewriter->release)})));
}

static bool is_globals_member(const struct declaration *item) {
    return item->block && text_equal(item->block, GLOBALS_BLOCK);
}

/* The first member of a Globals block that the stage spells out, or NULL. The block is replaceable if the
 * game's own would serve every use of it. */
static const struct declaration *find_block(const struct release *release, const struct compiled_stage *stage,
                                            bool *is_replaceable) {
    const struct declaration *first = NULL;
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        if (!is_globals_member(item))
            continue;
        first = first ? first : item;
        if (item->instance ||
            (!game_globals_have(release, item->name) && compiled_stage_uses(stage, item->name)))
            *is_replaceable = false;
    }
    return first;
}

/* An import of globals.glsl that is dead in this variant would still keep the tail's from being read. */
static void hoist_import(struct rewriter *rewriter, const struct compiled_stage *stage) {
    if (release_has(rewriter->release, RULE_SHADERC) || strmap_get(&stage->imported, GLOBALS_INCLUDE, NULL))
        return;
    const struct tokens *tokens = &rewriter->source->tokens;
    for (size_t i = 0; i < tokens->count; i++) {
        const char *name =
            shader_source_game_import(rewriter->source, rewriter->release, i, &rewriter->edits.arena);
        if (name && text_equal(name, GLOBALS_INCLUDE)) {
            edits_drop(&rewriter->edits, i, tokens_directive_end(tokens, i), true);
            if (!compiled_stage_spelled_time(stage, &(int){0}))
                import_globals_above(rewriter, i);
        }
    }
}

static void note_time(struct rewriter *rewriter, const struct compiled_stage *stage,
                      const struct declaration *time) {
    const char *words = time->instance
                            ? arena_format(&rewriter->edits.arena, "%s.%s", time->instance, time->name)
                            : time->name;
    edits_add_after(&rewriter->edits, stage->run.code.items[time->last].last,
                    rewriter_lines(rewriter, "after_time.glsl", SLOTS({"time", words})));
}

/* A block that the host spells out may have an older release's layout, in which GameTime lies elsewhere. It
 * is then replaced by an import of the game's own, if that has all that the host uses. */
static void settle_block(struct rewriter *rewriter, const struct program_variant *variant) {
    const struct compiled_stage *stage = &variant->stages[rewriter->stage],
                                *vertex = &variant->stages[STAGE_VERTEX];
    const struct code *code = &stage->run.code;
    const struct declaration *blocks[STAGE_COUNT];
    bool is_replaceable = true;
    for (enum stage each = 0; each < STAGE_COUNT; each++)
        blocks[each] = find_block(rewriter->release, &variant->stages[each], &is_replaceable);
    const struct declaration *block = blocks[rewriter->stage];
    int offset;
    const struct declaration *time = compiled_stage_spelled_time(vertex, &offset);
    if (!block)
        return;
    if (time && offset == rewriter->release->game_time_offset) {
        if (stage == vertex)
            note_time(rewriter, stage, time);
    } else if (is_replaceable) {
        edits_drop(&rewriter->edits, code->items[block->first].first, code->items[block->last].last, false);
        import_globals_above(rewriter, code->items[block->first].first);
    } else {
        rewriter_fail(rewriter, code_at(code, block->at),
                      "its own Globals block does not have GameTime where the game has");
    }
}

void rewrite_time(struct rewriter *rewriter, const struct program_variant *variant) {
    const struct compiled_stage *stage = &variant->stages[rewriter->stage];
    if (release_has(rewriter->release, RULE_UNIFORM_BLOCKS)) {
        settle_block(rewriter, variant);
        if (rewriter->stage == STAGE_VERTEX)
            hoist_import(rewriter, stage);
        return;
    }
    const struct declaration *time = declarations_find(&stage->declared, "GameTime");
    if (time && rewriter->stage == STAGE_VERTEX && !rewriter_renames(rewriter, &stage->run.code, time))
        note_time(rewriter, stage, time);
}
