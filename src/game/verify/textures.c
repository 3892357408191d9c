#include "base/util/message.h"
#include "base/util/numbers.h"
#include "base/util/text.h"
#include "game/releases/font.h"
#include "game/releases/overlays.h"
#include "game/releases/resource_path.h"
#include "game/verify/checks.h"
#include "picture/clip/mcmeta.h"
#include "picture/codec/png_chunk.h"
#include "picture/codec/stb.h"

#include <string.h>

#define SHEETS "textures/" SHEET_FOLDER "/"
#define SPRITES "textures/" SPRITE_FOLDER "/"

/* Past these, a picture that is too large to be a sheet is judged by its header alone. */
#define MOST_PIXELS_EACH ((uint64_t)16 << 20)
#define MOST_PIXELS_IN_ALL ((uint64_t)256 << 20)

static void decode(struct verifier *verifier, struct bytes bytes, struct picture *picture) {
    uint64_t pixels = (uint64_t)picture->width * (uint64_t)picture->height;
    bool may_be_sheet = picture->width <= ATLAS_SIDE && picture->height <= ATLAS_SIDE;
    if (!may_be_sheet && (pixels > MOST_PIXELS_EACH || verifier->decoded_pixels > MOST_PIXELS_IN_ALL))
        return;
    verifier->decoded_pixels += pixels;
    struct diag diag = {0};
    struct image image;
    if (!stb_decode(bytes, &image, &diag))
        picture->unreadable = arena_format(&verifier->result->arena, "%s", diag.items[0].message);
    else if (may_be_sheet)
        picture->sheet = inspect_sheet(&image);
    for (int y = 0; image.pixels && y < image.height; y++)
        picture->is_full_width = picture->is_full_width || image_row(&image, y)[image.width - 1].a;
    image_free(&image);
    diag_free(&diag);
}

const struct picture *verifier_picture(struct verifier *verifier, const struct file *file) {
    struct picture **known = &verifier->pictures[file - verifier->view.files->files];
    if (*known)
        return *known;
    struct picture *picture = *known = arena_alloc(&verifier->result->arena, 1, sizeof *picture);
    picture->is_png = bytes_have(file->bytes, 0, PNG_SIGNATURE) && bytes_have(file->bytes, 12, "IHDR");
    if (file->bytes.size && stb_measure(file->bytes, &picture->width, &picture->height))
        decode(verifier, file->bytes, picture);
    else if (!bytes_have(file->bytes, 0, "GIF8") && !bytes_have(file->bytes, 0, "BM"))
        picture->unreadable = picture->is_png ? MESSAGE("its header is damaged; export it again")
                                              : MESSAGE("it is not a PNG; save it as one");
    return picture;
}

const char *verifier_picture_fault(const struct verifier *verifier, const struct picture *picture) {
    bool needs_png = release_has(verifier->view.release, RULE_PNG_ONLY);
    return !picture->is_png && needs_png ? MESSAGE("it is not a PNG; save it as one") : picture->unreadable;
}

/* The file of the same name in another folder of the namespace, as the release sees it. */
static const struct file *counterpart(struct verifier *verifier, const struct file *file, const char *from,
                                      const char *to) {
    const char *part = resource_part(file->path), *local = resource_local(file->path);
    return pack_view_find(&verifier->view, arena_format(&verifier->view.arena, "%.*s%s%s",
                                                        (int)(local - part), part, to, local + strlen(from)));
}

static bool is_picture_in(const struct file *file, const char *folder) {
    return text_starts_with(resource_local(file->path), folder) && text_ends_with(file->path, ".png");
}

/* Stills lie among the sheets too: a sprite's for older clients, and an emoji of a single frame. Those have
 * ink in their last column, where a timeline that has lost its data has none. */
static bool is_meant_as_sheet(struct verifier *verifier, const struct file *file) {
    if (!is_picture_in(file, SHEETS) || counterpart(verifier, file, SHEETS, SPRITES))
        return false;
    const char *local = resource_local(file->path);
    bool is_named = strstr(local, "_gif.") || strstr(local, "_gif_");
    return (is_named && !verifier_picture(verifier, file)->is_full_width) || strstr(local, "_sprite.") ||
           fileset_find(verifier->view.files,
                        arena_format(&verifier->view.arena, STILLS_OVERLAY "/%s", resource_part(file->path)));
}

bool verifier_draws_sheet(struct verifier *verifier, const json_t *provider) {
    const char *path =
        font_provider_is(provider, "bitmap") ? font_provider_path(&verifier->view.arena, provider) : NULL;
    const struct file *file = path ? pack_view_find(&verifier->view, path) : NULL;
    if (!file)
        return path && strstr(path, "/" SHEETS);
    return verifier_picture(verifier, file)->sheet.is_sheet || is_meant_as_sheet(verifier, file);
}

void verify_sheet(struct verifier *verifier, const struct file *file) {
    const struct picture *picture = verifier_picture(verifier, file);
    const struct file *below = fileset_find(verifier->view.files, resource_part(file->path));
    if (picture->sheet.damage)
        verifier_find(verifier, EFFECT_STOPS, "damaged-sheet", file->path,
                      "%s will not play, as %s; keep optimisers away from textures/%s", file->path,
                      picture->sheet.damage, SHEET_FOLDER);
    else if (text_starts_with(file->path, STILLS_OVERLAY "/"))
        verifier_find(
            verifier, EFFECT_NOTE, "stills", NULL,
            "emoji are stills, as the pack was built before packgen knew these releases; build it again");
    else if (below && below != file && !bytes_equal(below->bytes, file->bytes) &&
             verifier_picture(verifier, below)->sheet.is_sheet)
        verifier_find(verifier, picture->sheet.is_sheet ? EFFECT_DROPS : EFFECT_STOPS, "hidden-sheet",
                      file->path,
                      "%s hides the sheet of that name, so its emoji will not play; remove it from the "
                      "overlay, or rename the emoji",
                      file->path);
    else if (!picture->sheet.is_sheet && !picture->unreadable && is_meant_as_sheet(verifier, file))
        verifier_find(verifier, EFFECT_STOPS, "damaged-sheet", file->path,
                      "%s will not play, as its data pixels are damaged or missing; import a classic sheet "
                      "with `sheet`, and keep optimisers away from textures/%s",
                      file->path, SHEET_FOLDER);
}

/* Why the sprite does not play, with a remedy; NULL if it does. */
static const char *sprite_fault(struct verifier *verifier, const struct picture *picture,
                                const struct file *timing) {
    struct mcmeta mcmeta;
    struct diag diag = {0};
    const char *fault = mcmeta_parse(timing->bytes, &mcmeta, &diag)
                            ? NULL
                            : arena_format(&verifier->view.arena, "%s", diag.items[0].message);
    int side = min_int(picture->width, picture->height);
    int width = mcmeta.width ? mcmeta.width : mcmeta.height ? picture->width : side;
    int height = mcmeta.height ? mcmeta.height : mcmeta.width ? picture->height : side;
    if (!fault && (!side || picture->width % width || picture->height % height))
        fault =
            MESSAGE("its picture is not a whole number of frames; build it again, and keep optimisers from "
                    "resizing it");
    free(mcmeta.frames);
    diag_free(&diag);
    return fault;
}

static bool check_sprite(struct verifier *verifier, const struct file *file) {
    const struct file *timing = pack_view_find(
        &verifier->view, arena_format(&verifier->view.arena, "%s.mcmeta", resource_part(file->path)));
    if (!timing && !counterpart(verifier, file, SPRITES, SHEETS))
        return false;
    const struct picture *picture = verifier_picture(verifier, file);
    const char *fault = verifier_picture_fault(verifier, picture);
    fault = fault    ? fault
            : timing ? sprite_fault(verifier, picture, timing)
                     : MESSAGE("its .mcmeta is missing; keep that file beside it");
    if (fault)
        verifier_find(verifier, EFFECT_STOPS, "damaged-sprite", file->path,
                      "the sprite %s will not play, as %s", file->path, fault);
    return true;
}

size_t verify_textures(struct verifier *verifier) {
    const struct fileset *files = verifier->view.files;
    bool shows_sprites = release_has(verifier->view.release, RULE_SPRITE_TEXT);
    size_t sprites = 0;
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        if (is_picture_in(file, SHEETS) && pack_view_shows(&verifier->view, file))
            verify_sheet(verifier, file);
        if (shows_sprites && is_picture_in(file, SPRITES) && pack_view_shows(&verifier->view, file))
            sprites += check_sprite(verifier, file);
    }
    return sprites;
}
