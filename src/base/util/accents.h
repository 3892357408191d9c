/* The two spellings of a letter like "é": one character, as keyboards type it (NFC), or a letter and a mark,
 * as macOS often names files (NFD). Korean syllables and voiced kana have both too.
 * Each result is malloc'ed. Text that is not UTF-8, or that piles over 30 marks on a letter, is only copied.
 */
#pragma once

char *accents_join(const char *text);
char *accents_split(const char *text);

/* Joins them and takes out letter case, so that names which people take for the same come out equal. */
char *accents_join_folded(const char *text);
