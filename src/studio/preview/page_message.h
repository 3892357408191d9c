/* Messages as the pages take them: as data, so that a page can change its language without asking again. */
#pragma once

#include "base/util/diag.h"

/* A new reference to the message's data, without line numbers. If `folder` is not NULL, it is cut from each
 * path. */
json_t *page_message(const char *message, const char *folder);

/* Does the same to a message's data, in place. */
void page_message_shorten(json_t *data, const char *folder);

/* A list of them. */
json_t *page_messages(const struct strings *messages);

/* A new reference to what a diagnostic says after the prefix `name` (see diag_relay), or NULL if it has none
 * such. */
json_t *page_message_about(const char *message, const char *name);
