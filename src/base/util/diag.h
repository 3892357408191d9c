/* Collects errors and warnings, so that one run reports them all and only the CLI prints.
 * Each is a message (message.h) that gives the cause, then "; " and the remedy. Not thread-safe: use one a
 * task and merge. */
#pragma once

#include "base/util/message.h"

#include <stdbool.h>

#define SUBJECT_PACK (-1)
#define SUBJECT_DEFAULTS (-2)

/* The part of a manifest that something is about. Any part may be missing. */
struct subject {
    int entry;         /* its item in the list of animations, from 1; or SUBJECT_PACK or SUBJECT_DEFAULTS */
    const char *state; /* its name within the entry */
    const char *file;  /* relative to the manifest; it tells the files of a pattern apart */
    const char *id;    /* of the animation, once that has a name */
};

/* Where something was typed. Any part may be missing. */
struct place {
    const char *file;
    int line, column;      /* from 1, the column in characters */
    const char *line_text; /* runs to a line break or the end of the string */
    const char *key;       /* the manifest key at fault, in its usual spelling */
    struct subject subject;
};

/* One step of a remedy that a program can apply to the diagnostic's subject. */
struct advice {
    char *key;
    char *value; /* as YAML; NULL to remove the key */
};

enum severity { SEVERITY_WARNING, SEVERITY_ERROR };

/* Owns its strings. All but `message` may be NULL. */
struct diagnostic {
    enum severity severity;
    char *message;
    char *file, *key;
    int line, column;
    char *excerpt;      /* the line, or the part of a long one around the column */
    int excerpt_column; /* the column within the excerpt */
    struct subject subject;
    struct subject other; /* the second party to a clash */
    struct advice *advice;
    size_t advice_count;
};

/* Starts zeroed. */
struct diag {
    struct diagnostic *items;
    size_t count;
    size_t errors; /* counts those too that were not kept, past DIAG_MOST_KEPT */
    bool dropped;  /* the latest error or warning was not kept */
};

#define DIAG_MOST_KEPT 50000

/* All of these return false, so that a failing function can `return diag_error(...)`. */
bool diag_error(struct diag *diag, const char *format, ...) PRINTF_LIKE(2);
bool diag_error_at(struct diag *diag, const struct place *place, const char *format, ...) PRINTF_LIKE(3);
bool diag_error_in(struct diag *diag, const char *file, const char *format, ...) PRINTF_LIKE(3);

void diag_warning(struct diag *diag, const char *format, ...) PRINTF_LIKE(2);
void diag_warning_at(struct diag *diag, const struct place *place, const char *format, ...) PRINTF_LIKE(3);

/* Adds a message that is already made. `place` may be NULL. */
void diag_add(struct diag *diag, enum severity severity, const struct place *place, const char *message);

/* Each of these adds to the latest diagnostic. */
void diag_advise(struct diag *diag, const char *key, const char *format, ...) PRINTF_LIKE(3);
void diag_advise_removal(struct diag *diag, const char *key);
void diag_name_other(struct diag *diag, const struct subject *other);

/* A message to put after the name of another entry: " (line 3)". The pages show no lines, and leave it out.
 */
const char *diag_line(struct arena *arena, int line);
bool diag_is_line(const json_t *message_data);

/* Gives a subject to each diagnostic from index `first` on that has none. */
void diag_name_subject(struct diag *diag, size_t first, const struct subject *subject);

/* Adds a copy with its advice, set at `place` and with "prefix: " before it. Either may be NULL. */
void diag_relay_one(struct diag *diag, const struct diagnostic *item, const struct place *place,
                    const char *prefix);

/* Adds a copy of each of `from` in the same way. */
void diag_relay(struct diag *diag, const struct diag *from, const struct place *place, const char *prefix);

/* Moves all of `from` to the end, with their own places. Leaves `from` empty. */
void diag_absorb(struct diag *diag, struct diag *from);

void diag_free(struct diag *diag);
