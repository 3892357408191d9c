/* Java's .properties files, read as a Minecraft server reads its own: as UTF-8, or else as ISO-8859-1. */
#pragma once

#include "base/util/buffer.h"

/* The malloc'ed value of the last line with this key, in UTF-8; NULL if there is none. */
char *properties_get(struct bytes file, const char *key);

/* Gives that line this value, or adds one, and leaves every other byte. False if it has the value already. */
bool properties_set(struct buffer *file, const char *key, const char *value);

/* The malloc'ed line, in ASCII and without its end. The key needs no escapes. */
char *properties_line(const char *key, const char *value);
