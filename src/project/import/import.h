/* Turns a hand-made CraftEngine setup, or the animations of Nexo, Oraxen or Emojy, into a project. It only
 * reads: the caller writes the files. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/host.h"

#define IMPORT_MANIFEST "manifest.yml"

/* Starts zeroed. */
struct import {
    struct fileset files;       /* by path in the project: the sheets, the lock file, and last the manifest */
    size_t count;               /* of animations */
    struct strings old_files;   /* to remove, as the project's pack replaces them */
    struct strings old_shaders; /* to remove too, unless they have other effects */
};

/* `path` is a server's or a plugin's folder, one of CraftEngine's packs, or one config file. On a server,
 * CraftEngine comes first. Each difference from the old setup is a warning. Free it whatever the result. */
bool import_make(struct host *host, struct import *import, const char *path, struct diag *diag);

void import_free(struct import *import);
