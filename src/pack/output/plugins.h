/* The functions of each plugin's row in outputs.c. */
#pragma once

#include "pack/output/pack.h"

void craftengine_check_pack(const struct pack *pack, struct diag *diag);
void nexo_check_pack(const struct pack *pack, struct diag *diag);
void oraxen_check_pack(const struct pack *pack, struct diag *diag);
void itemsadder_check_pack(const struct pack *pack, struct diag *diag);
void skript_check_pack(const struct pack *pack, struct diag *diag);
void styledchat_check_pack(const struct pack *pack, struct diag *diag);
void discordsrv_check_pack(const struct pack *pack, struct diag *diag);
void geyser_check_pack(const struct pack *pack, struct diag *diag);

void craftengine_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void nexo_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void oraxen_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void itemsadder_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void skript_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void styledchat_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void discordsrv_write(struct fileset *files, const struct pack *pack, struct diag *diag);
void geyser_write(struct fileset *files, const struct pack *pack, struct diag *diag);

#define DATAPACK_ENDING "_datapack.zip"
void datapack_write(struct fileset *files, const struct pack *pack, struct diag *diag);

const char *craftengine_spell(struct arena *arena, const struct emoji *emoji, bool for_display);
const char *nexo_spell(struct arena *arena, const struct emoji *emoji, bool for_display);
const char *oraxen_spell(struct arena *arena, const struct emoji *emoji, bool for_display);
const char *itemsadder_spell(struct arena *arena, const struct emoji *emoji, bool for_display);
const char *skript_spell(struct arena *arena, const struct emoji *emoji, bool for_display);
const char *styledchat_spell(struct arena *arena, const struct emoji *emoji, bool for_display);

bool oraxen_shares(const struct pack_spec *spec, const char *path);
bool itemsadder_shares(const struct pack_spec *spec, const char *path);

bool skript_types(const struct emoji *emoji, const char *keyword);
bool styledchat_types(const struct emoji *emoji, const char *keyword);

/* ItemsAdder has no emoji that needs no permission, so those that are open to all share the second of these.
 */
#define ITEMSADDER_PERMISSIONS "ia.user.image.use."
#define ITEMSADDER_OPEN ITEMSADDER_PERMISSIONS "packgen.open"
const char *itemsadder_permission(struct arena *arena, const struct animation_spec *spec);

/* Makes CraftEngine's animated_images.yml, with its text in the arena. Past the size that CraftEngine reads,
 * it goes on in animated_images_2.yml and so on. */
void craftengine_make_config(struct fileset *config, const struct pack *pack, struct arena *arena);

/* Adds those files, which are also in the zip and beside it. */
void craftengine_write_config(struct fileset *files, const struct pack *pack, struct diag *diag);
