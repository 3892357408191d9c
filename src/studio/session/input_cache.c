#include "studio/session/input_cache.h"

#include "base/util/path.h"
#include "pack/pipeline/inputs.h"
#include "studio/session/project.h"

/* Frees the paths. */
static uint64_t key_of(struct host *host, const char *text, struct strings *paths) {
    struct buffer all = {0};
    buffer_format(&all, "%s\n", text);
    for (size_t i = 0; i < paths->count; i++)
        inputs_describe(host, paths->items[i], &all);
    uint64_t key = project_hash(buffer_bytes(&all));
    buffer_free(&all);
    strings_free(paths);
    return key;
}

static uint64_t base_key(const struct manifest *manifest, const json_t *pack_keys) {
    struct strings paths = {0};
    inputs_list(&(struct manifest){.host = manifest->host, .pack = manifest->pack}, &paths);
    char *keys = mem_check(json_dumps(pack_keys, JSON_COMPACT));
    uint64_t key = key_of(manifest->host, keys, &paths);
    free(keys);
    return key;
}

void input_cache_lend_base(struct input_cache *cache, struct build *build, const json_t *pack_keys,
                           struct diag *diag) {
    uint64_t key = base_key(&build->manifest, pack_keys);
    if (key != cache->base_key) {
        cache->base_key = 0;
        build_free(&cache->base);
        diag_free(&cache->base_messages);
        struct build base = {.manifest = {.host = build->manifest.host,
                                          .path = build->manifest.path,
                                          .folder = build->manifest.folder,
                                          .pack = build->manifest.pack},
                             .pack = build->pack};
        struct diag messages = {0};
        build_load_base(&base, &messages);
        cache->base = base;
        cache->base_messages = messages;
        cache->base_key = key;
    }
    build->pack = cache->base.pack;
    build->pack.spec = &build->manifest.pack;
    for (size_t i = 0; i < cache->base_messages.count; i++) {
        const struct diagnostic *item = &cache->base_messages.items[i];
        diag_relay_one(diag, item, &(struct place){.key = item->key, .subject = item->subject}, NULL);
    }
}

void input_cache_take_back(struct build *build) {
    const struct pack *pack = &build->pack;
    build->pack = (struct pack){.spec = pack->spec, .emoji = pack->emoji, .count = pack->count};
}

void input_cache_set_history(struct input_cache *cache, struct build *build, const char *folder) {
    struct host *host = build->manifest.host;
    struct strings names = {0}, paths = {0};
    folder_list(host, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        strings_add(&paths, path_join(folder, names.items[i]));
    strings_free(&names);
    uint64_t key = key_of(host, build->manifest.pack.name, &paths);
    if (key != cache->history_key) {
        struct history history;
        history_load(&history, host, folder, build->manifest.pack.name);
        history_free(&cache->history);
        cache->history = history;
        cache->history_key = key;
    }
    build->history = (struct history){.last_build = json_incref(cache->history.last_build),
                                      .others = json_incref(cache->history.others)};
}

void input_cache_free(struct input_cache *cache) {
    build_free(&cache->base);
    diag_free(&cache->base_messages);
    history_free(&cache->history);
}
