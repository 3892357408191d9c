/* What a server's folder holds already: packgen's packs, and the plugins' own glyphs.
 *
 * A deploy leaves two records in the server's .packgen folder: NAME.deployed.files is the ledger of its
 * files, and NAME.deployed.lock is the lock file as it was deployed. A pack that lacks the second, as it was
 * copied by hand or deployed by version 0.1, is known by its config files. */
#pragma once

#include "base/util/fileset.h"
#include "pack/lock/lock.h"
#include "pack/manifest/manifest.h"
#include "pack/pipeline/plugin_glyphs.h"

struct server_pack {
    const char *name, *id;
    struct lock lock;
    bool has_record, has_ledger;
    bool is_own; /* it is the project's pack, under this name or an earlier one */
};

struct server {
    struct host *host;
    const char *folder;
    const char *homes[PLUGIN_COUNT]; /* each plugin's folder from the server's; NULL if it has none */
    bool may_move;                   /* as in a lock */
    struct server_pack *packs;
    size_t pack_count;
    struct plugin_glyphs glyphs;
    struct strmap imported; /* the ids of emoji that an old config has too, without namespaces */
    struct arena arena;
};

/* Fills in what follows `may_move`. False if a record is damaged. Free the server whatever the result. */
bool server_read(struct server *server, struct diag *diag);

/* Sets each pack's `is_own`. Joins the lock with those packs' records, and reserves in it the characters of
 * all else. Call it before lock_assign. */
void server_tell_lock(struct server *server, const struct manifest *manifest, struct lock *lock);

/* Refuses each id, picture or file that `files`, which are by path from the server's folder, would share with
 * another pack or with a plugin's own glyphs. */
bool server_check_files(const struct server *server, const struct fileset *files, struct diag *diag);

/* The name of a pack's ledger, as ledger_path takes it. */
const char *server_ledger_name(struct arena *arena, const char *pack_name);

/* Adds the record of a lock that lock_note_released has seen, by its path from the server's folder. */
void server_add_record(struct fileset *files, const char *pack_name, const struct lock *lock);

/* Adds the ledger of all of `files`, for a zip that is unpacked on the server. */
void server_add_ledger(struct fileset *files, const char *pack_name);

void server_free(struct server *server);
