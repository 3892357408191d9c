/* Builds a pack for a server and puts it there, with the guarantees of folder_update.h. No character that the
 * server has had gets another picture, and no emoji is lost that the project never had. */
#pragma once

#include "pack/output/next_steps.h"
#include "pack/pipeline/build.h"
#include "pack/pipeline/server.h"

/* Starts zeroed but for the first three. */
struct deployment {
    const char *folder; /* the server's */
    bool dry_run;       /* writes nothing, and gives the same results */
    bool replace;       /* goes on though the server has emoji that the project never had */

    struct server server;
    struct server_news news;
    struct server_changes changes;
    struct strings earlier_names; /* of the pack, whose files were taken away */
    size_t written, removed;
};

/* Builds, writes the lock file and the output folder, and then updates the server. The server's plugins get
 * files (Skript and Styled Chat only where no other turns keywords into emoji), or if the manifest has
 * `plugins`, only those. A deploy that is refused writes nothing. Free the deployment and the build whatever
 * the result. */
bool deploy(struct host *host, struct deployment *deployment, struct build *build,
            const struct build_options *options, struct diag *diag);

void deployment_free(struct deployment *deployment);
