#include "picture/sheet/inspect.h"

#include "base/util/message.h"
#include "base/util/numbers.h"
#include "picture/sheet/grid_format.h"
#include "picture/sheet/timeline_format_1.h"

#define GAME_TIME_SECONDS (GAME_TIME_US / 1e6)

static struct inspection damaged(enum timeline_damage damage) {
    static const char *const causes[] = {
        [DAMAGE_CORNERS] = MESSAGE("its corner pixels are damaged, or it was resized"),
        [DAMAGE_DATA] = MESSAGE("its data pixels are damaged"),
        [DAMAGE_NEWER_FORMAT] = MESSAGE("it is damaged, or has a format from a newer packgen")};
    return (struct inspection){.is_sheet = true, .damage = causes[damage]};
}

static struct inspection inspect_timeline(const struct image *image) {
    struct timeline_page page;
    enum timeline_damage damage = timeline_read(image, &page);
    if (damage)
        return damaged(damage);
    return (struct inspection){
        .is_sheet = true,
        .mode = MODE_TIMELINE,
        .is_signed = true,
        .frame_width = page.frame_width,
        .frame_height = page.frame_height,
        .frames = page.frames,
        .steps = page.steps,
        .page = page.number,
        .page_count = page.page_count,
        .format = TIMELINE_FORMAT,
        .provider_height = page.shape.provider_height,
        .loop_seconds = GAME_TIME_SECONDS / page.loops,
    };
}

static struct inspection inspect_format_1(const struct image *image) {
    struct format_1_page page;
    enum timeline_damage damage = format_1_read(image, &page);
    if (damage)
        return damaged(damage);
    return (struct inspection){
        .is_sheet = true,
        .mode = MODE_TIMELINE,
        .is_signed = true,
        .frame_width = page.frame_width,
        .frame_height = page.frame_height,
        .columns = page.columns,
        .rows = divide_up(page.frames, page.columns),
        .frames = page.frames,
        .steps = page.steps,
        .page = page.page,
        .page_count = page.page_count,
        .format = page.format,
        .loop_seconds = GAME_TIME_SECONDS / page.loops,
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
    if (format_1_is_marked(picture))
        return inspect_format_1(picture);
    if (picture->width != GRID_SIDE || picture->height != GRID_SIDE)
        return (struct inspection){0};
    int g = grid_format_legacy_code(picture);
    if (g)
        return describe_grid((struct grid_pixel){0, GRID_SIDE / 2, GRID_SIDE / 2, 0}, g, true);
    struct grid_pixel grid;
    bool has_metadata = grid_pixel_read(picture, &grid), is_signed = grid_format_is_signed_grid(picture);
    if (is_signed && !(has_metadata && grid_format_is_intact(picture, grid)))
        return (struct inspection){.is_sheet = true, .damage = MESSAGE("its data pixel (0,0) is damaged")};
    /* The shader takes an unsigned picture of one cell for an ordinary glyph. */
    bool classic = has_metadata && min_int(grid.width, grid.height) <= GRID_SIDE / 2;
    return is_signed || classic ? describe_grid(grid, 0, is_signed) : (struct inspection){0};
}
