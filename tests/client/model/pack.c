#include "client/model/pack.h"

#include "base/util/json.h"
#include "base/util/limits.h"
#include "support/disk.h"
#include "support/testing.h"

#include <stb/stb_image.h>
#include <string.h>
#include <zip.h>

struct pack *pack_new(struct arena *arena) {
    struct pack *pack = arena_alloc(arena, 1, sizeof *pack);
    pack->arena = arena;
    return pack;
}

static void link_file(struct pack *pack, const char *path, struct bytes bytes, struct image *decoded) {
    struct pack_file **slot = &pack->files;
    while (*slot && !text_equal((*slot)->path, path)) {
        slot = &(*slot)->next;
    }
    if (!*slot) {
        *slot = arena_alloc(pack->arena, 1, sizeof **slot);
        (*slot)->path = arena_format(pack->arena, "%s", path);
    }
    (*slot)->bytes = bytes;
    (*slot)->decoded = decoded;
}

void pack_put(struct pack *pack, const char *path, struct bytes bytes) {
    bytes.data = arena_keep(pack->arena, mem_copy(bytes.data, bytes.size));
    link_file(pack, path, bytes, arena_alloc(pack->arena, 1, sizeof(struct image)));
}

void pack_put_text(struct pack *pack, const char *path, const char *text) {
    pack_put(pack, path, bytes_of_string(text));
}

void pack_put_json(struct pack *pack, const char *path, const json_t *value) {
    pack_put(pack, path, json_print(pack->arena, value));
}

static void add_zip_entry(struct pack *pack, zip_t *zip, zip_uint64_t index) {
    zip_stat_t entry;
    assert_int_equal(zip_stat_index(zip, index, 0, &entry), 0);
    REQUIRE(entry.comp_method == ZIP_CM_STORE || entry.comp_method == ZIP_CM_DEFLATE, "Java cannot unpack %s",
            entry.name);
    REQUIRE(!pack_find(pack, entry.name), "the zip holds %s twice", entry.name);
    uint8_t *data = arena_alloc(pack->arena, entry.size + 1, 1);
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    /* Asking for a byte too many makes libzip check the CRC. */
    REQUIRE(file && zip_fread(file, data, entry.size + 1) == (zip_int64_t)entry.size && zip_fclose(file) == 0,
            "%s is damaged", entry.name);
    pack_put(pack, entry.name, (struct bytes){data, entry.size});
}

struct pack *pack_from_zip(struct arena *arena, const char *path) {
    struct pack *pack = pack_new(arena);
    zip_t *zip = zip_open(path, ZIP_RDONLY | ZIP_CHECKCONS, NULL);
    REQUIRE(zip, "%s is not a zip", path);
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        add_zip_entry(pack, zip, (zip_uint64_t)i);
    }
    zip_discard(zip);
    return pack;
}

struct pack *pack_copy(const struct pack *pack) {
    struct pack *copy = pack_new(pack->arena);
    for (const struct pack_file *file = pack->files; file; file = file->next) {
        link_file(copy, file->path, file->bytes, file->decoded);
    }
    return copy;
}

void pack_add_file(struct pack *pack, const char *path, const char *disk_path) {
    struct buffer contents = {0};
    int error = file_read(DISK, disk_path, MAX_PACK_BYTES, &contents);
    REQUIRE(!error, "cannot read %s: %s", disk_path, strerror(error));
    pack_put(pack, path, buffer_bytes(&contents));
    buffer_free(&contents);
}

void pack_add_folder(struct pack *pack, const char *prefix, const char *disk_path) {
    struct strings names = {0};
    int error = folder_list(DISK, disk_path, &names);
    REQUIRE(!error, "cannot list %s: %s", disk_path, strerror(error));
    for (size_t i = 0; i < names.count; i++) {
        const char *child = arena_format(pack->arena, "%s/%s", disk_path, names.items[i]);
        if (file_kind(DISK, child) == FILE_FOLDER) {
            pack_add_folder(pack, arena_format(pack->arena, "%s%s/", prefix, names.items[i]), child);
        } else {
            pack_add_file(pack, arena_format(pack->arena, "%s%s", prefix, names.items[i]), child);
        }
    }
    strings_free(&names);
}

void pack_add_assets(struct pack *pack, const struct pack *from, const char *root) {
    const char *assets = arena_format(pack->arena, "%sassets/", root);
    for (const struct pack_file *file = from->files; file; file = file->next) {
        /* The client skips a path that holds any other character. */
        if (text_starts_with(file->path, assets) &&
            !file->path[strlen(assets) +
                        strspn(file->path + strlen(assets), "abcdefghijklmnopqrstuvwxyz0123456789_.-/")]) {
            link_file(pack, file->path + strlen(root), file->bytes, file->decoded);
        }
    }
}

const struct pack_file *pack_find(const struct pack *pack, const char *path) {
    const struct pack_file *file = pack->files;
    while (file && !text_equal(file->path, path)) {
        file = file->next;
    }
    return file;
}

const char *pack_text(const struct pack *pack, const char *path) {
    const struct pack_file *file = pack_find(pack, path);
    return file ? (const char *)file->bytes.data : NULL;
}

json_t *pack_json(const struct pack *pack, const char *path, struct diag *diag) {
    const char *text = pack_text(pack, path);
    json_error_t error;
    json_t *value = text ? json_loads(text, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error) : NULL;
    if (!value) {
        diag_error(diag, "%s is %s", path, text ? "not JSON" : "missing");
    }
    return value;
}

const struct image *pack_image(const struct pack *pack, const char *path, struct diag *diag) {
    const struct pack_file *file = pack_find(pack, path);
    if (!file || !bytes_have(file->bytes, 0, "\x89PNG\r\n\x1a\n") || !bytes_have(file->bytes, 12, "IHDR")) {
        diag_error(diag, "%s is %s", path, file ? "not a PNG" : "missing");
        return NULL;
    }
    struct image *image = file->decoded;
    if (!image->pixels) {
        image->pixels =
            arena_keep(pack->arena, stbi_load_from_memory(file->bytes.data, (int)file->bytes.size,
                                                          &image->width, &image->height, NULL, 4));
        image->stride = image->width;
    }
    if (!image->pixels) {
        diag_error(diag, "%s is damaged: %s", path, stbi_failure_reason());
        return NULL;
    }
    return image;
}

const char *pack_path_of(const struct pack *pack, const char *id, const char *folder, const char *ending) {
    const char *colon = strchr(id, ':');
    if (!colon) {
        return arena_format(pack->arena, "assets/minecraft/%s%s%s", folder, id, ending);
    }
    return arena_format(pack->arena, "assets/%.*s/%s%s%s", (int)(colon - id), id, folder, colon + 1, ending);
}
