/* The requests that look closer at one thing: a source's frames, a sheet, an entry, the manifest's text. */
#include "base/util/numbers.h"
#include "base/yaml/encoding.h"
#include "picture/clip/cells.h"
#include "picture/clip/source.h"
#include "picture/codec/png_encode.h"
#include "studio/preview/backgrounds.h"
#include "studio/preview/entry_text.h"
#include "studio/requests/routes.h"

#include <math.h>
#include <string.h>

/* Of the picture that holds every frame. */
#define LARGEST_CELL 192
#define LARGEST_SIDE 2048

struct opened {
    const struct part *part;
    struct source_spec spec;
    const char *stamp;
    struct source source;
    struct reader *reader;
    int columns, cell_width, cell_height;
};

static bool refuse_picture(struct exchange *exchange) {
    exchange_refuse(exchange, "missing", "that picture is no longer in the project");
    return false;
}

static bool open_reader(struct exchange *exchange, struct opened *opened) {
    source_free(&opened->source);
    diag_free(&exchange->diag);
    bool loaded = source_load(exchange->session.view->host, &opened->source, &opened->spec, &exchange->diag);
    opened->source.ordered = true;
    opened->reader = loaded ? source_open(&opened->source, &exchange->diag) : NULL;
    return opened->reader;
}

/* The path is ID, or ID/STAMP.png. Close it whatever the result. */
static bool open_source(struct exchange *exchange, struct opened *opened) {
    size_t length = strcspn(exchange->rest, "/");
    *opened = (struct opened){
        .part = exchange_part(exchange, arena_keep(&exchange->arena, mem_copy(exchange->rest, length)))};
    if (!opened->part || !opened->part->member || !opened->part->member->source.label)
        return refuse_picture(exchange);
    opened->spec = opened->part->member->source;
    opened->stamp = arena_keep(&exchange->arena, source_stamp(exchange->session.view->host, &opened->spec));
    if (exchange->rest[length] &&
        !text_equal(exchange->rest + length, arena_format(&exchange->arena, "/%s.png", opened->stamp)))
        return refuse_picture(exchange);
    /* A sheet whose cut is wrong still shows, whole, so that the cut can be put right. */
    if (!open_reader(exchange, opened) && opened->spec.kind == SOURCE_SHEET) {
        opened->spec.cut = (struct cut_spec){1, 1, .row = -1};
        opened->spec.mcmeta_path = NULL;
        open_reader(exchange, opened);
    }
    if (!opened->reader)
        return false;
    const struct outline *outline = &opened->reader->outline;
    opened->columns = (int)ceil(sqrt(outline->frame_count));
    int longer = max_int(outline->width, outline->height);
    int side = min_int(longer, min_int(LARGEST_CELL, LARGEST_SIDE / opened->columns));
    opened->cell_width = max_int(1, scale_rounded(outline->width, side, longer));
    opened->cell_height = max_int(1, scale_rounded(outline->height, side, longer));
    return true;
}

static void close_source(struct opened *opened) {
    reader_close(opened->reader);
    source_free(&opened->source);
}

static json_t *describe_source(const struct opened *opened) {
    const struct outline *outline = &opened->reader->outline;
    const struct image *sheet = &opened->source.sheet.picture;
    bool is_sheet = opened->spec.kind == SOURCE_SHEET;
    json_t *cells = json_array();
    for (int i = 0; is_sheet && i < outline->frame_count; i++) {
        struct rect place = cutter_frame_place(opened->reader, i);
        json_array_append_new(cells, json_pack("[i, i]", place.x, place.y));
    }
    return json_pack(
        "{s:i, s:i, s:i, s:o, s:i, s:i, s:i, s:o, s:i, s:i, s:o}", "frames", outline->frame_count, "width",
        outline->width, "height", outline->height, "picture",
        json_sprintf("/frames/%s/%s.png", opened->part->id, opened->stamp), "columns", opened->columns,
        "cell_width", opened->cell_width, "cell_height", opened->cell_height, "file",
        is_sheet ? json_sprintf("/files/%s/%s.png", opened->part->id, opened->stamp) : json_null(),
        "file_width", sheet->width, "file_height", sheet->height, "cells", cells);
}

bool get_source(struct exchange *exchange) {
    struct opened opened;
    bool ok = open_source(exchange, &opened) && reply_json(exchange->reply, describe_source(&opened));
    close_source(&opened);
    return ok;
}

static bool reply_image(struct exchange *exchange, const struct image *image) {
    exchange->reply->type = "image/png";
    exchange->reply->lasting = strchr(exchange->rest, '/');
    png_encode(image, &exchange->reply->body);
    return true;
}

static bool paint_frames(struct exchange *exchange, const struct opened *opened) {
    int count = opened->reader->outline.frame_count, columns = opened->columns;
    int width = opened->cell_width, height = opened->cell_height;
    struct image picture = image_new(columns * width, divide_up(count, columns) * height);
    struct cell *cells = mem_alloc((size_t)count, sizeof *cells);
    for (int i = 0; i < count; i++)
        cells[i] = (struct cell){
            i, image_view(&picture, (struct rect){i % columns * width, i / columns * height, width, height})};
    bool ok =
        cells_paint(cells, count, opened->reader, &(struct sheet_spec){.filter = FILTER_AUTO}, FIT_STRETCH) &&
        reply_image(exchange, &picture);
    free(cells);
    image_free(&picture);
    return ok;
}

bool get_frames(struct exchange *exchange) {
    struct opened opened;
    bool ok = open_source(exchange, &opened) && paint_frames(exchange, &opened);
    close_source(&opened);
    return ok;
}

/* The pixels as packgen reads them, never the file itself, which might be anything. */
bool get_file(struct exchange *exchange) {
    struct opened opened;
    bool ok = open_source(exchange, &opened) &&
              (opened.spec.kind == SOURCE_SHEET || refuse_picture(exchange)) &&
              reply_image(exchange, &opened.source.sheet.picture);
    close_source(&opened);
    return ok;
}

bool get_sheet(struct exchange *exchange) {
    struct bytes png = view_picture(exchange->session.view, exchange->request->path);
    exchange->reply->lasting = true;
    return png.data ? reply_bytes(exchange->reply, "image/png", png) : refuse_picture(exchange);
}

bool get_yaml(struct exchange *exchange) {
    const struct part *part = exchange_part(exchange, exchange->rest);
    if (part && !part->spec)
        return exchange_refuse(exchange, "has_errors",
                               "there is no entry to copy until its errors are fixed");
    return part && reply_json(exchange->reply,
                              entry_text(&exchange->session.view->build.manifest, part->member, part->spec));
}

static json_t *decoded(struct bytes file) {
    struct buffer text = {0};
    struct diag shown_already = {0};
    encoding_decode(file, &text, NULL, &shown_already);
    diag_free(&shown_already);
    json_t *value = json_text(buffer_string(&text));
    buffer_free(&text);
    return value;
}

bool get_manifest(struct exchange *exchange) {
    const struct project *project = &exchange->studio->session.project;
    struct buffer saved = {0};
    bool is_saved = !file_read(exchange->host, project->path, MAX_MANIFEST_BYTES, &saved);
    reply_json(exchange->reply, json_pack("{s:o, s:o}", "text", decoded(project_version(project)->text),
                                          "saved", is_saved ? decoded(buffer_bytes(&saved)) : json_null()));
    buffer_free(&saved);
    return true;
}
