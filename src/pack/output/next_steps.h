/* What an admin does with a build's outputs. Each function adds to a list of step_list.h. */
#pragma once

#include "pack/output/outputs.h"
#include "pack/output/server_files.h"
#include "pack/output/step_list.h"

/* To install by hand all that the pack wants, from the output `folder`. */
void next_steps(struct next_steps *steps, const struct pack *pack, const char *folder);

/* Details of how players get an emoji with this plugin, and a step for a server that has none. */
void next_steps_for_players(struct next_steps *steps, const struct output *plugin, const struct pack *pack);
void next_steps_without_plugin(struct next_steps *steps, const struct pack *pack);

/* What a deployment did on a server. */
struct server_news {
    struct server_folder server;
    bool plugins[PLUGIN_COUNT]; /* those that it served */
    bool changed[PLUGIN_COUNT]; /* those that got other files than they had */
    bool has_world, data_pack_changed, properties_changed;
    const char *sign_of_folia; /* the file that shows it; NULL on any other server */
};

/* Only what is left to do there, after a build into `folder`. A list that is not brief also repeats the
 * permissions and the texts to paste. */
void next_steps_for_server(struct next_steps *steps, const struct server_news *news, const struct pack *pack,
                           const char *folder);
