/* Quotes a user's text, so that no language that packgen writes reads it as syntax.
 * Results belong to the arena. */
#pragma once

#include "base/util/arena.h"

/* A double-quoted YAML scalar on one line. Invisible and private-use characters are escaped. */
const char *quote_yaml(struct arena *arena, const char *text);

/* The text bare where YAML would read it back as the same string, else as quote_yaml gives it. */
const char *quote_yaml_if_needed(struct arena *arena, const char *text);

/* MiniMessage that shows the text and holds no tag. */
const char *quote_minimessage(struct arena *arena, const char *text);

/* The text with controls made visible, so that it cannot break a line, or drive a terminal or a CI job. */
const char *quote_terminal(struct arena *arena, const char *text);

/* A path as one word of a command, for this system's shell. */
const char *quote_shell(struct arena *arena, const char *path);
