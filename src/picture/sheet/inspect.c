#include "picture/sheet/inspect.h"

#include "base/util/numbers.h"
#include "picture/sheet/grid_format.h"
#include "picture/sheet/timeline_format.h"

#define GAME_TIME_SECONDS (GAME_TIME_US / 1e6)

static struct inspection inspect_timeline(const struct image *page) {
    struct timeline_header header;
    int frames;
    const char *damage = timeline_read(page, &header, &frames);
    if (damage)
        return (struct inspection){.is_sheet = true, .damage = damage};
    return (struct inspection){
        .is_sheet = true,
        .mode = MODE_TIMELINE,
        .is_signed = true,
        .frame_width = header.frame_width,
        .frame_height = header.frame_height,
        .columns = header.columns,
        .rows = divide_up(frames, header.columns),
        .frames = frames,
        .steps = header.steps,
        .page = header.page,
        .page_count = header.page_count,
        .format = header.format,
        .loop_seconds = GAME_TIME_SECONDS / header.loops,
    };
}

static struct inspection describe_grid(struct grid_pixel grid, int g, bool is_signed) {
    int columns = GRID_SIDE / grid.width, rows = GRID_SIDE / grid.height;
    return (struct inspection){
        .is_sheet = true,
        .mode = g ? MODE_LEGACY : MODE_GRID,
        .is_signed = is_signed,
        .g = g,
        .speed = grid.speed,
        .tier = grid.tier,
        .frame_width = grid.width,
        .frame_height = grid.height,
        .columns = columns,
        .rows = rows,
        .frames = columns * rows,
        .steps = columns * rows,
        .page_count = 1,
        .loop_seconds =
            GAME_TIME_SECONDS * columns * rows / (g ? legacy_rate(g) : grid_rate(grid.speed, grid.tier)),
    };
}

struct inspection inspect_sheet(const struct image *picture) {
    if (timeline_is_marked(picture))
        return inspect_timeline(picture);
    if (picture->width != GRID_SIDE || picture->height != GRID_SIDE)
        return (struct inspection){0};
    int g = grid_format_legacy_code(picture);
    if (g)
        return describe_grid((struct grid_pixel){0, GRID_SIDE / 2, GRID_SIDE / 2, 0}, g, true);
    struct grid_pixel grid;
    bool has_metadata = grid_pixel_read(picture, &grid), is_signed = grid_format_is_signed_grid(picture);
    if (is_signed && !(has_metadata && grid_format_is_intact(picture, grid)))
        return (struct inspection){.is_sheet = true, .damage = "its data pixel (0,0) is damaged"};
    /* The shader takes an unsigned picture of one cell for an ordinary glyph. */
    bool classic = has_metadata && min_int(grid.width, grid.height) <= GRID_SIDE / 2;
    return is_signed || classic ? describe_grid(grid, 0, is_signed) : (struct inspection){0};
}
