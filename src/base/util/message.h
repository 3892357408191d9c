/* A message is what packgen tells a user, kept as data until it is shown: a kind and typed arguments. The
 * kind is its English wording, a printf format, which is also its msgid in the catalogues of po/.
 *
 * A message is packed into a C string, so it is copied, compared, stored and freed like one. It starts with
 * MESSAGE_MARK, which no UTF-8 holds. Any other string is plain text, such as a file's name, and is never
 * translated. All that takes a message takes plain text too. To put a message inside another, pass it for a
 * %s; never print one or join it to other text.
 *
 * In a format, {frame|frames} takes the form that suits the whole number before it. */
#pragma once

#include "base/util/arena.h"
#include "base/util/language.h"
#include "base/util/text.h"

#include <jansson.h>

#define MESSAGE_MARK "\xFF\x01"

/* A message with no arguments. It is a constant, so it can stand in a table. */
#define MESSAGE(words) MESSAGE_MARK words

__attribute__((returns_nonnull)) const char *message_format(struct arena *arena, const char *format, ...)
    PRINTF_LIKE(2);

/* The same, malloc'ed. */
__attribute__((returns_nonnull)) char *message_new(const char *format, ...) PRINTF_LIKE(1);
__attribute__((returns_nonnull)) char *message_vnew(const char *format, va_list arguments);

bool is_message(const char *text);

/* A new reference to {kind, arguments}, in which an argument is a string, a whole number or another such
 * object. Plain text gives a string, and NULL gives null. The pages take messages in this form. */
json_t *message_data(const char *message);

bool message_is_kind(const json_t *data, const char *kind);

/* The first `most` items with commas between them, and the number of the rest. */
const char *message_list(struct arena *arena, const struct strings *items, size_t most);

/* The malloc'ed words, in UTF-8. A NULL language is English. */
char *message_words(const char *message, const struct language *language);
