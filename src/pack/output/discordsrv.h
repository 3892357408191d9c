/* What DiscordSRV's config must hold. It reads no other file, so the admin pastes it there. */
#pragma once

#include "pack/output/pack.h"

#define DISCORDSRV_FILE "filters.yml"
#define DISCORDSRV_MAPS 2

/* The keys of its config: for text that goes to Discord, and for text that comes from there. */
extern const char *const discordsrv_maps[DISCORDSRV_MAPS];

/* A new object with those keys, each with its filters in order. */
json_t *discordsrv_filters(const struct pack *pack, struct diag *diag);
