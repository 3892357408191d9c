/* Reads what a server and its plugins say about themselves. Paths are from the server's folder, and results
 * belong to the arena. */
#pragma once

#include "base/util/host.h"
#include "base/yaml/tree.h"

#define SERVER_PROPERTIES "server.properties"

struct server_folder {
    struct host *host;
    const char *path;
    struct arena *arena;
};

enum file_kind server_kind(const struct server_folder *server, const char *path);

/* 0 or an errno value. A zero byte follows the contents. */
int server_read_file(const struct server_folder *server, const char *path, struct bytes *contents);

/* NULL if the file is missing or cannot be read; `problem` is then NULL or a message. */
const struct node *server_read_yaml(const struct server_folder *server, const char *path,
                                    const char **problem);

/* The value of a key like a.b.c, however the file nests it; NULL if it or `map` is missing. */
const struct node *server_setting(const struct node *map, const char *key);

/* A value of server.properties, or `fallback`. */
const char *server_property(const struct server_folder *server, const char *key, const char *fallback);

/* The folder of its world; NULL if it has none yet. */
const char *server_world(const struct server_folder *server);

/* The file which shows that it runs Folia, or NULL. */
const char *server_sign_of_folia(const struct server_folder *server);
