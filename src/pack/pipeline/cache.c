#include "pack/pipeline/cache.h"

#include "base/util/path.h"
#include "base/util/strmap.h"
#include "base/util/version.h"
#include "pack/manifest/keys.h"
#include "pack/pipeline/cache_entry.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#define ENDING ".sheet"
#define CLAIM_ENDING ".used"
#define LARGEST_ENTRY (32 * MIB)
#define SPARE_BYTES (8 * MIB)
#define SPARE_ENTRIES 16

struct spare {
    char *path;
    struct file_status status;
};

struct cache_key cache_key_of(struct bytes description) {
    struct cache_key key;
    XXH128_hash_t hash = XXH3_128bits(description.data, description.size);
    snprintf(key.name, sizeof key.name, "%016" PRIx64 "%016" PRIx64 ENDING, hash.high64, hash.low64);
    return key;
}

struct cache_key cache_key_for(const struct animation_spec *spec, struct buffer *fingerprint) {
    keys_fingerprint(spec, fingerprint);
    buffer_add_string(fingerprint, packgen_build_id);
    return cache_key_of(buffer_bytes(fingerprint));
}

bool cache_load(struct host *host, const char *folder, const struct cache_key *key, struct sheet *sheet,
                struct diag *warnings) {
    char *path = path_join(folder, key->name);
    struct buffer entry = {0};
    bool hit = file_read(host, path, LARGEST_ENTRY, &entry) == 0 &&
               cache_entry_decode(buffer_bytes(&entry), key->name, sheet, warnings);
    buffer_free(&entry);
    free(path);
    return hit;
}

void cache_store(struct host *host, const char *folder, const struct cache_key *key,
                 const struct sheet *sheet, const struct diag *warnings) {
    char *path = path_join(folder, key->name);
    struct buffer entry = {0};
    cache_entry_encode(key->name, sheet, warnings, &entry);
    /* Written in place: the checksum makes a half-written entry a miss. */
    file_remove(host, path);
    int error = file_write(host, path, buffer_bytes(&entry), WRITE_QUICK);
    if (error == ENOENT && folder_make(host, folder) == 0)
        error = file_write(host, path, buffer_bytes(&entry), WRITE_QUICK);
    if (error)
        file_remove(host, path);
    buffer_free(&entry);
    free(path);
}

static int newest_first(const void *left, const void *right) {
    int64_t a = ((const struct spare *)left)->status.stamp, b = ((const struct spare *)right)->status.stamp;
    return (a < b) - (a > b);
}

/* A claim is a file of strings that each end in a zero byte: the way to the manifest, then the keys. */
void cache_claim(struct host *host, const char *folder, const char *manifest_path,
                 const struct strings *keys) {
    char *way = file_relative_path(host, folder, manifest_path);
    if (!way)
        return;
    struct buffer claim = {0}, old = {0};
    buffer_add(&claim, way, strlen(way) + 1);
    for (size_t i = 0; i < keys->count; i++)
        buffer_add(&claim, keys->items[i], strlen(keys->items[i]) + 1);
    char *path = mem_format("%s/%016" PRIx64 CLAIM_ENDING, folder, XXH3_64bits(way, strlen(way)));
    if (file_read(host, path, LARGEST_ENTRY, &old) ||
        !bytes_equal(buffer_bytes(&old), buffer_bytes(&claim))) {
        file_remove(host, path);
        file_write(host, path, buffer_bytes(&claim), WRITE_QUICK);
    }
    free(path);
    buffer_free(&old);
    buffer_free(&claim);
    free(way);
}

/* Adds the keys of a claim, or removes the claim if its manifest is gone. */
static void honour_claim(struct host *host, const char *folder, const char *name, struct strmap *in_use) {
    char *path = path_join(folder, name);
    struct buffer claim = {0};
    file_read(host, path, LARGEST_ENTRY, &claim);
    const char *way = buffer_string(&claim);
    char *manifest_path = path_join(folder, way);
    if (file_kind(host, manifest_path) != FILE_REGULAR)
        file_remove(host, path);
    else
        for (size_t at = strlen(way) + 1; at < claim.size; at += strlen(way + at) + 1)
            strmap_add(in_use, way + at);
    free(manifest_path);
    buffer_free(&claim);
    free(path);
}

void cache_prune(struct host *host, const char *folder, const struct strings *keys) {
    struct strings names = {0};
    struct strmap in_use = {0};
    folder_list(host, folder, &names);
    for (size_t i = 0; i < keys->count; i++)
        strmap_add(&in_use, keys->items[i]);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], CLAIM_ENDING))
            honour_claim(host, folder, names.items[i], &in_use);
    struct spare *spares = mem_alloc(names.count, sizeof *spares);
    size_t count = 0, bytes = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (!text_ends_with(names.items[i], ENDING) || strmap_get(&in_use, names.items[i], NULL))
            continue;
        spares[count].path = path_join(folder, names.items[i]);
        file_status(host, spares[count].path, &spares[count].status);
        count++;
    }
    qsort(spares, count, sizeof *spares, newest_first);
    for (size_t i = 0; i < count; i++) {
        bytes += (size_t)spares[i].status.size;
        if (i >= SPARE_ENTRIES || bytes > SPARE_BYTES)
            file_remove(host, spares[i].path);
        free(spares[i].path);
    }
    free(spares);
    strmap_free(&in_use);
    strings_free(&names);
}
