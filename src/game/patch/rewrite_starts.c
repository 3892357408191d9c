/* A global such as `vec2 spot = UV0;` gets its value before main() runs, and so before packgen has set what
 * the host reads in place of UV0. Its value is moved into a function, which the new main() calls afterwards.
 * A flag beside that function tells the tail whether the variant has it. */
#include "game/patch/rewriter.h"

static bool depends_on_inputs(const struct compiled_stage *stage, const struct declaration *item,
                              const struct strmap *moved) {
    const struct code *code = &stage->run.code;
    for (size_t i = item->value; i < item->value_end; i++) {
        const char *name = code_at(code, i)->text;
        const struct declaration *used =
            code_is_use(code, i) ? declarations_find(&stage->declared, name) : NULL;
        /* Any of the shader's own functions may read the inputs, so a call counts too. */
        if (used &&
            ((used->storage == STORAGE_FUNCTION && !item->is_constant) || strmap_get(moved, name, NULL)))
            return true;
    }
    return false;
}

/* Whether the token stands in the source as it is, and does not come from a macro. */
static bool is_typed_out(const struct code *code, size_t index) {
    return index < code->count && code->items[index].origin == code->items[index].first &&
           code->items[index].origin == code->items[index].last;
}

static void move_value(struct rewriter *rewriter, const struct code *code, const struct declaration *item) {
    bool is_plain = is_typed_out(code, item->at) && is_typed_out(code, item->value) &&
                    is_typed_out(code, item->value_end);
    size_t name = code->items[item->at].first, first = code->items[item->value].first,
           end = code->items[item->value_end].first;
    for (size_t i = first; is_plain && i < end; i++)
        is_plain = rewriter->source->tokens.items[i].kind != TOKEN_DIRECTIVE;
    if (!is_plain) {
        rewriter_fail(rewriter, code_at(code, item->at),
                      "a macro or an #if hides how the global %.80s gets its first value from the inputs",
                      item->name);
        return;
    }
    const char *number = arena_format(&rewriter->edits.arena, "%zu", name);
    if (!strmap_add(&rewriter->starts, number))
        return;
    struct buffer words[2] = {0};
    edits_print_words(&rewriter->edits, name, name + 1, &words[0]);
    edits_print_words(&rewriter->edits, first, end, &words[1]);
    const struct slot *slots =
        SLOTS({"number", number}, {"name", buffer_string(&words[0])}, {"value", buffer_string(&words[1])});
    edits_add_after(&rewriter->edits, code->items[item->last].last,
                    rewriter_lines(rewriter, "start.glsl", slots));
    /* An array may take its size from the value. */
    if (!item->is_array)
        edits_drop(&rewriter->edits, first, end - 1, false);
    buffer_free(&words[0]);
    buffer_free(&words[1]);
}

void rewrite_starts(struct rewriter *rewriter, const struct compiled_stage *stage) {
    struct strmap moved = {0};
    if (rewriter->stage == STAGE_VERTEX) {
        strmap_add(&moved, "UV0");
        strmap_add(&moved, "Color");
    } else if (rewriter->has_varying) {
        strmap_add(&moved, UV_VARYING);
    }
    for (size_t i = 0; i < stage->declared.count; i++) {
        const struct declaration *item = &stage->declared.items[i];
        if (item->storage != STORAGE_PLAIN || !depends_on_inputs(stage, item, &moved))
            continue;
        strmap_add(&moved, item->name);
        if (item->is_constant)
            rewriter_fail(rewriter, code_at(&stage->run.code, item->at),
                          "the constant %.80s gets its value from the inputs", item->name);
        else
            move_value(rewriter, &stage->run.code, item);
    }
    strmap_free(&moved);
}
