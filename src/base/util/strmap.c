#include "base/util/strmap.h"

#include "base/util/memory.h"

#include <string.h>
#include <xxhash.h>

struct strmap_slot {
    char *key;
    size_t value;
};

static struct strmap_slot *find_slot(const struct strmap *map, const char *key) {
    size_t mask = map->capacity - 1, at = XXH3_64bits(key, strlen(key)) & mask;
    while (map->slots[at].key && strcmp(map->slots[at].key, key) != 0)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(struct strmap *map) {
    struct strmap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = mem_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

bool strmap_get(const struct strmap *map, const char *key, size_t *value) {
    if (!map->count)
        return false;
    const struct strmap_slot *slot = find_slot(map, key);
    if (slot->key && value)
        *value = slot->value;
    return slot->key != NULL;
}

void strmap_put(struct strmap *map, const char *key, size_t value) {
    if (map->count * 2 >= map->capacity)
        grow(map);
    struct strmap_slot *slot = find_slot(map, key);
    if (!slot->key) {
        slot->key = mem_string(key);
        map->count++;
    }
    slot->value = value;
}

bool strmap_add(struct strmap *map, const char *key) {
    if (strmap_get(map, key, NULL))
        return false;
    strmap_put(map, key, 0);
    return true;
}

void strmap_free(struct strmap *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].key);
    free(map->slots);
    *map = (struct strmap){0};
}
