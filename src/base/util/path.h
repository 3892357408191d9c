/* Paths as text, with "/" between their parts on every system. Each `char *` result is malloc'ed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The length of what an absolute path starts with: "/", and on Windows also "C:/" or "//server/share/". It is
 * 0 for a relative path. */
size_t path_root_length(const char *path);

/* `path` as seen from `folder`. An absolute path stays as it is, and a folder of "." adds nothing. */
char *path_join(const char *folder, const char *path);

/* The folder that holds the path; "." for a bare name, and a root for itself. */
char *path_folder(const char *path);

/* The part after the last slash. */
const char *path_name(const char *path);

/* The name without its last extension. */
char *path_stem(const char *path);

/* The path with `ending`, such as ".png", in place of that extension. */
char *path_with_ending(const char *path, const char *ending);

/* Backslashes turned to slashes, and doubled slashes, "./" and a closing slash taken out. */
char *path_tidy(const char *typed);

/* Whether a relative path stays inside its folder on every system: no "..", drive, backslash or control. */
bool path_is_contained(const char *path);

/* Whether an entry of a zip is one that macOS adds when it zips a folder. */
bool path_is_macos_litter(const char *path);
