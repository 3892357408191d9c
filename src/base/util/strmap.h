/* A hash map from strings to numbers, usually indexes. Starts zeroed, and copies its keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct strmap {
    struct strmap_slot *slots;
    size_t capacity, count;
};

/* Whether the key is there. `value` may be NULL. */
bool strmap_get(const struct strmap *map, const char *key, size_t *value);

/* Adds the key, or replaces its value. */
void strmap_put(struct strmap *map, const char *key, size_t value);

/* Adds the key, with the value 0, unless it is there. Returns whether it was new. */
bool strmap_add(struct strmap *map, const char *key);

void strmap_free(struct strmap *map);
