/* The lists in which other programs name their emoji: Misskey's meta.json and Pleroma's pack.json. */
#pragma once

#include "base/util/json.h"

struct listed_emoji {
    const char *file; /* relative to the list */
    const char *name;
    const char *category; /* NULL for none */
};

bool emoji_list_is(const json_t *root);

/* Whether another program's text is fit for a name or a category. Accepts NULL. */
bool emoji_list_takes_name(const char *text);

/* Calls `visit` for each emoji whose name a manifest can hold. The texts belong to `root`. */
void emoji_list_visit(json_t *root, void (*visit)(void *context, const struct listed_emoji *emoji),
                      void *context);
