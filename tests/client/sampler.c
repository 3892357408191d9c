#include "client/sampler.h"

#include "client/expect.h"

const struct sample *sampler_add(struct bench *bench, bool plain) {
    static const struct {
        const char *name, *keys;
        int width, height, count;
        uint32_t color;
        double units, ticks;
        int frame;
    } kinds[SAMPLE_COUNT] = {
        {"legacy", "g: 2", 128, 128, 4, 0xFD0200, 48, 50, 2},
        {"grid", "g: 20", 64, 64, 16, 0xFD1400, 48, 16, 5},
        {"timeline", "", 30, 20, 12, 0xFFFFFF, 16.5, 11, 5},
        {"pages", "size: 64, pages: 4, height: 16", 120, 64, 30, 0xFFFFFF, 30, 11, 5},
    };
    struct sample *samples = arena_alloc(bench->arena, SAMPLE_COUNT, sizeof *samples);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const struct clip *clip =
            plain ? clip_new_plain(bench->arena, kinds[i].width, kinds[i].height, kinds[i].count)
                  : clip_new(bench->arena, &bench->random, kinds[i].width, kinds[i].height, kinds[i].count);
        bench_add(bench, kinds[i].name, clip, kinds[i].keys);
        samples[i] = (struct sample){kinds[i].name,  clip,           rgb(kinds[i].color),
                                     kinds[i].units, kinds[i].ticks, &clip->frames[kinds[i].frame]};
    }
    return samples;
}

void expect_sampler_plays(struct bench *bench, const struct sample *samples) {
    for (const struct sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        const struct run *text = bench_text(bench, sample->name, sample->color);
        expect_frame(bench, text, 0, &sample->clip->frames[0]);
        expect_frame(bench, text, sample->ticks, sample->frame);
    }
}

static void expect_last_page_alone(struct bench *bench, const struct screen *screen, const struct run *text,
                                   const struct sample *sample) {
    int width = sample->clip->width;
    int height = sample->clip->height;
    struct image whole = screen_image_new(width, height);
    struct image part = screen_image_new(width, height);
    struct line line;
    client_lay_out(screen->client, text, &line);
    struct scene scene = framing(bench, screen, &line, sample->ticks, width, height);
    client_draw(screen->client, bench->atlas, &line, &scene, &whole);
    scene.ticks = 0;
    line.marks[0] = line.marks[line.count - 1];
    for (line.count = 0; line.count <= 1; line.count++) {
        client_draw(screen->client, bench->atlas, &line, &scene, &part);
        REQUIRE((first_difference(&whole, &part, 0) < 0) == (line.count == 1),
                "%s, %s text: %s is not one still", screen->client->release->name, pass_name(screen->pass),
                sample->name);
    }
    image_free(&whole);
    image_free(&part);
}

void expect_sample_still(struct bench *bench, const struct run *text, const struct sample *sample) {
    if (sample->color.word != WHITE.word) {
        expect_frame(bench, text, sample->ticks, &sample->clip->frames[0]);
        return;
    }
    for (size_t i = 0; i < bench->screen_count; i++) {
        expect_last_page_alone(bench, &bench->screens[i], text, sample);
    }
}
