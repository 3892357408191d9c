/* What an admin does with the studio's zip for the server. They may have only the page and a hosting panel,
 * so the steps name no command of packgen's and no page of its manual. */
#pragma once

#include "pack/output/outputs.h"
#include "pack/output/step_list.h"

/* Why a path on the server may have to go. */
enum leftover_age {
    LEFT_NOW,        /* an earlier zip had it, and no steps have named it yet */
    LEFT_EARLIER,    /* the steps of an earlier zip named it, and nobody has said that they were followed */
    LEFT_UNRECORDED, /* it may be from before the project kept a record */
};

struct leftover {
    const char *path; /* from the server's folder. That of a folder ends in a slash */
    const struct output *output;
    enum leftover_age age;
    bool is_shared; /* see `shares` in struct output */
};

struct panel {
    const char *zip;
    bool plugins[PLUGIN_COUNT]; /* that the zip has files for; at most one has a `spell` */
    struct leftover *leftovers;
    size_t leftover_count;
    bool is_first;   /* the project has no record of an earlier zip */
    bool was_hosted; /* a plugin sends the pack now, and server.properties may still link to an earlier one */
};

/* Whether players get the resource pack from a link in server.properties. */
bool panel_needs_hosting(const struct panel *panel, const struct pack_spec *spec);

/* All that must be done, in order. */
void panel_steps(struct next_steps *steps, const struct panel *panel, const struct pack *pack);

/* What to check if the emoji do not work after that. */
void panel_checks(struct next_steps *steps, const struct panel *panel, const struct pack *pack);
