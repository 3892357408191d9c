/* What it takes to hold several projects side by side, each in a studio of its own. */
#include "studio/requests/routes.h"
#include "studio/session/released.h"

#define NAMES_IN_OUTLINE 5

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
    exchange_resume(exchange);
    if (released_heed(&exchange->session.project, exchange->request->body)) {
        /* The first view is left to a request whose reply can tell what was found on opening. */
        if (exchange->session.view)
            exchange_refresh(exchange);
        exchange_commit(exchange);
    }
    return reply_json(exchange->reply, json_object());
}
