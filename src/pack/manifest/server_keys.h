/* The pack's keys that describe its server: `url` and `releases`. */
#pragma once

#include "pack/manifest/settings.h"

/* Checks them, and sets their fields. */
void server_keys_read(struct pack_spec *pack, const struct settings *settings, struct arena *arena,
                      struct diag *diag);
