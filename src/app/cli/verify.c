#include "game/verify/verify.h"
#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "base/util/host.h"
#include "base/util/message.h"
#include "base/util/numbers.h"
#include "game/releases/pack_read.h"
#include "pack/manifest/keys.h"
#include "picture/codec/image_file.h"
#include "picture/codec/png_chunk.h"
#include "picture/codec/reader.h"
#include "picture/codec/stb.h"
#include "picture/sheet/glyph_shape.h"
#include "picture/sheet/inspect.h"

static void print_sheet(const char *path, const struct inspection *sheet) {
    terminal_line("%s: a %s sheet", path, mode_name(sheet->mode));
    if (sheet->mode == MODE_LEGACY)
        terminal_line("  g           %d", sheet->g);
    if (sheet->mode == MODE_GRID) {
        terminal_line("  speed       %d", sheet->speed);
        terminal_line("  tier        %d", sheet->tier);
    }
    if (sheet->mode == MODE_TIMELINE) {
        terminal_line("  format      %d", sheet->format);
        terminal_line("  page        %d of %d", sheet->page + 1, sheet->page_count);
        terminal_line("  steps       %d", sheet->steps);
    }
    terminal_line("  frame size  %dx%d", sheet->frame_width, sheet->frame_height);
    if (sheet->columns) {
        terminal_line("  grid        %dx%d, %d {frame|frames}", sheet->columns, sheet->rows, sheet->frames);
    } else {
        terminal_line("  frames      %d", sheet->frames);
        terminal_line("  font height %d", sheet->provider_height);
    }
    terminal_line(sheet->mode == MODE_TIMELINE ? "  frame rate  %.2f fps on average"
                                               : "  frame rate  %.2f fps",
                  sheet->steps / sheet->loop_seconds);
    terminal_line("  loop        %.2f s", sheet->loop_seconds);
    terminal_line(sheet->is_signed ? "  plays in    any text colour"
                                   : "  plays in    a marker colour only, as it is a classic sheet");
}

static json_t *sheet_json(const struct inspection *sheet) {
    json_t *json =
        json_pack("{s:b, s:s, s:i, s:i, s:i, s:i, s:i, s:i, s:f, s:i, s:i, s:b}", "ok", true, "mode",
                  mode_name(sheet->mode), "frame_width", sheet->frame_width, "frame_height",
                  sheet->frame_height, "columns", sheet->columns, "rows", sheet->rows, "frames",
                  sheet->frames, "steps", sheet->steps, "loop_seconds", sheet->loop_seconds, "page",
                  sheet->page + 1, "pages", sheet->page_count, "any_color", sheet->is_signed);
    if (sheet->mode == MODE_LEGACY)
        json_object_set_new(json, "g", json_integer(sheet->g));
    if (sheet->mode == MODE_TIMELINE)
        json_object_set_new(json, "format", json_integer(sheet->format));
    if (sheet->provider_height)
        json_object_set_new(json, "provider_height", json_integer(sheet->provider_height));
    if (sheet->mode == MODE_GRID)
        json_object_update_new(json, json_pack("{s:i, s:i}", "speed", sheet->speed, "tier", sheet->tier));
    return json;
}

/* With `json`, these two set it in place of printing. */
static void verify_sheet(const char *path, struct bytes file, json_t **json, struct diag *diag) {
    struct image picture;
    if (!reader_first_frame(file, &picture, diag))
        return;
    /* A reader clears the colour of unseen texels, which the client keeps. */
    if (bytes_have(file, 0, PNG_SIGNATURE) && max_int(picture.width, picture.height) <= LARGEST_GLYPH) {
        image_free(&picture);
        if (!stb_decode(file, &picture, diag))
            return;
    }
    struct inspection sheet = inspect_sheet(&picture);
    if (!bytes_have(file, 0, PNG_SIGNATURE))
        diag_error(diag, "this is not a valid sheet, as it is not a PNG; convert it with `packgen sprite`");
    else if (sheet.damage)
        diag_error(diag, "this is not a valid sheet, as %s; build it again, and keep optimisers away from it",
                   sheet.damage);
    else if (!sheet.is_sheet)
        diag_error(diag,
                   "this %dx%d picture is not a valid sheet, as it has no data pixels; import a strip or a "
                   "classic legacy "
                   "sheet with `sheet` in a manifest",
                   picture.width, picture.height);
    else if (json)
        *json = sheet_json(&sheet);
    else
        print_sheet(path, &sheet);
    image_free(&picture);
}

static void print_verdicts(const struct verification *result, struct arena *arena) {
    terminal_line("Release          Sheets         Text shader");
    for (const struct verdict *row = result->verdicts; row < result->verdicts + release_count; row++) {
        if (!row->release)
            continue;
        size_t count = row->sheets + row->sprites;
        const char *sheets = row->counts[EFFECT_STOPS]   ? MESSAGE("will not play")
                             : count                     ? message_format(arena, "%zu will play", count)
                             : row->counts[EFFECT_DROPS] ? MESSAGE("has faults")
                                                         : MESSAGE("none");
        printf("%-16s %s ", row->release->name, terminal_column(arena, sheets, 14));
        terminal_print(stdout, row->shader);
    }
    if (result->releases != releases_all())
        terminal_line("Other releases were not judged; `--releases all` judges them too.");
}

static void print_findings(const char *path, const struct verification *result) {
    static const char *const headings[EFFECT_COUNT] = {MESSAGE("What stops emoji from playing:"),
                                                       MESSAGE("What the client drops:"), MESSAGE("Notes:")};
    for (enum effect effect = 0; effect < EFFECT_COUNT; effect++) {
        if (!result->counts[effect])
            continue;
        struct diag own = {0}, diag = {0};
        verification_tell(result, effect, effect == EFFECT_NOTE ? SEVERITY_WARNING : SEVERITY_ERROR, &own);
        diag_relay(&diag, &own, &(struct place){.file = path}, NULL);
        fflush(stdout);
        fputc('\n', stderr);
        terminal_print(stderr, headings[effect]);
        terminal_report(&diag, stdout);
        diag_free(&own);
    }
    size_t faults = result->counts[EFFECT_STOPS] + result->counts[EFFECT_DROPS],
           notes = result->counts[EFFECT_NOTE];
    if (notes)
        terminal_line("%zu {fault|faults}, %zu {note|notes}", faults, notes);
    else
        terminal_line("%zu {fault|faults}", faults);
}

/* Returns whether the pack has faults. */
static bool verify_whole_pack(struct host *host, const char *path, release_set wanted, json_t **json,
                              struct diag *diag) {
    struct fileset files = {0};
    struct zip_oddities oddities;
    struct verification result = {0};
    if (pack_read_quietly(host, path, &files, &oddities, diag)) {
        verify_pack(&result, &files, &oddities, wanted);
        if (json) {
            *json = verification_json(&result);
        } else {
            print_verdicts(&result, &files.arena);
            print_findings(path, &result);
        }
    }
    bool has_faults = result.counts[EFFECT_STOPS] || result.counts[EFFECT_DROPS];
    verification_free(&result);
    fileset_free(&files);
    return has_faults;
}

static void print_json(json_t *json, const struct diag *diag) {
    if (!json)
        json = json_pack("{s:b, s:o}", "ok", false, "error",
                         json_text(diag->count ? diag->items[diag->count - 1].message : NULL));
    terminal_json(json);
    json_decref(json);
}

static int verify_file(struct host *host, const char *path, release_set wanted, bool as_json) {
    struct diag own = {0}, diag = {0};
    struct buffer file = {0};
    json_t *json = NULL;
    bool is_pack = file_kind(host, path) == FILE_FOLDER || text_ends_with(path, ".zip"), has_faults = false;
    if (is_pack || image_file_read(host, path, &file, &own)) {
        if (is_pack || bytes_have(buffer_bytes(&file), 0, "PK"))
            has_faults = verify_whole_pack(host, path, wanted, as_json ? &json : NULL, &own);
        else
            verify_sheet(path, buffer_bytes(&file), as_json ? &json : NULL, &own);
    }
    buffer_free(&file);
    if (as_json)
        print_json(json, &own);
    diag_relay(&diag, &own, &(struct place){.file = path}, NULL);
    diag_free(&own);
    int status = terminal_report(&diag, as_json ? stderr : stdout);
    return has_faults ? EXIT_FAULT : status;
}

int verify_path(struct host *host, const char *path) {
    return verify_file(host, path, 0, false);
}

int command_verify(struct arguments *arguments) {
    bool as_json = false;
    const char *typed = NULL;
    const struct option options[] = {{"json", .flag = &as_json}, {"releases", .value = &typed}, {0}};
    if (!arguments_parse(arguments, options, 1, 1))
        return EXIT_USAGE;
    release_set wanted = !typed ? 0 : key_spells(typed, "all") ? releases_all() : releases_parse(typed);
    if (typed && !wanted) {
        struct diag diag = {0};
        diag_error(&diag,
                   "--releases cannot be \"%.60s\"; give all, one release, or a range like 1.21.4-26.2",
                   typed);
        terminal_report(&diag, stdout);
        return EXIT_USAGE;
    }
    return verify_file(arguments->host, arguments->operands[0], wanted, as_json);
}
