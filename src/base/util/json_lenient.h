/* Reads JSON as the client's library, Gson, does. Whatever the file, bytes that are not UTF-8 become U+FFFD,
 * and a number may be of any size and a string hold half a surrogate pair. */
#pragma once

#include "base/util/json.h"

/* What a text needed beyond standard JSON. */
enum json_liberty {
    JSON_LOOSE_TEXT = 1,    /* a raw control character in a string, \', or True for true */
    JSON_TRAILING_TEXT = 2, /* something after the value, which is passed over */
    JSON_LOOSE_SYNTAX =
        4, /* comments, single quotes or none, `=` for `:`, `;` for `,`, or an item left out */
};

/* NULL with the cause and line in `error`. `liberties` may be NULL. What jansson cannot hold is changed: a
 * huge number to one that still overflows a float, and half a pair, or a zero in a name, to U+FFFD. */
json_t *json_parse_lenient(struct bytes bytes, unsigned *liberties, json_error_t *error);

/* Adds the text to `out` as standard JSON with its layout and values unchanged, but with `items` put first or
 * last in the list that its object has as `key`. False if it has no such list, or cannot be read. */
bool json_splice_list(struct bytes bytes, const char *key, const json_t *items, bool first,
                      struct buffer *out);
