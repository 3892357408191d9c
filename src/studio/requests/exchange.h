/* One request on its way through the studio.
 *
 * It works on a copy of the studio's session. exchange_commit puts the copy in the session's place without
 * allocating, so a refusal, or memory that runs out, leaves the studio as it was. */
#pragma once

#include "studio/requests/studio.h"
#include "studio/session/view.h"

struct session {
    struct project project;
    struct draft *draft;
    struct view *view; /* of the present version; NULL until a request needs one */
    bool kept;         /* unsaved work is in the draft */
    size_t revision;   /* grows with each view that shows anything new */
    size_t opened_at;  /* the first revision of this project */
    size_t edited_at;  /* the first of this version; a page that is behind it may change nothing */
    size_t ordered_at; /* the first with this list of parts */
};

struct studio {
    struct studio_options options;
    struct draft_options drafts;
    struct session session;
    struct view_memory memory;
    size_t uploaded_bytes; /* since the last drop was taken in */
    unsigned taken_ranges; /* a bit for each range of characters that another project has; see neighbours.h */
    struct arena arena;
};

struct exchange {
    struct studio *studio;
    struct host *host;
    const struct request *request;
    const char *rest; /* of the path, after the route's own part */
    json_t *body;     /* if it is JSON */
    struct reply *reply;

    struct session session;
    bool is_new_version; /* since the session's view was made */
    bool is_finished;    /* the request has made its last view itself */
    struct step edit;    /* zeroed unless the request sets keys */
    json_t *news;        /* the fields of a `State` that are of this request only */

    const char *code; /* of a refusal, which the first error explains */
    struct diag diag;
    struct arena arena;
    intptr_t lock; /* on the project's folder; it must be let go even if memory runs out */
    bool is_locked, is_answered;
};

void exchange_start(struct exchange *exchange);
void exchange_end(struct exchange *exchange);

/* Makes the view of the project as it is now, and keeps its unsaved work. */
void exchange_refresh(struct exchange *exchange);

/* The studio takes over the session. To go on changing it, call exchange_resume. */
void exchange_commit(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);

/* Takes over a version as the project's next step. */
void exchange_push(struct exchange *exchange, struct version *version, const char *action);

/* Takes over another project, which then has no view yet, and its draft. */
void exchange_switch(struct exchange *exchange, struct project project, struct draft *draft);

/* The list of that name among the news. */
json_t *exchange_list(struct exchange *exchange, const char *name);

/* Adds a `Note`. `key` may be NULL. */
void exchange_note(struct exchange *exchange, const char *code, const char *key);

/* The parts that the body's `ids` names, each once, in the arena. NULL after a refusal. */
struct part **exchange_parts(struct exchange *exchange, size_t *count);

/* The part with this id, or NULL after a refusal. */
struct part *exchange_part(struct exchange *exchange, const char *id);

/* Returns false. */
bool exchange_refuse(struct exchange *exchange, const char *code, const char *format, ...) PRINTF_LIKE(3);

/* Both return true. The first takes over the value. */
bool reply_json(struct reply *reply, json_t *value);
bool reply_bytes(struct reply *reply, const char *type, struct bytes bytes);
