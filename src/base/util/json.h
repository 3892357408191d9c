/* What packgen adds to jansson. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"

#include <jansson.h>

/* Parses a file's bytes, after any byte order mark. NULL with the cause in `error`. */
json_t *json_parse(struct bytes bytes, json_error_t *error);

/* What both parsers end with: jansson's, with more flags. It makes the error's `text` a message. */
json_t *json_parse_any(struct bytes bytes, size_t flags, json_error_t *error);

/* Indented ASCII with a closing line break, owned by the arena. */
struct bytes json_print(struct arena *arena, const json_t *value);

/* A string value from text that may not be valid UTF-8; JSON null from NULL. A message gives its English
 * words, as files and `--json` are the same in every language. */
json_t *json_text(const char *text);

/* An array of such strings. */
json_t *json_texts(const char *const *texts, size_t count);

/* An object's member if it is a string, else NULL. */
const char *json_get_string(const json_t *object, const char *key);

/* A number cut to the range of int, or `fallback` for anything else. */
int json_int_or(const json_t *value, int fallback);
