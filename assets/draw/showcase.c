/* The README's header: some of the demo's emoji on a chat panel, each above its keyword, and its rank tags.
 */
#include "base/util/memory.h"
#include "drawings.h"
#include "paint.h"
#include "picture/clip/effect.h"
#include "picture/clip/tag.h"
#include "pixels.h"

#include <stdlib.h>

enum { EMOJI = 96, SLOT = 112, MARGIN = 8, LABEL_TOP = 124, TAGS_MIDDLE = 660, TAG_STEP = 36 };

static const struct exhibit {
    const char *keyword;
    drawing *draw;
    int loops;
} exhibits[] = {
    {":wizard:", draw_wizard, 1}, {":wink:", draw_wink, 1},       {":fire:", draw_fire, 2},
    {":water:", draw_water, 1},   {":rainbow:", draw_rainbow, 1},
};

static const struct rank {
    const char *text;
    uint32_t plate;
    unsigned effects;
} ranks[] = {
    {"OWNER", 0xaa0000, 1U << EFFECT_SHINE},
    {"LEGEND", 0x7a3ce0, 1U << EFFECT_RAINBOW},
    {"VIP+", 0xffbb33, 1U << EFFECT_SHINE | 1U << EFFECT_BOUNCE},
};

/* Draws a text as a pack would, at `scale` pixels to a texel, with the middle of its top edge at (x, y). */
static void write_tag(const struct image *canvas, int x, int y, int scale, struct rank rank, float time) {
    struct diag diag = {0};
    const uint32_t plate = rank.plate ? BACKGROUND_COLOUR | rank.plate : 0;
    const struct tag_spec spec = {.text = rank.text, .plate = &plate, .plate_count = 1};
    struct reader *still = tag_open(&spec, (struct bytes){0}, &diag);
    struct reader *moving =
        still && rank.effects ? effect_open(still, 0, rank.effects, &(struct sheet_spec){0}) : NULL;
    struct reader *shown = moving ? moving : still;
    struct frame frame;
    if (!shown || !reader_read(shown, step_at(time, shown->outline.frame_count), &frame))
        abort();
    int width = frame.image.width * scale;
    struct image place =
        image_view(canvas, (struct rect){x - width / 2, y, width, frame.image.height * scale});
    enlarge(&place, &frame.image);
    reader_close(moving);
    reader_close(still);
    diag_free(&diag);
}

static void write_label(const struct image *canvas, int middle, const char *text) {
    write_tag(canvas, middle, LABEL_TOP, 2, (struct rank){.text = text}, 0);
}

static void panel(struct color *color, struct point p, float time) {
    (void)time;
    struct point corner = point(fmaxf(fabsf(p.x) - (760 / 150.0f - 0.2f), 0), fmaxf(fabsf(p.y) - 0.8f, 0));
    float distance = circle(corner, 0, 0, 0.2f);
    fill(color, distance, rgb(0x3c4160));
    fill(color, distance + 0.025f, rgb(p.y < 0.56f ? 0x262a40 : 0x181b2b));
}

void draw_showcase(const struct image *canvas, float time) {
    paint(canvas, panel, time);
    for (int i = 0; i < (int)COUNT_OF(exhibits); i++) {
        const struct exhibit *exhibit = &exhibits[i];
        int middle = MARGIN + i * SLOT + SLOT / 2;
        struct image place = image_view(canvas, (struct rect){middle - EMOJI / 2, 12, EMOJI, EMOJI});
        exhibit->draw(&place, fraction(time * exhibit->loops));
        write_label(canvas, middle, exhibit->keyword);
    }
    for (int i = 0; i < (int)COUNT_OF(ranks); i++)
        write_tag(canvas, TAGS_MIDDLE, 9 + i * TAG_STEP, 4, ranks[i], time);
    write_label(canvas, TAGS_MIDDLE, "rank tags");
}
