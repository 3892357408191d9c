/* UTF-8, the encoding of every string in packgen. */
#pragma once

#include "base/util/buffer.h"

#define REPLACEMENT_CHARACTER 0xFFFD
#define REPLACEMENT_CHARACTER_UTF8 "\xEF\xBF\xBD"

/* Reads one character of a zero-terminated string and moves past it. A byte that starts no valid
 * character reads as REPLACEMENT_CHARACTER. Do not call it at the terminator. */
uint32_t utf8_next(const char **text);

void utf8_add(struct buffer *buffer, uint32_t character);

/* A malloc'ed copy with each invalid byte replaced. File names need not be valid. */
char *utf8_repair(const char *text);

/* The C0 and C1 controls, and the separators that YAML and JavaScript take for line breaks. */
bool utf8_is_control(uint32_t character);

/* Whether it only joins or directs others, as the joiner within an emoji does. */
bool utf8_is_format(uint32_t character);

/* Whether it lies in one of Unicode's private areas, where the game draws no letter. */
bool utf8_is_private(uint32_t character);

/* How many columns of a terminal it fills. */
int utf8_width(uint32_t character);

/* Whether it is a letter or a digit of any script, or a mark on one. */
bool utf8_is_word_character(uint32_t character);

/* A malloc'ed copy in lower case, for showing. To compare, use accents_join_folded. */
char *utf8_lower(const char *text);
