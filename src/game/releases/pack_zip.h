/* Reads a zip as the client's Java does. libzip trusts sizes, checksums and disk numbers that Java ignores,
 * and that plugins falsify on purpose. Errors name no file but those within the zip. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"

/* What is odd about a zip that could be read. The strings belong to the files' arena. */
struct zip_oddities {
    const char *refusal; /* why the client refuses the whole zip, with a remedy; NULL if it does not */
    size_t wrong_checksums;
    const char *first_wrong_checksum; /* the entry's name */
};

/* Entry names are taken as they are. Free `files` whatever the result. */
bool pack_zip_read(struct bytes zip, struct fileset *files, struct zip_oddities *oddities, struct diag *diag);

/* These two give the error for a pack that passes a limit, and return false. */
bool pack_refuse_size(struct diag *diag);
bool pack_refuse_count(struct diag *diag);
