/* A CraftEngine setup on a host: its packs, their config and files, and the characters that it assigned. */
#pragma once

#include "base/util/host.h"
#include "base/util/json.h"
#include "project/import/craftengine_config.h"

/* Starts zeroed. Its strings belong to the config. */
struct setup {
    struct host *host;
    const char *root; /* CraftEngine's own folder; NULL if the packs are elsewhere */
    struct config config;
    struct config_file **files;
    size_t file_count;
    struct strings asset_folders; /* each holds `assets`; those of the packs that were read come first */
    size_t own_asset_folders;     /* how many those are */
    json_t *caches;               /* by font, as read so far */
};

/* `path` is a server's or CraftEngine's folder, one of its packs, or one config file. A file that is not YAML
 * is a warning, unless it is the only one. Free the setup whatever the result. */
bool setup_read(struct host *host, struct setup *setup, const char *path, struct diag *diag);

/* The path of a texture such as minecraft:font/a.png, or NULL if no pack has it. */
const char *setup_find_texture(struct setup *setup, const struct config_file *user, const char *texture);

/* The character that CraftEngine gave an image without `char`, or 0. */
uint32_t setup_cached_character(struct setup *setup, const char *font, const char *image);

/* Adds the paths of the text shaders in the packs that were read. */
void setup_list_text_shaders(struct setup *setup, struct strings *paths);

void setup_free(struct setup *setup);
