/* What it takes to hold several projects side by side. */
#include "studio/requests/neighbours.h"

#include "project/edit/starter.h"
#include "studio/requests/routes.h"
#include "studio/session/released.h"

#define NAMES_IN_OUTLINE 5

/* Projects are kept apart by giving each a range of the private characters, which leaves it room to grow. */
#define PRIVATE_START 0xE000u
#define RANGE_SIZE 0x400u
#define RANGES 6u
#define USUAL_RANGE 2u

void neighbours_note(struct studio *studio, struct bytes lock_text) {
    struct lock lock;
    struct diag shown_elsewhere = {0};
    bool is_live = lock_parse(&lock, "", lock_text, &shown_elsewhere) && lock_may_be_live(&lock);
    for (unsigned range = 0; is_live && range < RANGES; range++)
        if (lock_has_pages_among(&lock, PRIVATE_START + range * RANGE_SIZE, RANGE_SIZE))
            studio->taken_ranges |= 1u << range;
    lock_free(&lock);
    diag_free(&shown_elsewhere);
}

void neighbours_write_starter(const struct studio *studio, struct buffer *text) {
    unsigned skipped = 0;
    while (skipped < RANGES && studio->taken_ranges & 1u << (USUAL_RANGE + skipped) % RANGES)
        skipped++;
    struct buffer usual = {0};
    starter_write(&usual, false);
    char *keys = mem_format("name: emoji_%u\n  first_char: U+%04X\n", skipped + 1,
                            PRIVATE_START + (USUAL_RANGE + skipped) % RANGES * RANGE_SIZE);
    char *own = text_replace(buffer_string(&usual), "name: emoji\n", keys);
    buffer_add_string(text, skipped ? own : buffer_string(&usual));
    free(own);
    free(keys);
    buffer_free(&usual);
}

bool get_outline(struct exchange *exchange) {
    const struct parts *parts = &exchange->studio->session.view->parts;
    json_t *first = json_array();
    json_int_t count = 0;
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i]->kind == PART_EMOJI && count++ < NAMES_IN_OUTLINE)
            json_array_append_new(first, json_text(parts->items[i]->name));
    return reply_json(exchange->reply, json_pack("{s:o, s:I, s:o}", "name", json_text(parts->items[0]->name),
                                                 "emoji", count, "first", first));
}

bool get_lock(struct exchange *exchange) {
    return reply_bytes(exchange->reply, "text/plain", project_lock(&exchange->studio->session.project)->text);
}

bool post_relative(struct exchange *exchange) {
    neighbours_note(exchange->studio, exchange->request->body);
    exchange_resume(exchange);
    if (released_heed(&exchange->session.project, exchange->request->body)) {
        /* The first view is left to a request whose reply can tell what was found on opening. */
        if (exchange->session.view)
            exchange_refresh(exchange);
        exchange_commit(exchange);
    }
    return reply_json(exchange->reply, json_object());
}
