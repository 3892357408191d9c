/* A resource pack in memory. Its arena owns all of it. A file that cannot be read fails the test. */
#pragma once

#include "base/util/arena.h"
#include "base/util/buffer.h"
#include "base/util/diag.h"
#include "base/util/image.h"

#include <jansson.h>

#define SHADERS "assets/minecraft/shaders/"

struct pack_file {
    const char *path;
    struct bytes bytes;    /* a zero byte follows them */
    struct image *decoded; /* filled on first use, and shared with the file's copies */
    struct pack_file *next;
};

struct pack {
    struct arena *arena;
    struct pack_file *files;
};

struct pack *pack_new(struct arena *arena);
struct pack *pack_from_zip(struct arena *arena, const char *path);
struct pack *pack_copy(const struct pack *pack);

/* Each of these replaces any file of the same path. */
void pack_put(struct pack *pack, const char *path, struct bytes bytes);
void pack_put_text(struct pack *pack, const char *path, const char *text);
void pack_put_json(struct pack *pack, const char *path, const json_t *value);
void pack_add_file(struct pack *pack, const char *path, const char *disk_path);
void pack_add_folder(struct pack *pack, const char *prefix, const char *disk_path);

/* Lays the assets/ folder under `root`, which is "" or ends with a slash, over the pack's own. */
void pack_add_assets(struct pack *pack, const struct pack *from, const char *root);

/* NULL if there is no such file. */
const struct pack_file *pack_find(const struct pack *pack, const char *path);
const char *pack_text(const struct pack *pack, const char *path);

/* These two give NULL, with the cause in `diag`, for a missing or malformed file. The caller owns the JSON.
 */
json_t *pack_json(const struct pack *pack, const char *path, struct diag *diag);
const struct image *pack_image(const struct pack *pack, const char *path, struct diag *diag);

/* Where the id "namespace:name" or "name" leads: assets/namespace/<folder>name<ending>. */
const char *pack_path_of(const struct pack *pack, const char *id, const char *folder, const char *ending);
