/* The letters are in assets/letters.txt, which explains its own layout. */
#include "base/util/accents.h"
#include "base/util/embedded.h"
#include "base/util/numbers.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "picture/clip/lettering.h"

#include <string.h>

#define ROWS 8
#define ACCENT_ROWS 0x03 /* a bit for each row, from the top */
#define CAPITAL_ROW 0x04
#define TAIL_ROW 0x80
#define WIDEST_LETTER 8
#define PLATE_MARGIN 2
#define DOTLESS_I 0x131
#define DOTLESS_J 0x237

struct picture {
    int width;
    uint8_t columns[WIDEST_LETTER]; /* a bit for each row */
};

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at != '\0');
}

static const char *next_word(const char *at) {
    at += strcspn(at, " \r\n");
    return at + strspn(at, " \r");
}

/* Picture number `index` of the block whose first row this is. */
static struct picture read_picture(const char *row, int index) {
    struct picture picture = {0};
    for (int y = 0; y < ROWS; y++, row = next_line(row)) {
        const char *word = row;
        for (int i = 0; i < index; i++)
            word = next_word(word);
        picture.width = min_int((int)strspn(word, ".#"), WIDEST_LETTER);
        for (int x = 0; x < picture.width; x++)
            picture.columns[x] |= (uint8_t)((word[x] == '#') << y);
    }
    return picture;
}

static uint32_t character_of(const char *word) {
    return text_starts_with(word, "U+") ? (uint32_t)strtoul(word + 2, NULL, 16) : utf8_next(&word);
}

/* Its width is 0 if there is none. Of two, it takes the one that can be centred on a letter of this width. */
static struct picture find_picture(uint32_t character, int width_below) {
    struct picture found = {0};
    for (const char *line = embedded_text("assets/letters.txt"); *line; line = next_line(line)) {
        if (strchr("\r\n", *line) || text_starts_with(line, "//"))
            continue;
        int index = 0;
        for (const char *word = line; *word && *word != '\n'; word = next_word(word), index++) {
            if (character_of(word) != character)
                continue;
            struct picture picture = read_picture(next_line(line), index);
            if (!found.width || picture.width % 2 == width_below % 2)
                found = picture;
        }
        for (int y = 0; y < ROWS; y++)
            line = next_line(line);
    }
    return found;
}

static int rows_of(const struct picture *picture) {
    int rows = 0;
    for (int x = 0; x < picture->width; x++)
        rows |= picture->columns[x];
    return rows;
}

static bool is_light_and_above(const struct picture *accent) {
    int texels = 0;
    for (int x = 0; x < accent->width; x++)
        texels += __builtin_popcount(accent->columns[x]);
    return rows_of(accent) == 1 || (rows_of(accent) == ACCENT_ROWS && texels <= 2);
}

/* Its width is 0 if either is missing, or if the letter has taken the accent's rows. On a small letter a
 * light accent lies a row lower, away from the plate's edge; a heavier one would run into the letter. */
static struct picture add_accent(struct picture letter, struct picture accent) {
    bool comes_down = is_light_and_above(&accent) && !(rows_of(&letter) & (ACCENT_ROWS | CAPITAL_ROW));
    for (int x = 0; comes_down && x < accent.width; x++)
        accent.columns[x] = (uint8_t)(accent.columns[x] << 1);
    if (!letter.width || !accent.width || (rows_of(&letter) & rows_of(&accent)))
        return (struct picture){0};
    struct picture both = {.width = max_int(letter.width, accent.width)};
    for (int x = 0; x < letter.width; x++)
        both.columns[(both.width - letter.width) / 2 + x] |= letter.columns[x];
    for (int x = 0; x < accent.width; x++)
        both.columns[(both.width - accent.width + 1) / 2 + x] |= accent.columns[x];
    return both;
}

static struct picture put_together(uint32_t character) {
    struct buffer whole = {0};
    utf8_add(&whole, character);
    char *parts = accents_split(buffer_string(&whole));
    const char *at = parts;
    uint32_t plain = utf8_next(&at);
    struct picture picture = find_picture(plain, 0);
    while (*at) {
        struct picture accent = find_picture(utf8_next(&at), picture.width);
        if ((plain == 'i' || plain == 'j') && rows_of(&accent) & ACCENT_ROWS &&
            !(rows_of(&picture) & ACCENT_ROWS))
            picture = find_picture(plain == 'i' ? DOTLESS_I : DOTLESS_J, 0);
        picture = add_accent(picture, accent);
    }
    free(parts);
    buffer_free(&whole);
    return picture;
}

enum lettering_result lettering_from_pixels(struct lettering *lettering,
                                            const struct lettering_request *request) {
    struct picture pictures[MOST_LETTERS];
    int pen = request->has_plate ? PLATE_MARGIN : 0, rows = 0;
    *lettering = (struct lettering){.unit = 1, .shadow = 1};
    for (int i = 0; i < request->count; i++) {
        pictures[i] = find_picture(request->letters[i], 0);
        if (!pictures[i].width)
            pictures[i] = put_together(request->letters[i]);
        if (!pictures[i].width) {
            lettering->lacking = request->letters[i];
            return LETTERING_LACKS_LETTER;
        }
        lettering->starts[i] = pen;
        pen += pictures[i].width + 1;
        rows |= rows_of(&pictures[i]);
    }
    lettering->width = pen + (request->has_plate ? PLATE_MARGIN - 1 : 0);
    if (lettering->width > WIDEST_TAG)
        return LETTERING_TOO_WIDE;

    /* There is a margin of one row above the capitals, unless accents take it, and one below. */
    int first_row = rows & ACCENT_ROWS ? 0 : 1;
    lettering->height = rows & (ACCENT_ROWS | TAIL_ROW) ? ROWS : ROWS - 1;
    /* With one more row, a `height` of 8 or 16 gives each texel a whole number of units. */
    if (request->height % lettering->height && request->height % (lettering->height + 1) == 0)
        lettering->height++;
    lettering->cover = mem_alloc((size_t)lettering->width, (size_t)lettering->height);
    for (int i = 0; i < request->count; i++)
        for (int y = first_row; y < ROWS; y++)
            for (int x = 0; x < pictures[i].width; x++)
                if (pictures[i].columns[x] >> y & 1)
                    lettering->cover[(y - first_row) * lettering->width + lettering->starts[i] + x] = 255;
    return LETTERING_DONE;
}
