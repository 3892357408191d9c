/* Numbers strings of bytes that all have one size, in the order in which they first come. */
#pragma once

#include "base/util/buffer.h"

/* Starts zeroed but for `item_size`. */
struct dictionary {
    size_t item_size;
    struct buffer items; /* one after another */
    int count;
    struct dictionary_slot *slots; /* a hash table */
    uint32_t mask;
};

/* The item's number, which is `count` as it was if the item is new. */
int dictionary_add(struct dictionary *dictionary, const void *item);

static inline uint8_t *dictionary_item(const struct dictionary *dictionary, int number) {
    return dictionary->items.data + (size_t)number * dictionary->item_size;
}

void dictionary_free(struct dictionary *dictionary);
