/* Decides what to clear, over all frames together, so that nothing flickers.
 *
 * The border gives the colour. Then each frame is flooded twice, with and without closing the openings of its
 * outlines. If closing them saves a body in any frame, they are closed in all. If a body still comes and goes
 * from frame to frame, only those pixels are cleared that are background in every frame. */
#include "picture/clip/background.h"

#include "picture/clip/background_clear.h"
#include "picture/clip/background_flood.h"
#include "picture/clip/background_match.h"
#include "picture/codec/decoder.h"

#define SIDE_TO_GAP 40 /* an opening of up to a twentieth of the picture's side is closed */
#define BODY_SHARE 5   /* a patch is a body if it is more than this part of the figure */
#define NEARLY_PURE 6  /* how far a border may be from white or black, and be called that */

static union pixel median_of_border(const struct image *image) {
    int counts[3][256] = {{0}}, total = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x = next_on_border(image, x, y), total++) {
            union pixel pixel = image_row(image, y)[x];
            counts[0][pixel.r]++;
            counts[1][pixel.g]++;
            counts[2][pixel.b]++;
        }
    }
    uint8_t medians[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int below = counts[i][0]; 2 * below < total;)
            below += counts[i][++medians[i]];
    union pixel median = {{medians[0], medians[1], medians[2], 255}};
    const union pixel pure[] = {{{255, 255, 255, 255}}, {{0, 0, 0, 255}}};
    for (size_t i = 0; i < COUNT_OF(pure); i++)
        if (length_of(offset_from(pure[i], median)) <= NEARLY_PURE)
            return pure[i];
    return median;
}

struct survey {
    union pixel colour;
    int64_t border, matching; /* pixels of every frame's border, and those of them that have the colour */
    bool has_art;             /* anything but the colour */
};

static void survey_frame(struct survey *survey, const struct image *image) {
    for (int y = 0; y < image->height; y++) {
        const union pixel *row = image_row(image, y);
        for (int x = 0; x < image->width; x = next_on_border(image, x, y), survey->border++)
            survey->matching += row[x].a >= SOLID_ALPHA && is_background(image, x, y, survey->colour);
        for (int x = 0; !survey->has_art && x < image->width; x++)
            survey->has_art = row[x].a >= LEAST_VISIBLE_ALPHA && !is_background(image, x, y, survey->colour);
    }
}

static bool is_mostly_one_colour(const struct survey *survey) {
    return survey->matching * 4 >= survey->border * 3;
}

/* Stops as soon as the result is plain. `used` may be NULL for all frames. */
static bool take_survey(struct reader *reader, const bool *used, int setting, struct survey *survey) {
    *survey = (struct survey){.colour = colour_of(setting)};
    for (int i = 0; i < reader->outline.frame_count; i++) {
        struct frame frame;
        if (used && !used[i])
            continue;
        if (!reader_read(reader, i, &frame))
            return false;
        if (setting == BACKGROUND_AUTO && !survey->border)
            survey->colour = median_of_border(&frame.image);
        survey_frame(survey, &frame.image);
        if (setting == BACKGROUND_AUTO ? !is_mostly_one_colour(survey) : survey->matching && survey->has_art)
            break;
    }
    return true;
}

/* How the frames fare under one `gap`. */
struct trial {
    int gap;
    int64_t art, inside; /* the areas of the latest frame */
    bool flickers;
};

struct study {
    struct reader *reader;
    const bool *used; /* NULL for all frames */
    union pixel colour;
    struct flood flood;
    struct trial open, closed;
    bool has_openings; /* closing them saves a body */
    bool is_line_art;  /* thin lines, or much of the background's colour within them */
    uint8_t *kept;     /* as in struct clearing */
};

static bool is_body(int64_t patch, int64_t figure) {
    return patch * BODY_SHARE > figure;
}

/* A body flickers if most of it goes or comes while the art around it stays about as large. */
static void try_frame(struct study *study, struct trial *trial, const struct image *image) {
    flood_run(&study->flood, image, study->colour, trial->gap);
    int64_t art = study->flood.areas[REGION_ART], inside = study->flood.areas[REGION_INSIDE];
    int64_t more = inside > trial->inside ? inside : trial->inside, change = llabs(inside - trial->inside);
    if (3 * llabs(art - trial->art) < art && 2 * change > more && is_body(change, art + more))
        trial->flickers = true;
    trial->art = art;
    trial->inside = inside;
}

static int64_t area_around_art(const struct flood *flood) {
    struct rect box = {0};
    for (int y = 0; y < flood->height; y++) {
        const uint8_t *row = flood->regions + (size_t)y * (size_t)flood->width;
        int left = 0, right = flood->width;
        while (left < right && row[left] != REGION_ART)
            left++;
        while (left < right && row[right - 1] != REGION_ART)
            right--;
        box = rect_union(box, (struct rect){left, y, right - left, 1});
    }
    return (int64_t)box.width * box.height;
}

static void study_frame(struct study *study, const struct image *image) {
    try_frame(study, &study->open, image);
    try_frame(study, &study->closed, image);
    int64_t art = study->closed.art, inside = study->closed.inside;
    /* The nooks of a ragged outline are closed too, but they hold less than the art does. */
    study->has_openings = study->has_openings || (is_body(inside - study->open.inside, art + inside) &&
                                                  2 * (inside - study->open.inside) > art);
    study->is_line_art =
        study->is_line_art || is_body(inside, art + inside) || 3 * art < area_around_art(&study->flood);
}

static const struct trial *better_trial(const struct study *study) {
    return study->has_openings || study->open.flickers ? &study->closed : &study->open;
}

static void keep_figure(struct study *study, const struct image *image) {
    flood_run(&study->flood, image, study->colour, study->closed.gap);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        study->kept[i] |= study->flood.regions[i] != REGION_OUTSIDE;
}

static bool visit_frames(struct study *study, void (*visit)(struct study *study, const struct image *image)) {
    bool ok = true;
    for (int i = 0; ok && i < study->reader->outline.frame_count; i++) {
        struct frame frame;
        if (study->used && !study->used[i])
            continue;
        ok = reader_read(study->reader, i, &frame) &&
             (flood_prepare(&study->flood, &frame.image) || decoder_report_no_memory(study->reader->diag));
        if (ok)
            visit(study, &frame.image);
    }
    flood_free(&study->flood);
    return ok;
}

static bool study_frames(struct study *study, struct reader *reader, const bool *used, union pixel colour) {
    int side = max_int(reader->outline.width, reader->outline.height);
    *study = (struct study){reader, used, colour, .closed.gap = divide_up(side, SIDE_TO_GAP)};
    return visit_frames(study, study_frame);
}

/* Where the art touches the border, a body of the background's colour may be open to it. */
static bool is_safe_at_border(const struct study *study) {
    return !study->is_line_art && !study->has_openings && !study->open.flickers;
}

static unsigned rgb_of(union pixel colour) {
    return (unsigned)(colour.r << 16 | colour.g << 8 | colour.b);
}

int background_advise(struct reader *reader) {
    struct survey survey;
    struct study study;
    if (!take_survey(reader, NULL, BACKGROUND_AUTO, &survey) || !survey.has_art ||
        !is_mostly_one_colour(&survey))
        return 0;
    if (survey.matching == survey.border) {
        bool is_steady =
            reader->outline.frame_count == 1 ||
            (study_frames(&study, reader, NULL, survey.colour) && !better_trial(&study)->flickers);
        return is_steady ? BACKGROUND_AUTO : 0;
    }
    /* Any other colour is mostly a part of the picture, such as a sky. */
    bool is_white = survey.colour.word == colour_of(BACKGROUND_WHITE).word;
    return is_white && study_frames(&study, reader, NULL, survey.colour) && is_safe_at_border(&study)
               ? BACKGROUND_WHITE
               : 0;
}

static void warn_of_touching(const struct study *study, struct diag *diag) {
    const struct place place = {.key = "background"};
    unsigned rgb = rgb_of(study->colour);
    if (is_safe_at_border(study)) {
        diag_warning_at(diag, &place,
                        "the picture touches its border, so `background: auto` leaves it; write `background: "
                        "\"#%06x\"` to clear that colour, or `false` to keep it",
                        rgb);
        diag_advise(diag, "background", "\"#%06x\"", rgb);
    } else {
        diag_warning_at(
            diag, &place,
            "the drawing touches its border and may have a body of the background's colour, so "
            "`background: auto` leaves it; write `background: false`, or clear it in an image editor");
        diag_advise(diag, "background", "false");
    }
}

/* Leaves the colour's alpha 0 if there is nothing to clear. */
static bool choose(struct reader *reader, const bool *used, int setting, struct clearing *clearing) {
    const struct place place = {.key = "background"};
    bool automatic = setting == BACKGROUND_AUTO;
    struct survey survey;
    struct study study;
    if (!take_survey(reader, used, setting, &survey))
        return false;
    if (!survey.has_art || !(automatic ? is_mostly_one_colour(&survey) : survey.matching > 0)) {
        if (!automatic)
            diag_warning_at(reader->diag, &place,
                            survey.matching
                                ? "the whole picture is #%06x, so it is left as it is; remove `background`"
                                : "no #%06x touches the border, so `background` clears nothing; try `auto`",
                            rgb_of(survey.colour));
        return true;
    }
    if (!study_frames(&study, reader, used, survey.colour))
        return false;
    if (automatic && survey.matching < survey.border) {
        warn_of_touching(&study, reader->diag);
        return true;
    }
    *clearing = (struct clearing){survey.colour, .gap = better_trial(&study)->gap};
    if (!better_trial(&study)->flickers)
        return true;
    diag_warning_at(reader->diag, &place,
                    "its outline is open in some frames, so only what is background in every frame is "
                    "cleared; write `background: false`, or clear it in an image editor");
    clearing->kept = study.kept = calloc((size_t)reader->outline.width, (size_t)reader->outline.height);
    return study.kept ? visit_frames(&study, keep_figure) : decoder_report_no_memory(reader->diag);
}

struct reader *background_apply(struct reader *opaque, const struct playlist *playlist, int setting) {
    bool *used = playlist_used_frames(playlist, &opaque->outline);
    struct clearing clearing = {0};
    bool ok = choose(opaque, used, setting, &clearing);
    free(used);
    if (ok && clearing.colour.a)
        return background_clear(opaque, clearing);
    free(clearing.kept);
    return decoder_finish(opaque, ok);
}
