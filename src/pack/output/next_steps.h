/* What an admin does with a build's outputs. The words are in the files of templates/ that end in
 * "steps.txt". */
#pragma once

#include "pack/output/outputs.h"

struct next_step {
    const char *message;
    bool is_detail; /* of the last step that is none */
};

/* Starts zeroed. */
struct next_steps {
    struct next_step *items;
    size_t count;
    struct arena arena;
};

/* Adds those for one plugin, whose files are in the output `folder`; or, if that is NULL, already in the
 * server's. */
void next_steps_for(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                    const char *folder);

/* The same for each plugin that the pack wants, or else for a server with none. */
void next_steps(struct next_steps *steps, const struct pack *pack, const char *folder);

/* The same for a zip that holds the plugin's files as they lie in a server's folder. */
void next_steps_for_zip(struct next_steps *steps, const struct output *plugin, const struct pack *pack,
                        const char *zip);

void next_steps_free(struct next_steps *steps);
