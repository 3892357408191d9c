/* The part of a pack that decides which shaders a release loads. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/json.h"

/* Fills `shaders` with the pack's shader files, which it borrows, packgen's include, and `meta` in the form
 * that packgen writes. With `host_only`, packgen's own shaders are left out: a merge may have laid them over
 * the host's. */
void shader_files_take(struct fileset *shaders, const struct fileset *pack, const json_t *meta,
                       bool host_only);
