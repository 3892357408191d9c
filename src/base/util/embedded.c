#include "base/util/embedded.h"

#include "base/util/text.h"

#include <assert.h>

struct bytes embedded_find(const char *path) {
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_equal(file->path, path))
            return file->bytes;
    return (struct bytes){0};
}

const char *embedded_text(const char *path) {
    struct bytes bytes = embedded_find(path);
    assert(bytes.data);
    return (const char *)bytes.data;
}
