/* Takes files away from the patterns of a manifest's document. Paths are relative to the manifest. */
#pragma once

#include "base/yaml/document.h"
#include "pack/manifest/manifest.h"
#include "pack/manifest/pattern.h"

/* Starts zeroed. */
struct pattern_edit {
    struct document *document;
    struct manifest manifest; /* as the document stood when it was opened; it may have faults */
    bool changed;
    struct strmap
        finders; /* each file that a pattern finds, and each folder above it, to an index of `links` */
    struct pattern_link *links;
    size_t link_count;
    struct exclusions excluded; /* by these edits */
};

/* False if the document cannot be written. */
bool pattern_edit_open(struct pattern_edit *self, struct host *host, const char *manifest_path,
                       struct document *document, struct diag *diag);

/* Parses the document as it stands, faults and all. The caller frees the manifest. */
bool pattern_edit_read(const struct pattern_edit *self, struct manifest *manifest, struct diag *diag);

/* The first pattern that found the file, or NULL. */
const struct pattern_finds *pattern_edit_find(const struct pattern_edit *self, const char *path);

/* Puts a file or a folder under the `exclude` of each pattern that found it or anything in it. */
void pattern_edit_exclude(struct pattern_edit *self, const char *path);

/* Puts a file that no pattern finds under the `exclude` of each pattern for all pictures, unless it is there.
 */
void pattern_edit_exclude_unfound(struct pattern_edit *self, const char *path);

bool pattern_edit_has_excluded(const struct pattern_edit *self, const char *path);

/* Copies who may type a pattern's emoji, and how, to the entry of a file that has left it. */
void pattern_edit_hand_down(const struct pattern_edit *self, const char *path, struct field *entry);

void pattern_edit_free(struct pattern_edit *self);
