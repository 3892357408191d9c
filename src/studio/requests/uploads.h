/* The files of a drop, which wait in the draft until they are taken in. */
#pragma once

#include "studio/requests/exchange.h"

/* An upload's path within the draft's uploads, such that every system can have it. In the exchange's arena.
 */
const char *uploads_label(struct exchange *exchange, const char *typed);

/* Adds the path of every file below a folder, from that folder. */
void uploads_list(struct host *host, const char *folder, struct strings *labels);

/* Removes every upload that is not among these labels; with NULL, all. */
void uploads_clear(struct exchange *exchange, const struct strmap *wanted);
