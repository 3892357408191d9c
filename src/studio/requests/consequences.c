#include "studio/requests/consequences.h"

#include "picture/codec/image_file.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"

static size_t item_count(const struct part *part, enum key key) {
    return json_array_size(json_object_get(json_object_get(part->settings, key_rules[key].name), "items"));
}

static void clear(struct editor *editor, const struct part *part, enum key key, const char *note) {
    if (!part_gives(part, key) ||
        json_object_get(json_object_get(editor->exchange->body, "changes"), key_rules[key].name))
        return;
    editor_unset(editor, part, key);
    exchange_note(editor->exchange, note, key_rules[key].name);
}

/* Lists of frames and of their delays mean nothing once the frames are others. */
static void clear_lists(struct editor *editor, const struct part *part, const struct change *change) {
    bool is_cut = key_rules[change->key].group == GROUP_CUT;
    if (is_cut)
        clear(editor, part, KEY_ORDER, "order_cleared");
    if (item_count(part, KEY_DELAY) > 1 && (is_cut || (change->key == KEY_ORDER && !change->value)))
        clear(editor, part, KEY_DELAY, "delays_cleared");
}

/* Each frame that stays in a new order keeps its own delay. */
static void reorder_delays(struct editor *editor, const struct part *part, const struct value *order) {
    const json_t *delays = json_object_get(json_object_get(part->settings, "delay"), "items");
    const json_t *before = json_object_get(json_object_get(part->settings, "order"), "items");
    if (json_array_size(delays) < 2 || !part_gives(part, KEY_DELAY) ||
        json_object_get(json_object_get(editor->exchange->body, "changes"), "delay"))
        return;
    struct arena *arena = &editor->document.arena;
    struct strmap places = {0};
    for (size_t i = json_array_size(delays); i-- > 0;) {
        const char *frame = json_string_value(json_array_get(before, i));
        strmap_put(&places, frame ? frame : arena_format(arena, "%zu", i), i);
    }
    struct strings items = {0};
    for (size_t i = 0, at; i < order->count; i++)
        if (strmap_get(&places, arena_format(arena, "%u", (unsigned)order->numbers[i]), &at))
            strings_add(&items, mem_string(json_string_value(json_array_get(delays, at))));
    if (items.count == order->count)
        edit_set(&editor->document, editor_keys(editor, part), KEY_DELAY,
                 typed_list(&editor->document, KEY_DELAY, &items));
    else
        clear(editor, part, KEY_DELAY, "delays_cleared");
    strings_free(&items);
    strmap_free(&places);
}

static void switch_mode(struct editor *editor, const struct part *part, enum mode from, enum mode to) {
    struct document *document = &editor->document;
    const json_t *changes = json_object_get(editor->exchange->body, "changes");
    json_t *all = editor->version->aside;
    json_t *aside =
        json_object_get(all, part->id) ? json_copy(json_object_get(all, part->id)) : json_object();
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        const char *name = key_rules[key].name;
        if (json_object_get(changes, name))
            continue;
        /* Legacy and grid each have codes of their own. */
        bool stays = key_works_in(key, to) && key != KEY_G;
        const char *place = key == KEY_G ? arena_format(&document->arena, "g %s", mode_name(from)) : name;
        if (!stays && part_gives(part, key)) {
            json_object_set_new(aside, place, json_string(part_setting(part, key)));
            editor_unset(editor, part, key);
            exchange_note(editor->exchange, "put_aside", name);
        }
        place = key == KEY_G ? arena_format(&document->arena, "g %s", mode_name(to)) : name;
        const char *text = key_works_in(key, to) ? json_get_string(aside, place) : NULL;
        if (text && !(stays && part_owns(part, key))) {
            edit_set(document, editor_keys(editor, part), key, typed_value(document, key, text));
            exchange_note(editor->exchange, "brought_back", name);
        }
        if (text)
            json_object_del(aside, place);
    }
    json_object_set_new(all, part->id, aside);
}

static int mode_named(const char *text) {
    for (int mode = 0; text && key_rules[KEY_MODE].choices[mode]; mode++)
        if (key_spells(text, mode_name((enum mode)mode)))
            return mode;
    return -1;
}

static struct rect size_of(struct host *host, const char *path) {
    struct buffer file = {0};
    struct diag shown_already = {0};
    struct reader *reader = image_file_open(host, path, &file, &shown_already);
    struct rect size = {0, 0, reader ? reader->outline.width : 0, reader ? reader->outline.height : 0};
    reader_close(reader);
    buffer_free(&file);
    diag_free(&shown_already);
    return size;
}

/* Stills are centred on the largest, whether that plays or not. So one that would make the others smaller
 * leaves the list of files, and the order counts those that remain. */
static bool drop_large_stills(struct editor *editor, const struct part *part, const struct value *order) {
    struct document *document = &editor->document;
    const struct source_spec *source = &part->member->source;
    size_t *numbers = arena_alloc(&document->arena, source->path_count, sizeof *numbers);
    struct rect *sizes = arena_alloc(&document->arena, source->path_count, sizeof *sizes), played = {0};
    for (size_t i = 0; i < source->path_count; i++)
        sizes[i] = size_of(editor->exchange->session.view->host, source->paths[i]);
    for (size_t i = 0; i < order->count; i++) {
        if (order->numbers[i] >= source->path_count)
            return false;
        played = rect_union(played, sizes[order->numbers[i]]);
    }
    struct field *files = field_empty(document, NODE_LIST), *list = field_empty(document, NODE_LIST);
    for (size_t i = 0; i < source->path_count; i++) {
        numbers[i] = files->count;
        if (rect_contains(played, sizes[i]))
            field_append(document, files, field_text(document, editor_label(editor, source->paths[i])));
    }
    if (files->count == source->path_count || !files->count)
        return false;
    bool is_plain = order->count == files->count;
    for (size_t i = 0; i < order->count; i++) {
        is_plain = is_plain && numbers[order->numbers[i]] == i;
        field_append(document, list,
                     field_word(document, arena_format(&document->arena, "%zu", numbers[order->numbers[i]])));
    }
    bool inherits_order = part_setting(part, KEY_ORDER) && !part_owns(part, KEY_ORDER);
    edit_set(document, editor_keys(editor, part), KEY_FRAMES, files);
    edit_set(document, editor_keys(editor, part), KEY_ORDER, is_plain && !inherits_order ? NULL : list);
    return true;
}

bool consequences_apply(struct editor *editor, const struct part *part, const struct change *change) {
    int to = mode_named(change->text);
    if (change->key == KEY_MODE && part->member && to >= 0 && to != (int)part->mode)
        switch_mode(editor, part, part->mode, (enum mode)to);
    clear_lists(editor, part, change);
    if (change->key != KEY_ORDER || !change->value)
        return false;
    struct diag shown_later = {0};
    struct value order = {.node = &(struct node){NODE_SCALAR, .text = change->text}};
    bool parses = value_read(KEY_ORDER, &order, &editor->document.arena, &shown_later);
    diag_free(&shown_later);
    if (parses)
        reorder_delays(editor, part, &order);
    /* Text is still being typed, and must not have its numbers changed meanwhile. */
    return parses && json_is_array(change->typed) && part->kind == PART_EMOJI &&
           part_source(part) == KEY_FRAMES && drop_large_stills(editor, part, &order);
}
