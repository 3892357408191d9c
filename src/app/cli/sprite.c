#include "app/cli/commands.h"
#include "app/cli/pace.h"
#include "app/cli/terminal.h"
#include "base/util/host.h"
#include "picture/codec/image_file.h"
#include "picture/sheet/sheet.h"

#define GLYPH_HEIGHT 48

static bool convert(struct host *host, const char *path, const struct sheet_spec *spec, struct sheet *sheet,
                    struct diag *diag) {
    struct diag own = {0};
    struct buffer file = {0};
    struct reader *reader = image_file_open(host, path, &file, &own);
    bool ok = reader && sheet_make(sheet, reader, spec, &(struct edit_spec){0});
    reader_close(reader);
    buffer_free(&file);
    diag_relay(diag, &own, &(struct place){.file = path}, NULL);
    diag_free(&own);
    return ok;
}

static int write_sprite(struct host *host, const char *in, const char *out, const struct sheet_spec *spec) {
    struct diag diag = {0};
    struct sheet sheet = {0};
    if (file_same(host, in, out)) {
        diag_error_in(&diag, out, "this would replace the source; choose another name for the sheet");
    } else if (convert(host, in, spec, &sheet, &diag)) {
        int error = file_write_with_folders(host, out, buffer_bytes(&sheet.glyphs[0].png), WRITE_ATOMIC);
        if (error)
            diag_error_in(&diag, out, "cannot write the sheet: %s", file_problem(error));
    }
    int status = terminal_report(&diag, stdout);
    const struct sheet_facts *facts = &sheet.facts;
    if (status == EXIT_DONE)
        terminal_line("Wrote %s: %d of %d frames in %d cells of %dx%d, speed %d, tier %d, loop %.2f s", out,
                      facts->source_frames - facts->dropped_frames, facts->source_frames, facts->frames,
                      facts->frame_width, facts->frame_height, facts->speed, facts->tier,
                      (double)facts->loop_us / 1e6);
    sheet_free(&sheet);
    return status;
}

int command_sprite(struct arguments *arguments) {
    const char *speed = NULL, *tier = NULL, *size = NULL;
    bool verify = false;
    const struct option options[] = {{"speed", .value = &speed},
                                     {"tier", .value = &tier},
                                     {"size", .value = &size},
                                     {"verify", .flag = &verify},
                                     {0}};
    struct sheet_spec spec = {.mode = MODE_GRID, .height = GLYPH_HEIGHT};
    if (!arguments_parse(arguments, options, 0, 2) || !pace_parse(arguments, speed, tier, &spec) ||
        !arguments_number(arguments, "--size", size, 1, LARGEST_GRID_CELL, &spec.size))
        return EXIT_USAGE;
    const char *const *paths = arguments->operands;
    if (verify && arguments->operand_count == 1)
        return verify_path(arguments->host, paths[0]);
    /* The output must end in .png, or `sprite *.gif` would write over the second GIF. */
    if (!verify && arguments->operand_count == 2 && text_ends_with(paths[1], ".png"))
        return write_sprite(arguments->host, paths[0], paths[1], &spec);
    arguments_refuse(arguments,
                     verify ? "--verify needs one sheet" : "`sprite` needs a source, then the .png to write");
    return EXIT_USAGE;
}
