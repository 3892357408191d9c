#include "pack/pipeline/inputs.h"

#include "base/util/host.h"
#include "base/util/path.h"
#include "game/releases/pack_read.h"

#include <string.h>
#include <xxhash.h>

static void add_if_given(struct strings *paths, const char *path) {
    if (path)
        strings_add(paths, mem_string(path));
}

void inputs_list(const struct manifest *manifest, struct strings *paths) {
    add_if_given(paths, manifest->path);
    for (size_t i = 0; i < manifest->count; i++) {
        const struct source_spec *source = &manifest->animations[i].source;
        for (size_t k = 0; k < source->path_count; k++)
            add_if_given(paths, source->paths[k]);
        add_if_given(paths, source->mcmeta_path);
        add_if_given(paths, source->tag.typeface_path);
    }
    add_if_given(paths, manifest->pack.icon_path);
    const char *base = manifest->pack.base_path;
    if (!base || file_kind(manifest->host, base) != FILE_FOLDER) {
        add_if_given(paths, base);
        return;
    }
    struct strings inside = {0};
    pack_list_folder(manifest->host, base, &inside);
    for (size_t i = 0; i < inside.count; i++)
        strings_add(paths, path_join(base, inside.items[i]));
    strings_free(&inside);
}

void inputs_describe(struct host *host, const char *path, struct buffer *out) {
    struct file_status status;
    file_status(host, path, &status);
    const uint64_t facts[] = {status.size, (uint64_t)status.stamp, status.identity.volume,
                              status.identity.number};
    buffer_add(out, path, strlen(path) + 1);
    buffer_add(out, facts, sizeof facts);
}

uint64_t inputs_fingerprint(struct host *host, const char *manifest_path) {
    struct manifest manifest;
    struct diag diag = {0};
    struct strings paths = {0};
    manifest_load(host, &manifest, manifest_path, &diag);
    inputs_list(&manifest, &paths);

    struct buffer all = {0};
    /* A faulty entry has no files in the list, so its message stands in for them. */
    for (size_t i = 0; i < diag.count; i++)
        buffer_add_string(&all, diag.items[i].message);
    for (size_t i = 0; i < paths.count; i++)
        inputs_describe(host, paths.items[i], &all);
    uint64_t fingerprint = XXH3_64bits(all.data, all.size);
    buffer_free(&all);
    strings_free(&paths);
    diag_free(&diag);
    manifest_free(&manifest);
    return fingerprint;
}
