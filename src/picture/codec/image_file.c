#include "picture/codec/image_file.h"

#include "base/util/host.h"
#include "base/util/limits.h"

#include <errno.h>

bool image_file_read(struct host *host, const char *path, struct buffer *contents, struct diag *diag) {
    int error = file_read(host, path, MAX_IMAGE_BYTES, contents);
    if (error == EFBIG)
        return diag_error(
            diag, "the file is larger than the limit of 256 MiB; scale the animation down or shorten it");
    return !error || diag_error(diag, "cannot read the file: %s", file_problem(error));
}

struct reader *image_file_open(struct host *host, const char *path, struct buffer *contents,
                               struct diag *diag) {
    return image_file_read(host, path, contents, diag) ? reader_open(buffer_bytes(contents), diag) : NULL;
}
