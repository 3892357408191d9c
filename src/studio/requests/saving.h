/* Writes a project to its folder. */
#pragma once

#include "studio/requests/exchange.h"

/* False, after a refusal, if the project has no place or is in conflict with the disk. Otherwise it takes the
 * project's folder, as a build does, until the request ends. */
bool saving_prepare(struct exchange *exchange);

/* Writes the new pictures, the manifest and the lock file of the session's view, or puts back what it has
 * written. */
bool saving_write(struct exchange *exchange);

/* Saves a project that has a folder of the user's, so that the folder has what the server will have. False
 * after a refusal. It may give the session another view. */
bool saving_before_delivery(struct exchange *exchange);

/* After released_note: adds the released characters to the lock file on disk, and saves nothing else. Other
 * builds of the project then know them, even if the work is never saved. */
void saving_write_released(struct exchange *exchange);
