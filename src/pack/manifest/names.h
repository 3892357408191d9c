/* The names that Minecraft and the plugins accept. */
#pragma once

#include "base/util/strmap.h"

/* A malloc'ed form of any name in a-z, 0-9, _ and -, never empty. Lock files depend on it not changing. */
char *name_to_id(const char *name);

/* A malloc'ed name that has this id, for a message where only the id is known: 巫师 for u5deb_u5e08. */
char *name_from_id(const char *id);

/* The name in lower case, with one _ for each run of anything but letters and digits, and none at the ends.
 * It is malloc'ed, and may be empty. */
char *name_to_slug(const char *name);

/* A malloc'ed copy without the spaces at its ends, unless it is all spaces. */
char *name_trim(const char *name);

/* Adds the name's id to `ids`. Returns whether it was free. */
bool name_claim(struct strmap *ids, const char *name);

bool name_is_namespace(const char *text);

/* Whether the text is a resource id, with or without "namespace:", that stays inside its folder. */
bool name_is_resource(const char *text);

/* Whether the text can name a file on Windows and Linux alike. */
bool name_is_file_name(const char *text);

/* Whether Windows refuses a file of this name, whatever its ending: CON, NUL and the like, or one that ends
 * with a space or a dot. In a path or a resource id, each part counts. */
bool name_upsets_windows(const char *text);
