/* Reads a stranger's zip, such that its files can be written to a folder without harm. */
#pragma once

#include "base/util/diag.h"
#include "base/util/fileset.h"
#include "base/util/text.h"

#define MOST_ZIPPED_FILES 50000

/* Puts every file but macOS's litter into `files`, under a path that stays inside a folder, that Windows
 * accepts, and that differs from the others in more than letter case. Refuses the whole zip if it has a link
 * or a path that leads outside, is damaged, has names that are not UTF-8, or passes MAX_PACK_BYTES. The error
 * names no file. */
bool unpack_zip(struct bytes zip, struct fileset *files, struct diag *diag);

/* Adds the names of the same files as they stand in the zip, with "/" between their parts. Reads no file, and
 * adds nothing if the bytes are not a zip. */
void unpack_names(struct bytes zip, struct strings *names);

/* Whether it is a document or a program that is stored as a zip, such as a .docx, a .kra or a .jar. */
bool unpack_is_document(struct bytes zip);
