/* One cached sheet as bytes: a checksum, its key, its facts, its files and its warnings. */
#pragma once

#include "picture/sheet/sheet.h"

void cache_entry_encode(const char *key, const struct sheet *sheet, const struct diag *warnings,
                        struct buffer *out);

/* False, with `sheet` empty and nothing added to `warnings`, for anything but a whole entry of this key. */
bool cache_entry_decode(struct bytes entry, const char *key, struct sheet *sheet, struct diag *warnings);
