/* Keeps a new project from taking the files and characters of another that may be on the same server. */
#pragma once

#include "studio/requests/exchange.h"

/* Remembers, until the studio stops, which characters the project of this lock file has released. */
void neighbours_note(struct studio *studio, struct bytes lock_text);

/* Appends the manifest of a new project. If a noted project has the usual characters, it has a `first_char`
 * and a `name` of its own. */
void neighbours_write_starter(const struct studio *studio, struct buffer *text);
