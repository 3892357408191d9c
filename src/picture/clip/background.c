/* Chooses the colour to clear. */
#include "picture/clip/background.h"

#include "picture/clip/background_match.h"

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
    return (union pixel){{medians[0], medians[1], medians[2], 255}};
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

bool background_would_help(struct reader *reader) {
    struct survey survey;
    return take_survey(reader, NULL, BACKGROUND_AUTO, &survey) && survey.matching == survey.border &&
           survey.has_art;
}

bool background_choose(struct reader *reader, const struct playlist *playlist, int setting, int *colour) {
    struct survey survey;
    bool *used = playlist_used_frames(playlist, &reader->outline);
    bool ok = take_survey(reader, used, setting, &survey), automatic = setting == BACKGROUND_AUTO;
    free(used);
    unsigned rgb = (unsigned)(survey.colour.r << 16 | survey.colour.g << 8 | survey.colour.b);
    bool acts = survey.has_art && (automatic ? survey.matching == survey.border : survey.matching > 0);
    *colour = acts ? BACKGROUND_COLOUR | (int)rgb : 0;
    if (!ok || acts)
        return ok;
    const struct place place = {.key = "background"};
    if (!automatic) {
        diag_warning_at(reader->diag, &place,
                        survey.matching
                            ? "the whole picture is #%06x, so it is left as it is; remove `background`"
                            : "no #%06x touches the border, so `background` clears nothing; try `auto`",
                        rgb);
    } else if (survey.has_art && is_mostly_one_colour(&survey)) {
        diag_warning_at(reader->diag, &place,
                        "the picture touches its border, so `background: auto` leaves it; write `background: "
                        "\"#%06x\"` to clear that colour, or `false` to keep it",
                        rgb);
        diag_advise(reader->diag, "background", "\"#%06x\"", rgb);
    }
    return true;
}
