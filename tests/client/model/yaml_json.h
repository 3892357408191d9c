/* Reads YAML into jansson's values, which are easier to walk. */
#pragma once

#include <jansson.h>

/* Plain whole numbers become integers, and other scalars strings. Malformed YAML fails the test. */
json_t *yaml_to_json(const char *text);
