/* Who owns the files that packgen writes. An admin may run it through sudo, in a folder that belongs to the
 * user of the server, who must still be able to read and replace them. All of this is done where the system
 * allows it. */
#pragma once

/* For a file or a folder that was just made: root gives it to the owner of the folder that it lies in. */
void owner_adopt(const char *path);

/* For a draft that is about to become `target`: it gets the owner and the mode of the file that it replaces,
 * or else what owner_adopt would give it there. */
void owner_prepare_draft(const char *draft, const char *target);
