#include "pack/output/server_files.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "base/util/properties.h"
#include "base/util/utf8.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define LARGEST_FILE (16 * MIB)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char *full_path(const struct server_folder *server, const char *path) {
    return arena_keep(server->arena, path_join(server->path, path));
}

enum file_kind server_kind(const struct server_folder *server, const char *path) {
    return file_kind(server->host, full_path(server, path));
}

int server_read_file(const struct server_folder *server, const char *path, struct bytes *contents) {
    struct buffer file = {0};
    int error = file_read(server->host, full_path(server, path), LARGEST_FILE, &file);
    contents->size = error ? 0 : file.size;
    contents->data = arena_keep(server->arena, buffer_take(&file));
    return error;
}

const struct node *server_read_yaml(const struct server_folder *server, const char *path,
                                    const char **problem) {
    struct bytes file;
    int error = server_read_file(server, path, &file);
    *problem = error && error != ENOENT ? file_problem(error) : NULL;
    if (error)
        return NULL;
    const char *text =
        (const char *)file.data + (bytes_have(file, 0, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    struct diag faults = {0};
    const struct node *root =
        tree_parse(arena_keep(server->arena, utf8_repair(text)), path, server->arena, &faults);
    if (!root)
        *problem =
            message_format(server->arena, "line %d is not YAML", faults.count ? faults.items[0].line : 1);
    diag_free(&faults);
    return root;
}

const struct node *server_setting(const struct node *map, const char *key) {
    /* Of two equal keys the later wins. */
    for (size_t i = map && map->kind == NODE_MAP ? map->count : 0; i >= 2; i -= 2) {
        const char *name = map->items[i - 2]->text;
        size_t length = strlen(name);
        if (text_equal(name, key))
            return map->items[i - 1];
        const struct node *inner = text_starts_with(key, name) && key[length] == '.'
                                       ? server_setting(map->items[i - 1], key + length + 1)
                                       : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

const char *server_property(const struct server_folder *server, const char *key, const char *fallback) {
    struct bytes file;
    server_read_file(server, SERVER_PROPERTIES, &file);
    const char *value = arena_keep(server->arena, properties_get(file, key));
    return value ? value : fallback;
}

const char *server_world(const struct server_folder *server) {
    const char *world = arena_keep(server->arena, path_tidy(server_property(server, "level-name", "world")));
    bool exists = *world && path_is_contained(world) &&
                  server_kind(server, arena_format(server->arena, "%s/level.dat", world)) == FILE_REGULAR;
    return exists ? world : NULL;
}

const char *server_sign_of_folia(const struct server_folder *server) {
    const char *config = "config/paper-global.yml", *problem, *jar = NULL;
    const struct node *settings = server_read_yaml(server, config, &problem);
    /* Only Folia writes this section. A jar may be left over, so it counts only before the first start. */
    if (server_setting(settings, "threaded-regions"))
        return config;
    struct strings names = {0};
    if (!settings)
        folder_list(server->host, server->path, &names);
    for (size_t i = 0; i < names.count && !jar; i++)
        if (strncasecmp(names.items[i], "folia", strlen("folia")) == 0 &&
            text_ends_with(names.items[i], ".jar"))
            jar = arena_format(server->arena, "%s", names.items[i]);
    strings_free(&names);
    return jar;
}
