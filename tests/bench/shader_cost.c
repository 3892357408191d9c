/* Usage: shader_cost CORPUS, from the repository's root, with PACKGEN set.
 * Prints what a screen full of letters and one full of emoji cost in the model of the client: with the
 * stand-ins for the game's shaders, and with packgen's. Both draw the same quads from the same atlas, so with
 * the stand-ins each emoji is its still. */
#include "base/util/json.h"
#include "client/bench.h"
#include "support/command.h"
#include "support/disk.h"

#include <stdio.h>
#include <time.h>

enum { SCREEN_WIDTH = 960, SCREEN_HEIGHT = 540, GUI_SCALE = 2, LETTER_COUNT = 64, RUNS = 15 };
enum { LETTER_SPACING = 9, EMOJI_SPACING = 12, MOST_LINES = SCREEN_HEIGHT / GUI_SCALE / LETTER_SPACING };

struct text {
    const char *name;
    struct line lines[MOST_LINES];
    size_t line_count, shown;
    int spacing;
};

/* Takes the pieces in turn until the screen is full. */
static void fill(struct text *text, const struct client *client, const struct run *pieces, size_t count) {
    text->line_count = SCREEN_HEIGHT / GUI_SCALE / text->spacing;
    for (struct line *line = text->lines; line < text->lines + text->line_count; line++) {
        struct run runs[LONGEST_LINE];
        for (size_t used = 0; used < LONGEST_LINE && line->advance * GUI_SCALE < SCREEN_WIDTH; used++) {
            runs[used] = pieces[text->shown++ % count];
            if (used) {
                runs[used - 1].next = &runs[used];
            }
            client_lay_out(client, runs, line);
        }
    }
}

static void fill_with_letters(struct text *text, struct bench *bench, const struct client *client) {
    const struct clip *shapes = clip_new(bench->arena, &bench->random, 5, 8, LETTER_COUNT);
    struct glyph *glyphs = arena_alloc(bench->arena, LETTER_COUNT, sizeof *glyphs);
    struct run pieces[LETTER_COUNT];
    for (int i = 0; i < LETTER_COUNT; i++) {
        glyphs[i] = glyph_of_picture(&shapes->frames[i], 8, 7);
        pieces[i] = (struct run){.glyph = &glyphs[i], .color = WHITE};
    }
    *text = (struct text){"letters", .spacing = LETTER_SPACING};
    fill(text, client, pieces, LETTER_COUNT);
}

static void fill_with_emoji(struct text *text, struct bench *bench, const struct client *client) {
    const json_t *entries = json_object_get(bench->report, "animations");
    struct run *pieces = arena_alloc(bench->arena, json_array_size(entries), sizeof *pieces);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        pieces[i] = *bench_text(bench, json_get_string(json_array_get(entries, i), "name"), WHITE);
    }
    *text = (struct text){"emoji", .spacing = EMOJI_SPACING};
    fill(text, client, pieces, json_array_size(entries));
}

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median, which leaves out the first run's compiling and uploading. */
static double cost_ms(struct bench *bench, const struct client *client, const struct text *text,
                      size_t line_count) {
    struct image screen = image_new(SCREEN_WIDTH, SCREEN_HEIGHT);
    struct scene scene = {PASS_GUI, .surroundings.modulator = {1, 1, 1, 1}, .scale_x = GUI_SCALE,
                          .scale_y = GUI_SCALE};
    double times[RUNS];
    for (int i = 0; i < RUNS; i++) {
        scene.ticks = 3.7 * i;
        double start = processor_ms();
        client_draw_lines(client, bench->atlas, text->lines, line_count, (float)text->spacing, &scene,
                          &screen);
        times[i] = processor_ms() - start;
    }
    image_free(&screen);
    qsort(times, RUNS, sizeof *times, compare_times);
    return times[RUNS / 2];
}

static void print_row(struct bench *bench, const struct screen *screen, const struct text *text) {
    double empty = cost_ms(bench, screen->stock, text, 0);
    double games = cost_ms(bench, screen->stock, text, text->line_count) - empty;
    double ours = cost_ms(bench, screen->client, text, text->line_count) - empty;
    printf("| %zu %s | %s | %.1f | %.1f | %.1f |\n", text->shown, text->name, screen->client->release->name,
           games, ours, ours / games);
}

static void measure(struct bench *bench, const char *corpus) {
    char *folder = arena_keep(bench->arena, realpath(corpus, NULL));
    assert_int_equal(command_run(bench->scratch, (const char *[]){"cp", "-RL", folder, "gifs", NULL}).status,
                     0);
    buffer_add_string(&bench->manifest, "  - gif: gifs/*.gif\n");
    bench_build(bench, "plugins: []");
    bench_load(bench, bench->pack, &releases[RELEASE_COUNT - 1]);
    struct text *texts = arena_alloc(bench->arena, 2, sizeof *texts);
    fill_with_letters(&texts[0], bench, bench->screens[0].client);
    fill_with_emoji(&texts[1], bench, bench->screens[0].client);

    printf("\n| A screen of | Release | The game's shaders, ms | packgen's, ms | Times "
           "|\n|---|---|--:|--:|--:|\n");
    for (const struct text *text = texts; text < texts + 2; text++) {
        for (size_t i = 0; i < bench->screen_count; i += PASS_COUNT) {
            print_row(bench, &bench->screens[i], text);
        }
    }
    printf("\nChat text on %dx%d pixels at GUI scale %d, drawn by Mesa on one core. Each time is the median "
           "of %d,\n"
           "less that of an empty screen.\n",
           SCREEN_WIDTH, SCREEN_HEIGHT, GUI_SCALE, RUNS);
}

int main(int argc, char **argv) {
    struct diag diag = {0};
    if (argc != 2 || file_kind(DISK, argv[1]) != FILE_FOLDER) {
        fputs("usage: shader_cost FOLDER_OF_GIFS\n", stderr);
        return EXIT_FAILURE;
    }
    /* Outside a test, cmocka says why a check failed only if it is told to abort. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    struct gpu *gpu = gpu_open(&diag);
    REQUIRE(gpu, "%s", diag.items[0].message);
    void *state = gpu;
    bench_setup(&state);
    measure(state, argv[1]);
    bench_teardown(&state);
    gpu_close(gpu);
    return EXIT_SUCCESS;
}
