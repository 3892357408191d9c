/* The operating system, for the command line. The files of src/app/os whose names start with "posix" or
 * "windows" each give this for their own system. */
#pragma once

#include "base/util/host.h"
#include "base/util/language.h"
#include "base/util/message.h"

#include <stdio.h>

/* The host whose files are on disk and whose tasks run on threads. It holds nothing that must be freed. */
struct host os_host(void);

struct process {
    char **words; /* of the command line, after the program's name; paths in them use "/" */
    bool clicked; /* on Windows: it has a window of its own, which closes when it ends */
};

/* Readies the process and its console. On Windows, a double click or a drop gives the words that open the
 * studio. */
struct process os_start(char **argv);

/* If it was started by a double click and has failed, keeps the window open so that the error can be read. */
void os_finish(const struct process *process, int status);

/* From now on Ctrl-C, or another request to stop, does not end the process but waits for os_pause. Call it
 * before starting threads. */
void os_catch_stops(void);

/* Lets a request to stop end the process again. */
void os_release_stops(void);

#define PAUSE_FOR_EVER (-1)

/* Sleeps, between the two calls above. False, at once, if the user has asked to stop. */
bool os_pause(int milliseconds);

/* Seconds on a clock that never goes back. */
double os_seconds(void);

/* Whether the stream is a terminal that understands colour codes. */
bool os_is_terminal(FILE *stream);

/* By LANGUAGE, LC_ALL, LC_MESSAGES and LANG or, on Windows without them, by the language of its menus. */
const struct language *os_language(void);

/* Prints a MESSAGE() as a line on standard error. It needs no memory. */
void os_say(const char *message);

/* The malloc'ed path of a folder that outlasts the process and that only this user can read. It is made if it
 * is missing. NULL if there can be none. */
char *os_private_folder(struct host *host);

/* The malloc'ed absolute path of the folder in which to offer a new project; NULL if there is none. It is the
 * current one, unless Windows has started the program in one where files do not last. */
char *os_projects_folder(struct host *host);

#define OS_LOCKED (-2)

/* Like folder_lock, but gives OS_LOCKED in place of waiting. folder_unlock, or the end of the process, frees
 * it. */
intptr_t os_try_lock(const char *folder);

/* Shows an http address in the user's browser, and does not wait. False if there is no way to. */
bool os_open_browser(const char *address);

/* Fills `data`, of at most 256 bytes, with what nobody can guess. */
bool os_random(void *data, size_t size);

/* Listens on 127.0.0.1, and gives a socket that does not block. A `*port` of 0 picks a free one, and is set
 * to it. Returns 0 or an errno value. */
int os_listen(int *port, intptr_t *listener);
