#include "project/intake/probe.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "picture/clip/aseprite.h"
#include "picture/clip/background.h"
#include "picture/clip/classic.h"
#include "picture/clip/cutter.h"
#include "picture/clip/mcmeta.h"
#include "picture/codec/foreign.h"
#include "picture/codec/formats.h"
#include "picture/codec/image_file.h"
#include "picture/sheet/inspect.h"
#include "project/intake/emoji_list.h"
#include "project/intake/unpack.h"

/* A file that does not have a picture's ending is read only if it is this small. */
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

/* The same for Aseprite's JSON. */
static bool read_json(struct host *host, const char *picture, struct rect size, struct diag *diag) {
    char *path = path_with_ending(picture, ".json");
    struct buffer text = {0};
    struct aseprite aseprite = {0};
    bool animates = !file_read(host, path, MAX_JSON_BYTES, &text) &&
                    aseprite_parse(&aseprite, buffer_bytes(&text)) && aseprite.frame_count > 1 &&
                    aseprite_check(&aseprite, size, diag);
    aseprite_free(&aseprite);
    buffer_free(&text);
    free(path);
    return animates;
}

static bool is_column_of_frames(const struct image *picture) {
    int side = picture->width, count = picture->height / side;
    if (picture->height % side || count > MAX_FRAMES)
        return false;
    struct sketch *sketches = mem_alloc((size_t)count, sizeof *sketches);
    for (int i = 0; i < count; i++) {
        struct image cell = image_view(picture, (struct rect){0, i * side, side, side});
        sketch_draw(&sketches[i], &cell);
    }
    bool are_frames = sketches_are_frames(sketches, (size_t)count);
    free(sketches);
    return are_frames;
}

static enum sheet_sign sign_of(const struct image *picture) {
    struct inspection own = inspect_sheet(picture);
    if (own.is_sheet && !own.damage && own.mode == MODE_LEGACY)
        return SHEET_SIGN_LEGACY;
    if (classic_mark_of(picture))
        return SHEET_SIGN_SURE;
    if (is_column_of_frames(picture))
        return SHEET_SIGN_COLUMN;
    bool is_strip = picture->width != picture->height &&
                    (picture->width % picture->height == 0 || picture->height % picture->width == 0);
    return is_strip ? SHEET_SIGN_STRIP : SHEET_SIGN_NONE;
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
            probe->has_json = !probe->has_mcmeta && read_json(host, path, image_bounds(&frame.image), diag);
            probe->sheet = probe->has_mcmeta || probe->has_json ? SHEET_SIGN_SURE : sign_of(&frame.image);
            sketch_draw(&probe->sketch, &frame.image);
        }
        probe->background = background_advise(reader);
    }
    reader_close(reader);
}

enum probe_kind probe_json(const char *path, struct bytes contents) {
    if (!text_ends_with(path, ".json") || contents.size > MAX_JSON_BYTES)
        return PROBE_UNUSABLE;
    struct aseprite aseprite = {0};
    bool is_aseprite = aseprite_parse(&aseprite, contents);
    enum probe_kind kind = is_aseprite                    ? PROBE_SHEET_JSON
                           : emoji_list_is(aseprite.root) ? PROBE_LIST
                                                          : PROBE_UNUSABLE;
    aseprite_free(&aseprite);
    return kind;
}

static void identify(struct probe *probe, struct host *host, const char *path, struct bytes file,
                     struct diag *diag) {
    const struct format *format = format_of_content(file);
    if (format_is_video(format)) {
        probe->kind = PROBE_VIDEO;
    } else if (format) {
        examine(probe, host, path, file, diag);
    } else if (bytes_have(file, 0, "PK\x03\x04")) {
        probe->is_foreign = unpack_is_document(file);
        probe->kind = probe->is_foreign ? PROBE_UNUSABLE : PROBE_ZIP;
        if (probe->is_foreign)
            diag_error(diag, "%s", MESSAGE_NOT_MEDIA);
    } else if (!(probe->kind = probe_json(path, file))) {
        const char *name = foreign_name(path, file);
        probe->is_foreign = !name && !format_of_name(path);
        if (name)
            diag_error(diag, "%s", name);
        else
            foreign_explain(file, diag);
    }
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
        identify(&probe, host, path, buffer_bytes(&file), &diag);
    }
    for (size_t i = 0; i < diag.count && !probe.problem; i++)
        if (diag.items[i].severity == SEVERITY_ERROR)
            probe =
                (struct probe){.problem = mem_string(diag.items[i].message), .is_foreign = probe.is_foreign};
    buffer_free(&file);
    diag_free(&diag);
    return probe;
}
