/* Patterns of file names, as text: `*`, `?`, `[a-z]`, `{a,b}`, and `**` for any folders. They match whole
 * characters, in any letter case and either spelling of an accent. */
#pragma once

#include "base/util/strmap.h"
#include "base/util/text.h"

#define MOST_ALTERNATIVES 64

/* Whether a path holds any of those wildcards. */
bool pattern_has_signs(const char *path);

/* malloc'ed: the pattern that `init` writes, for every picture in a folder and below it. */
char *pattern_of_all_pictures(void);

/* Whether a pattern is that one. Finding nothing is then not an error, since nobody has mistyped a name. */
bool pattern_finds_all(const char *pattern);

/* The malloc'ed form in which names and patterns are compared. */
char *pattern_fold(const char *text);

/* Adds each pattern that the braces stand for. False past MOST_ALTERNATIVES. */
bool pattern_expand(const char *pattern, struct strings *alternatives);

/* For one folded name and one folded part of a pattern, without braces. No sign matches a leading dot. */
bool pattern_matches_name(const char *part, const char *name);

/* The length of the plain text that starts `part`. `*next` is set past that and the sign after it. */
size_t pattern_plain_run(const char *part, const char **next);

/* Patterns to leave out. One with no slash counts in every folder, and one that fits a folder counts for all
 * that is in it. Starts zeroed. */
struct exclusions {
    struct strmap paths, names; /* as typed, to find plain ones at once */
    struct strings patterns;
    struct strmap files; /* filled and read by locate.h, which can look at the disk */
};

/* malloc'ed: what to write under `exclude` for this file or folder alone, whatever signs its name holds. */
char *exclusion_for(const char *path);

/* False past MOST_ALTERNATIVES, or a thousand patterns with signs. */
bool exclusions_add(struct exclusions *exclusions, const char *typed);

/* For a tidy path that is relative to the manifest. */
bool exclusions_cover(const struct exclusions *exclusions, const char *path);

void exclusions_free(struct exclusions *exclusions);
