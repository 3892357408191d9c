#include "project/intake/probe.h"

#include "base/util/limits.h"
#include "picture/clip/background.h"
#include "picture/clip/classic.h"
#include "picture/clip/cutter.h"
#include "picture/clip/mcmeta.h"
#include "picture/codec/formats.h"
#include "picture/codec/image_file.h"
#include "picture/sheet/inspect.h"

/* A file whose name promises nothing is read only if it is this small. */
#define LARGEST_GUESSED (16 * MIB)

/* Returns whether the picture has a .mcmeta that animates it, and reports one by which it cannot be cut. */
static bool read_mcmeta(struct host *host, const char *picture, struct bytes file, struct diag *diag) {
    char *path = mem_format("%s.mcmeta", picture);
    struct buffer text = {0};
    struct mcmeta mcmeta = {0};
    bool animates = !file_read(host, path, MAX_JSON_BYTES, &text) &&
                    mcmeta_parse(buffer_bytes(&text), &mcmeta, diag) && mcmeta.delay_us;
    struct cutter_input input = {.file = file, .mcmeta = buffer_bytes(&text)};
    if (animates)
        reader_close(cutter_open(&input, &(struct cut_spec){.row = -1}, false, diag));
    cutter_input_free(&input);
    free(mcmeta.frames);
    buffer_free(&text);
    free(path);
    return animates;
}

static enum sheet_sign sign_of(const struct image *picture) {
    struct inspection own = inspect_sheet(picture);
    if (own.is_sheet && !own.damage && own.mode == MODE_LEGACY)
        return SHEET_SIGN_LEGACY;
    enum classic_kind classic = classic_kind_of(picture);
    if (classic)
        return classic == CLASSIC_LEGACY ? SHEET_SIGN_QUARTER : SHEET_SIGN_SURE;
    int squares = picture->height / picture->width;
    if (picture->height % picture->width == 0 && squares >= 3 && squares <= MAX_FRAMES)
        return SHEET_SIGN_TALL;
    bool is_strip = picture->width != picture->height &&
                    (picture->width % picture->height == 0 || picture->height % picture->width == 0);
    return is_strip ? SHEET_SIGN_WIDE : SHEET_SIGN_NONE;
}

static void examine(struct probe *probe, struct host *host, const char *path, struct bytes file,
                    struct diag *diag) {
    struct reader *reader = reader_open(file, diag);
    struct frame frame;
    bool ok = reader != NULL;
    for (int i = 0; ok && i < reader->outline.frame_count; i++)
        ok = reader_read(reader, i, &frame);
    if (ok) {
        const struct outline *outline = &reader->outline;
        *probe = (struct probe){PROBE_PICTURE, .frames = outline->frame_count, outline->width,
                                outline->height, .hash = XXH3_128bits(file.data, file.size)};
        if (probe->frames == 1) {
            probe->has_mcmeta = read_mcmeta(host, path, file, diag);
            probe->sheet = probe->has_mcmeta ? SHEET_SIGN_SURE : sign_of(&frame.image);
        }
        probe->has_background = background_would_help(reader);
    }
    reader_close(reader);
}

struct probe probe_file(struct host *host, const char *path) {
    struct probe probe = {0};
    if (text_ends_with(path, ".zip"))
        return (struct probe){.kind = PROBE_ZIP};
    struct diag diag = {0};
    struct buffer file = {0};
    bool has_known_ending = format_of_name(path);
    if (!has_known_ending && file_size(host, path) > LARGEST_GUESSED) {
        probe.is_foreign = true;
        diag_error(&diag,
                   "its name does not end like that of a picture, a video or a zip; if it is one, rename it");
    } else if (image_file_read(host, path, &file, &diag)) {
        const struct format *format = format_of_content(buffer_bytes(&file));
        probe.is_foreign = !format && !has_known_ending;
        if (format_is_video(format))
            probe.kind = PROBE_VIDEO;
        else
            examine(&probe, host, path, buffer_bytes(&file), &diag);
    }
    for (size_t i = 0; i < diag.count && !probe.problem; i++)
        if (diag.items[i].severity == SEVERITY_ERROR)
            probe =
                (struct probe){.problem = mem_string(diag.items[i].message), .is_foreign = probe.is_foreign};
    buffer_free(&file);
    diag_free(&diag);
    return probe;
}
