/* Animations that one task opens in turn, as they share work: those that are cut from one sheet, and the
 * states of an entry, which may share a file and a crop. */
#pragma once

#include "picture/clip/source.h"

struct batch {
    const struct animation_spec **members; /* in the manifest's order */
    size_t count;
    struct host *host;
    struct batch_work *work; /* what is read and worked out so far */
};

/* Puts each animation into one batch. Reads no file. */
struct batch *batches_make(struct host *host, const struct animation_spec *animations, size_t count,
                           size_t *batch_count);

/* Reads a member's files, and appends bytes that change whenever its frames could for any other reason than
 * its own keys. Decodes nothing. False after an error. */
bool batch_fingerprint(struct batch *batch, size_t member, struct buffer *fingerprint, struct diag *diag);

/* The `picture` of a member's source. 0 after an error. */
uint64_t batch_picture(struct batch *batch, size_t member, struct diag *diag);

/* A member's frames, cut, and after `background` and `trim`. Close the reader before the next call on the
 * batch. NULL after an error. */
struct reader *batch_open(struct batch *batch, size_t member, struct diag *diag);

/* Whether the files that batch_open read are those that batch_fingerprint saw. */
bool batch_is_unchanged(struct batch *batch, size_t member);

/* Frees the files and pictures. The batch can be used again. */
void batch_release(struct batch *batch);

void batches_free(struct batch *batches, size_t count);
