/* One emoji of each kind in chat, on a sign and in a name tag, beside what should be seen. */
#pragma once

#include "pack/output/datapack_files.h"

/* Adds `check`, `check_remove` and the functions that they call. */
void check_add_functions(struct fileset *files, const struct datapack *pack);
