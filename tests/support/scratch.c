#include "support/scratch.h"

#include "base/util/limits.h"
#include "support/disk.h"
#include "support/testing.h"

#include <errno.h>
#include <string.h>

struct scratch *scratch_new(void) {
    struct scratch *scratch = mem_alloc(1, sizeof *scratch);
    const char *parent = getenv("TMPDIR");
    char *path =
        arena_format(&scratch->arena, "%s/packgen-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    REQUIRE(mkdtemp(path), "cannot make %s: %s", path, strerror(errno));
    scratch->path = path;
    return scratch;
}

void scratch_free(struct scratch *scratch) {
    folder_remove(DISK, scratch->path);
    arena_free(&scratch->arena);
    free(scratch);
}

int scratch_setup(void **state) {
    *state = scratch_new();
    return 0;
}

int scratch_teardown(void **state) {
    scratch_free(*state);
    return 0;
}

const char *scratch_path(struct scratch *scratch, const char *name) {
    return arena_format(&scratch->arena, "%s/%s", scratch->path, name);
}

const char *scratch_write(struct scratch *scratch, const char *name, struct bytes contents) {
    const char *path = scratch_path(scratch, name);
    int error = folder_make_for(DISK, path);
    if (!error) {
        error = file_write(DISK, path, contents, WRITE_QUICK);
    }
    REQUIRE(!error, "cannot write %s: %s", path, strerror(error));
    return path;
}

const char *scratch_write_text(struct scratch *scratch, const char *name, const char *text) {
    return scratch_write(scratch, name, bytes_of_string(text));
}

struct bytes scratch_read(struct scratch *scratch, const char *name) {
    const char *path = scratch_path(scratch, name);
    struct buffer contents = {0};
    int error = file_read(DISK, path, MAX_PACK_BYTES, &contents);
    REQUIRE(!error, "cannot read %s: %s", path, strerror(error));
    size_t size = contents.size;
    return (struct bytes){arena_keep(&scratch->arena, buffer_take(&contents)), size};
}
