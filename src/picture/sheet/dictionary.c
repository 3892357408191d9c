#include "picture/sheet/dictionary.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_SLOTS 4096

static uint32_t *slot_for(const struct dictionary *dictionary, const void *item) {
    uint32_t at = (uint32_t)XXH3_64bits(item, dictionary->item_size) & dictionary->mask;
    while (dictionary->slots[at] && memcmp(dictionary_item(dictionary, (int)dictionary->slots[at] - 1), item,
                                           dictionary->item_size) != 0)
        at = (at + 1) & dictionary->mask;
    return &dictionary->slots[at];
}

static void grow(struct dictionary *dictionary) {
    uint32_t size = dictionary->slots ? 4 * (dictionary->mask + 1) : FIRST_SLOTS;
    free(dictionary->slots);
    dictionary->slots = mem_alloc(size, sizeof *dictionary->slots);
    dictionary->mask = size - 1;
    for (int i = 0; i < dictionary->count; i++)
        *slot_for(dictionary, dictionary_item(dictionary, i)) = (uint32_t)i + 1;
}

int dictionary_add(struct dictionary *dictionary, const void *item) {
    if ((uint32_t)dictionary->count >= dictionary->mask / 2)
        grow(dictionary);
    uint32_t *slot = slot_for(dictionary, item);
    if (!*slot) {
        buffer_add(&dictionary->items, item, dictionary->item_size);
        *slot = (uint32_t)++dictionary->count;
    }
    return (int)*slot - 1;
}

void dictionary_free(struct dictionary *dictionary) {
    buffer_free(&dictionary->items);
    free(dictionary->slots);
    *dictionary = (struct dictionary){dictionary->item_size, .count = 0};
}
