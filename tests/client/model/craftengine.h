/* What CraftEngine makes of a folder in its resources/. Anything that it would refuse fails the test. */
#pragma once

#include "client/model/client.h"

struct craftengine {
    struct pack *pack; /* as it is sent: with fonts from the configuration, and pack.mcmeta rewritten */
    json_t *config;
};

/* The arena owns all but `config`, which craftengine_close frees. */
struct craftengine craftengine_open(struct arena *arena, const char *folder);
void craftengine_close(struct craftengine *plugin);

/* What a keyword in chat is replaced with. It is valid until the plugin is closed. */
const struct run *craftengine_emoji(const struct craftengine *plugin, const char *keyword);
