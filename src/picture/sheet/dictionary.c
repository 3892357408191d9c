#include "picture/sheet/dictionary.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_SLOTS 4096

/* With the hash at hand, neither a search nor growing reads items that lie far apart in memory. */
struct dictionary_slot {
    uint32_t hash;
    int number; /* from 1; 0 for an empty slot */
};

static void grow(struct dictionary *dictionary) {
    struct dictionary_slot *old = dictionary->slots;
    uint32_t old_size = old ? dictionary->mask + 1 : 0, size = old ? 2 * old_size : FIRST_SLOTS;
    dictionary->slots = mem_alloc(size, sizeof *old);
    dictionary->mask = size - 1;
    for (uint32_t i = 0; i < old_size; i++) {
        uint32_t at = old[i].hash & dictionary->mask;
        while (old[i].number && dictionary->slots[at].number)
            at = (at + 1) & dictionary->mask;
        if (old[i].number)
            dictionary->slots[at] = old[i];
    }
    free(old);
}

int dictionary_add(struct dictionary *dictionary, const void *item) {
    if ((uint32_t)dictionary->count >= dictionary->mask / 4 * 3)
        grow(dictionary);
    uint32_t hash = (uint32_t)XXH3_64bits(item, dictionary->item_size), at = hash & dictionary->mask;
    for (; dictionary->slots[at].number; at = (at + 1) & dictionary->mask) {
        int number = dictionary->slots[at].number - 1;
        if (dictionary->slots[at].hash == hash &&
            memcmp(dictionary_item(dictionary, number), item, dictionary->item_size) == 0)
            return number;
    }
    buffer_add(&dictionary->items, item, dictionary->item_size);
    dictionary->slots[at] = (struct dictionary_slot){hash, ++dictionary->count};
    return dictionary->count - 1;
}

void dictionary_free(struct dictionary *dictionary) {
    buffer_free(&dictionary->items);
    free(dictionary->slots);
    *dictionary = (struct dictionary){dictionary->item_size, .count = 0};
}
