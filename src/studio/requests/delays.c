#include "studio/requests/delays.h"

#include "picture/clip/source.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"

/* Among what a part has put aside: its delays as typed, by the number of the frame. */
#define BY_FRAME "delay by frame"

static const json_t *items_of(const struct part *part, enum key key) {
    return json_object_get(json_object_get(part->settings, key_rules[key].name), "items");
}

/* A new reference to the delays by frame; NULL if the part has never had one for each. */
static json_t *known_delays(struct editor *editor, const struct part *part) {
    const json_t *delays = items_of(part, KEY_DELAY), *order = items_of(part, KEY_ORDER);
    const json_t *aside = editor_aside(editor, part, BY_FRAME);
    bool is_one_each =
        order ? json_array_size(order) == json_array_size(delays) : json_array_size(delays) > 1;
    if (!is_one_each || (json_array_size(delays) < 2 && !aside))
        return NULL;
    json_t *known = aside ? json_copy((json_t *)aside) : json_object();
    /* Backwards, so that a frame that plays twice keeps its first time. */
    for (size_t i = json_array_size(delays); i-- > 0;)
        json_object_set(known,
                        order ? json_string_value(json_array_get(order, i))
                              : arena_format(&editor->document.arena, "%zu", i),
                        json_array_get(delays, i));
    return known;
}

/* The source's own times in milliseconds, one for each frame. None if it cannot be read. */
static struct strings source_delays(struct host *host, const struct part *part) {
    struct strings delays = {0};
    struct source source = {0};
    struct diag shown_already = {0};
    bool is_loaded = part->member && part->member->source.path_count &&
                     source_load(host, &source, &part->member->source, &shown_already);
    struct reader *reader = is_loaded ? source_open(&source, &shown_already) : NULL;
    for (int i = 0; reader && i < reader->outline.frame_count; i++)
        strings_add(&delays, mem_format("%u", (unsigned)(reader->outline.delays_us[i] + 999) / 1000));
    reader_close(reader);
    source_free(&source);
    diag_free(&shown_already);
    return delays;
}

void delays_follow_order(struct editor *editor, const struct part *part, const struct value *order) {
    json_t *known = known_delays(editor, part);
    if (!known)
        return;
    editor_put_aside(editor, part, BY_FRAME, known);
    if (consequences_is_requested(editor, KEY_DELAY))
        return;
    struct strings own = source_delays(editor->exchange->session.view->host, part), delays = {0};
    size_t count = order ? order->count : own.count ? own.count : json_object_size(known);
    for (size_t i = 0; i < count; i++) {
        size_t frame = order ? order->numbers[i] : i;
        const char *delay = json_get_string(known, arena_format(&editor->document.arena, "%zu", frame));
        strings_add(&delays, delay               ? mem_string(delay)
                             : frame < own.count ? mem_string(own.items[frame])
                                                 : mem_format("%d", DEFAULT_DELAY_US / 1000));
    }
    struct field *list = typed_list(&editor->document, KEY_DELAY, &delays);
    if (!text_equal(arena_keep(&editor->document.arena, typed_text(KEY_DELAY, list)),
                    part_setting(part, KEY_DELAY)))
        edit_set(&editor->document, editor_keys(editor, part), KEY_DELAY, list);
    strings_free(&delays);
    strings_free(&own);
}

void delays_forget(struct editor *editor, const struct part *part) {
    editor_put_aside(editor, part, BY_FRAME, NULL);
}
