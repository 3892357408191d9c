/* Takes back how files were read, as `packgen add --as` asks. */
#pragma once

#include "project/intake/addition.h"

/* Removes each entry that reads an item's files as another kind of source, and gives those files back to the
 * patterns that excluded them. For each item it sets `inherited` to a map of the keys of such an entry that
 * should stay, as its `permission` must, or leaves it NULL. */
bool rereading_prepare(const struct addition_request *request, const struct intake *intake,
                       struct field **inherited, struct diag *diag);
