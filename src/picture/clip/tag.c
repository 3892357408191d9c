#include "picture/clip/tag.h"

#include "base/util/accents.h"
#include "base/util/numbers.h"
#include "base/util/utf8.h"
#include "picture/clip/colour.h"
#include "picture/clip/lettering.h"
#include "picture/codec/decoder.h"

#include <math.h>
#include <utf8proc.h>

#define LIGHT_INK 0xFFFFFF
#define DARK_INK 0x1A1A1A
#define READABLE_CONTRAST 3
#define LEAST_CONTRAST 1.2 /* of colours that the user has chosen */

struct tag {
    struct reader reader;
    struct image image;
    struct lettering lettering;
    struct letters letters;
};

/* Colours from left to right, evenly spaced. */
struct gradient {
    const uint32_t *colours;
    size_t count;
};

struct look {
    struct gradient ink, plate; /* a plate of no colours is none */
    bool ink_follows_plate;
};

static union pixel colour_at(struct gradient gradient, int x, int width) {
    double at =
        (double)clamp_int(x, 0, max_int(width - 1, 0)) / max_int(width - 1, 1) * (double)(gradient.count - 1);
    size_t last = gradient.count - 1, before = at < (double)last ? (size_t)at : last,
           after = before + (before < last);
    return colour_mix(colour_of(gradient.colours[before]), colour_of(gradient.colours[after]),
                      at - (double)before);
}

static double least_contrast(struct gradient a, struct gradient b) {
    double least = INFINITY;
    for (int x = 0; x < WIDEST_TAG; x++)
        least = fmin(least, colour_contrast(colour_at(a, x, WIDEST_TAG), colour_at(b, x, WIDEST_TAG)));
    return least;
}

/* The first of the candidates that can be read with the other colours, or else the very first. */
static struct gradient first_readable(const uint32_t *candidates, size_t count, struct gradient other) {
    for (size_t i = 0; i < count; i++)
        if (least_contrast((struct gradient){&candidates[i], 1}, other) >= READABLE_CONTRAST)
            return (struct gradient){&candidates[i], 1};
    return (struct gradient){candidates, 1};
}

static struct look look_of(const struct tag_spec *spec) {
    static const uint32_t inks[] = {LIGHT_INK, DARK_INK}, plates[] = {0x4A5568, 0x181A20, 0xF0F0F0};
    struct look look = {{spec->ink, spec->ink_count}, {spec->plate, spec->plate_count}, false};
    if (!spec->ink_count)
        look.ink = (struct gradient){inks, 1};
    if (!spec->plate_count) {
        look.plate = first_readable(plates, COUNT_OF(plates), look.ink);
    } else if (!spec->plate[0]) {
        look.plate.count = 0;
    } else if (!spec->ink_count) {
        look.ink = first_readable(inks, COUNT_OF(inks), look.plate);
        look.ink_follows_plate = least_contrast(look.ink, look.plate) < READABLE_CONTRAST;
    }
    return look;
}

static int cover_at(const struct lettering *lettering, int x, int y) {
    bool is_inside = x >= 0 && y >= 0 && x < lettering->width && y < lettering->height;
    return is_inside ? lettering->cover[y * lettering->width + x] : 0;
}

/* Where no one ink suits all of a gradient, each letter gets the one that suits the plate behind it. */
static union pixel ink_at(const struct lettering *lettering, const struct look *look, int count, int x) {
    int margin = look->plate.count ? 2 * lettering->unit : 0, letter = 0;
    if (!look->ink_follows_plate)
        return colour_at(look->ink, x - margin, lettering->width - max_int(2 * margin, lettering->shadow));
    while (letter + 1 < count && lettering->starts[letter + 1] <= x)
        letter++;
    union pixel behind = colour_at(look->plate, lettering->starts[letter] + margin, lettering->width);
    union pixel light = colour_of(LIGHT_INK), dark = colour_of(DARK_INK);
    return colour_contrast(light, behind) >= colour_contrast(dark, behind) ? light : dark;
}

/* Whether the texel is one that rounding takes off a corner of the plate. */
static bool is_in_corner(const struct lettering *lettering, int x, int y) {
    int across = min_int(x, lettering->width - 1 - x), down = min_int(y, lettering->height - 1 - y);
    return across + down < lettering->unit - lettering->unit / 4;
}

static union pixel plate_at(const struct lettering *lettering, const struct look *look, int x, int y) {
    return look->plate.count && !is_in_corner(lettering, x, y) ? colour_at(look->plate, x, lettering->width)
                                                               : (union pixel){0};
}

/* Only ink that is lighter than what lies behind it has a shadow. Any other would look blurred. */
static union pixel letter_at(const struct lettering *lettering, union pixel ink, union pixel plate, int x,
                             int y) {
    const union pixel black = colour_of(0);
    double cover = cover_at(lettering, x, y) / 255.0,
           shade = cover_at(lettering, x - lettering->shadow, y - lettering->shadow) / 255.0;
    if (plate.a) {
        double darkening = colour_tone(ink) > colour_tone(plate) ? 0.4 * shade : 0;
        return colour_mix(colour_mix(plate, black, darkening), ink, cover);
    }
    double alpha = cover + (colour_contrast(ink, black) >= 2 ? shade * (1 - cover) : 0);
    if (alpha * 255 < LEAST_VISIBLE_ALPHA)
        return (union pixel){0};
    /* As in the game, the shadow has a quarter of the ink's brightness. */
    union pixel texel = colour_mix(colour_mix(ink, black, 0.75), ink, cover / alpha);
    texel.a = (uint8_t)lround(alpha * 255);
    return texel;
}

static void paint(struct tag *self, const struct look *look) {
    const struct lettering *lettering = &self->lettering;
    self->image = image_new(lettering->width, lettering->height);
    self->letters.plate = image_new(lettering->width, lettering->height);
    for (int x = 0; x < lettering->width; x++) {
        union pixel ink = ink_at(lettering, look, self->letters.count, x);
        for (int y = 0; y < lettering->height; y++) {
            union pixel plate = image_row(&self->letters.plate, y)[x] = plate_at(lettering, look, x, y);
            if (plate.a || !look->plate.count)
                image_row(&self->image, y)[x] = letter_at(lettering, ink, plate, x, y);
        }
    }
}

/* Scripts that run from right to left, and those of South Asia, Tibet, Myanmar, Cambodia and Mongolia. */
static bool needs_shaping(uint32_t character) {
    int direction = utf8proc_get_property((int32_t)character)->bidi_class;
    return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL ||
           (character >= 0x900 && character < 0xE00) || (character >= 0xF00 && character < 0x10A0) ||
           (character >= 0x1780 && character < 0x18B0);
}

struct spelling {
    char text[5];
};

static struct spelling spell(uint32_t character) {
    struct spelling spelling = {{0}};
    utf8proc_encode_char((int32_t)character, (uint8_t *)spelling.text);
    return spelling;
}

static bool add_letter(struct lettering_request *request, uint32_t character, struct diag *diag) {
    const struct place place = {.key = "text"};
    if (utf8_is_control(character))
        return diag_error_at(diag, &place, "a tag is one line of text; take out the line break or the tab");
    if (needs_shaping(character))
        return diag_error_at(
            diag, &place,
            "packgen cannot join and order the letters of the script of \"%s\"; draw this tag as a "
            "picture, and name it with `gif`",
            spell(character).text);
    if (request->count == MOST_LETTERS)
        return diag_error_at(diag, &place, "the text passes the limit of %d letters; shorten it",
                             MOST_LETTERS);
    bool is_space = utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_ZS;
    request->letters[request->count++] = is_space ? ' ' : character;
    return true;
}

/* Passes over what has no picture, such as the selector that phones put after a heart. */
static bool read_letters(struct lettering_request *request, const char *text, struct diag *diag) {
    char *joined = accents_join(text);
    bool ok = true, shows = false;
    for (const char *at = joined; ok && *at;) {
        uint32_t character = utf8_next(&at);
        if (utf8_is_control(character) || !utf8proc_get_property((int32_t)character)->ignorable)
            ok = add_letter(request, character, diag);
        shows = shows || (request->count && request->letters[request->count - 1] != ' ');
    }
    free(joined);
    return ok && (shows || diag_error_at(diag, &(struct place){.key = "text"},
                                         "the text has nothing to show; type some letters"));
}

static bool report(enum lettering_result result, uint32_t lacking, bool has_typeface, struct diag *diag) {
    const struct place text = {.key = "text"};
    if (result == LETTERING_NO_TYPEFACE)
        return diag_error_at(
            diag, &(struct place){.key = "typeface"},
            "the typeface is damaged, or is not a font that packgen can draw; give a TTF, OTF or "
            "TTC file");
    if (result == LETTERING_TOO_WIDE)
        return diag_error_at(diag, &text,
                             "the text is too wide for one character; shorten it, or make two tags");
    if (result == LETTERING_LACKS_LETTER && has_typeface)
        return diag_error_at(diag, &text,
                             "the typeface has no \"%s\" (U+%04X); take it out, or use another `typeface`",
                             spell(lacking).text, (unsigned)lacking);
    if (result == LETTERING_LACKS_LETTER)
        return diag_error_at(
            diag, &text,
            "packgen's own letters have no \"%s\" (U+%04X); give `typeface` a TTF or OTF file that "
            "has it",
            spell(lacking).text, (unsigned)lacking);
    return true;
}

static bool tag_read(struct reader *reader, int index, struct frame *frame) {
    (void)index;
    const struct image *image = &((struct tag *)reader)->image;
    *frame = (struct frame){*image, image_bounds(image), false};
    return true;
}

static void tag_release(struct reader *reader) {
    image_free(&((struct tag *)reader)->image);
    image_free(&((struct tag *)reader)->letters.plate);
    free(((struct tag *)reader)->lettering.cover);
}

struct reader *tag_open(const struct tag_spec *spec, struct bytes typeface, struct diag *diag) {
    const struct look look = look_of(spec);
    struct lettering_request request = {.has_plate = look.plate.count > 0, .height = spec->height};
    if (!read_letters(&request, spec->text, diag))
        return NULL;
    struct tag *self = mem_alloc(1, sizeof *self);
    struct lettering *lettering = &self->lettering;
    self->reader = (struct reader){.diag = diag, .read = tag_read, .release = tag_release};
    enum lettering_result result = spec->typeface_path
                                       ? lettering_from_typeface(lettering, &request, typeface)
                                       : lettering_from_pixels(lettering, &request);
    if (!report(result, lettering->lacking, spec->typeface_path, diag))
        return decoder_finish(&self->reader, false);
    if (look.plate.count && spec->ink_count && least_contrast(look.ink, look.plate) < LEAST_CONTRAST)
        diag_warning_at(diag, &(struct place){.key = "ink"},
                        "the letters can hardly be read on this plate; choose a lighter or a darker `ink`");
    self->letters = (struct letters){lettering->starts, request.count, {0}};
    paint(self, &look);
    self->reader.outline =
        (struct outline){lettering->width, lettering->height, .untimed = true, .unit = lettering->unit};
    self->reader.letters = &self->letters;
    return decoder_finish(&self->reader, decoder_add_frame(&self->reader, DEFAULT_DELAY_US));
}
