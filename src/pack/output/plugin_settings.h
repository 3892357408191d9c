/* The settings that each plugin needs before emoji work. packgen only reads them. */
#pragma once

#include "pack/output/outputs.h"
#include "pack/output/server_files.h"
#include "pack/output/step_list.h"

#define SKRIPT_WITH_COMPLETIONS "2.10"

/* Adds a detail for those that are wrong as the plugin comes, in every spelling. */
void plugin_settings_list(struct next_steps *steps, const struct output *plugin, const struct pack *pack);

/* The same for those that are right as it comes. */
void plugin_settings_list_usual(struct next_steps *steps, const struct output *plugin,
                                const struct pack *pack);

/* Adds a detail for each one that is wrong in a server's folder, with its file, key and value. A key that a
 * file lacks is not judged, as the plugin's versions differ. */
void plugin_settings_check(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                           const struct server_folder *server);
