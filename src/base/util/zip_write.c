#include "base/util/zip_write.h"

#include "base/util/text.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

#define FIRST_DOS_DATE (1 << 5 | 1) /* 1 January 1980, set as it is stored so that no time zone applies */
#define FILE_MODE 0100644u
#define DEFLATE_LEVEL 6

static int by_path(const void *a, const void *b) {
    return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

static bool add_entry(zip_t *zip, const struct file *file) {
    zip_source_t *source = zip_source_buffer(zip, file->bytes.data, file->bytes.size, 0);
    zip_int64_t added = source ? zip_file_add(zip, file->path, source, ZIP_FL_ENC_UTF_8) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    bool packed_already = text_ends_with(file->path, ".png") || text_ends_with(file->path, ".ogg");
    return zip_set_file_compression(zip, index, packed_already ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                    packed_already ? 0 : DEFLATE_LEVEL) == 0 &&
           zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, FILE_MODE << 16) == 0;
}

static bool copy_out(zip_source_t *memory, struct buffer *out) {
    if (zip_source_open(memory) != 0)
        return false;
    zip_int64_t size = zip_source_seek(memory, 0, SEEK_END) == 0 ? zip_source_tell(memory) : -1;
    bool ok = size >= 0 && zip_source_seek(memory, 0, SEEK_SET) == 0 &&
              zip_source_read(memory, buffer_extend(out, (size_t)size), (zip_uint64_t)size) == size;
    zip_source_close(memory);
    return ok;
}

static zip_t *open_in_memory(zip_source_t **memory) {
    *memory = mem_check(zip_source_buffer_create(NULL, 0, 0, NULL));
    return mem_check(zip_open_from_source(*memory, ZIP_TRUNCATE, NULL));
}

void zip_write_prepare(void) {
    zip_source_t *memory;
    zip_discard(open_in_memory(&memory));
}

bool zip_write(const struct fileset *files, struct buffer *out, struct diag *diag) {
    zip_source_t *memory;
    zip_t *zip = open_in_memory(&memory);
    zip_source_keep(memory);

    struct file *sorted = mem_copy(files->files, files->count * sizeof *sorted);
    qsort(sorted, files->count, sizeof *sorted, by_path);
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = add_entry(zip, &sorted[i]);
    free(sorted);

    if (!ok || zip_close(zip) != 0) {
        ok = diag_error(diag, "cannot make the zip (libzip's error %d); the machine may be short of memory",
                        zip_error_code_zip(zip_get_error(zip)));
        zip_discard(zip);
    }
    ok = ok && (copy_out(memory, out) ||
                diag_error(diag, "cannot read back the zip; the machine may be short of memory"));
    zip_source_free(memory);
    return ok;
}
