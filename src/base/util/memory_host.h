/* A host whose files are in memory, alone or laid over another host.
 *
 * Laid over a lower host, it shows that host's files with its own changes on top, and never changes the lower
 * one. Paths must then be absolute, and a change does not show at another path that leads to it through a
 * link. Alone, it starts with an empty "/", which is also where relative paths start, and runs tasks one by
 * one.
 *
 * Any number of tasks may read at once, but nothing else may use it while one writes. */
#pragma once

#include "base/util/host.h"

/* `lower` may be NULL, and must outlive the result. Its `run` and `attempt` are the lower host's; a platform
 * may set its own. */
struct host *memory_host_new(struct host *lower);

/* Accepts NULL. */
void memory_host_free(struct host *host);

/* Each of these sets a file whatever was at that path, and the folders on the way to it then exist. */

/* Contents whose `data` is NULL make the file missing. */
void memory_host_put(struct host *host, const char *path, struct bytes contents);

/* The file is that of another host, which is read only when this one is. */
void memory_host_lend(struct host *host, const char *path, struct host *store, const char *stored_path);

/* A file or folder that the memory host made, replaced or removed. */
struct memory_change {
    const char *path;    /* absolute */
    enum file_kind kind; /* FILE_MISSING if it was removed */
    struct bytes contents;
};

/* Calls `visit` for each path that changed after the moment `since`, with 0 for the start, and returns the
 * present moment. `visit` must not change the host. */
int64_t memory_host_changes(struct host *host, int64_t since,
                            void (*visit)(void *context, const struct memory_change *change), void *context);
