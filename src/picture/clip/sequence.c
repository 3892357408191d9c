#include "picture/clip/sequence.h"

#include "base/util/numbers.h"
#include "base/util/path.h"
#include "picture/codec/decoder.h"
#include "picture/codec/image_file.h"

struct sequence {
    struct reader reader;
    struct host *host;
    const char *const *paths;
    struct buffer file;
    struct image canvas;
};

static bool draw_centred(struct sequence *self, struct reader *still, struct diag *diag) {
    struct frame frame;
    if (!reader_read(still, 0, &frame))
        return false;
    int spare_x = self->canvas.width - frame.image.width, spare_y = self->canvas.height - frame.image.height;
    if (spare_x < 0 || spare_y < 0)
        return diag_error(diag, "the file changed during the build; build again");
    if (spare_x || spare_y)
        image_clear(&self->canvas, image_bounds(&self->canvas));
    image_paste(&self->canvas, spare_x / 2, spare_y / 2, &frame.image);
    return true;
}

static bool sequence_read(struct reader *reader, int index, struct frame *frame) {
    struct sequence *self = (struct sequence *)reader;
    if (!decoder_need_canvas(reader, &self->canvas))
        return false;
    struct diag diag = {0};
    struct reader *still = image_file_open(self->host, self->paths[index], &self->file, &diag);
    bool ok = still && draw_centred(self, still, &diag);
    reader_close(still);
    /* Warnings were given by the scan. */
    if (!ok)
        diag_relay(reader->diag, &diag, NULL, path_name(self->paths[index]));
    diag_free(&diag);
    *frame = (struct frame){self->canvas, image_bounds(&self->canvas), false};
    return ok;
}

static void sequence_release(struct reader *reader) {
    struct sequence *self = (struct sequence *)reader;
    buffer_free(&self->file);
    image_free(&self->canvas);
}

static bool measure(struct sequence *self, const char *path, struct rect *size) {
    struct diag diag = {0};
    struct reader *still = image_file_open(self->host, path, &self->file, &diag);
    bool ok = still != NULL;
    if (ok)
        *size = (struct rect){0, 0, still->outline.width, still->outline.height};
    if (ok && still->outline.frame_count > 1)
        diag_warning(&diag, "only the first frame of this animation is used; name it with `gif` to play it");
    reader_close(still);
    diag_relay(self->reader.diag, &diag, NULL, path_name(path));
    diag_free(&diag);
    return ok;
}

struct reader *sequence_open(struct host *host, const char *const *paths, size_t count, struct diag *diag) {
    struct sequence *self = mem_alloc(1, sizeof *self);
    self->reader = (struct reader){.diag = diag, .read = sequence_read, .release = sequence_release};
    self->reader.outline.untimed = true;
    self->host = host;
    self->paths = paths;
    struct rect largest = {0};
    bool ok = true, differ = false;
    for (size_t i = 0; i < count; i++) {
        struct rect size = largest;
        ok = measure(self, paths[i], &size) && ok;
        differ = differ || (i > 0 && (size.width != largest.width || size.height != largest.height));
        largest = rect_union(largest, size);
    }
    if (ok && differ)
        diag_warning(
            diag,
            "the frames differ in size, so each is centred on %dx%d; export them at one size if they jump",
            largest.width, largest.height);
    ok = ok && decoder_set_size(&self->reader, (uint64_t)largest.width, (uint64_t)largest.height);
    for (size_t i = 0; ok && i < count; i++)
        ok = decoder_add_frame(&self->reader, DEFAULT_DELAY_US);
    return decoder_finish(&self->reader, ok);
}
