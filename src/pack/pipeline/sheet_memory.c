#include "pack/pipeline/sheet_memory.h"

#include "base/util/strmap.h"
#include "pack/manifest/keys.h"
#include "pack/pipeline/inputs.h"

#define BUILDS_KEPT 4

struct item {
    struct cache_key key;
    struct made_sheet made;
    int age; /* in builds since its last use */
};

struct sheet_memory {
    struct item *items;
    size_t count;
    struct strmap indexes;
};

struct sheet_memory *sheet_memory_new(void) {
    return mem_alloc(1, sizeof(struct sheet_memory));
}

void sheet_memory_describe(struct host *host, const struct animation_spec *spec, struct buffer *description) {
    const struct source_spec *source = &spec->source;
    keys_fingerprint(spec, description);
    buffer_format(description, "%d %d %zu;", source->kind, source->cut.legacy, source->path_count);
    for (size_t i = 0; i < source->path_count; i++)
        inputs_describe(host, source->paths[i], description);
    if (source->mcmeta_path)
        inputs_describe(host, source->mcmeta_path, description);
    if (source->tag.typeface_path)
        inputs_describe(host, source->tag.typeface_path, description);
}

static void share(struct made_sheet *to, struct made_sheet *from) {
    to->sheet = sheet_share(&from->sheet);
    to->cache_key = from->cache_key;
    to->picture = from->picture;
    for (size_t i = 0; i < from->messages.count; i++) {
        const struct diagnostic *message = &from->messages.items[i];
        diag_relay_one(&to->messages, message, &(struct place){.key = message->key}, NULL);
    }
}

bool sheet_memory_recall(struct sheet_memory *memory, const struct cache_key *key, struct made_sheet *made) {
    size_t index;
    if (!strmap_get(&memory->indexes, key->name, &index))
        return false;
    memory->items[index].age = 0;
    share(made, &memory->items[index].made);
    return true;
}

void sheet_memory_keep(struct sheet_memory *memory, const struct cache_key *key, struct made_sheet *made) {
    if (strmap_get(&memory->indexes, key->name, NULL))
        return;
    struct item item = {.key = *key};
    share(&item.made, made);
    APPEND(memory->items, memory->count, item);
    strmap_put(&memory->indexes, key->name, memory->count - 1);
}

static void forget(struct item *item) {
    sheet_free(&item->made.sheet);
    diag_free(&item->made.messages);
}

void sheet_memory_age(struct sheet_memory *memory) {
    struct sheet_memory kept = {0};
    for (size_t i = 0; i < memory->count; i++) {
        if (memory->items[i].age++ < BUILDS_KEPT) {
            strmap_put(&kept.indexes, memory->items[i].key.name, kept.count);
            APPEND(kept.items, kept.count, memory->items[i]);
        }
    }
    struct sheet_memory old = *memory;
    *memory = kept;
    for (size_t i = 0; i < old.count; i++)
        if (old.items[i].age > BUILDS_KEPT)
            forget(&old.items[i]);
    free(old.items);
    strmap_free(&old.indexes);
}

void sheet_memory_free(struct sheet_memory *memory) {
    if (!memory)
        return;
    for (size_t i = 0; i < memory->count; i++)
        forget(&memory->items[i]);
    free(memory->items);
    strmap_free(&memory->indexes);
    free(memory);
}
