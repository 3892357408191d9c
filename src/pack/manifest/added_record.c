#include "pack/manifest/added_record.h"

#include "base/util/limits.h"
#include "base/util/path.h"
#include "picture/codec/formats.h"

#include <string.h>

/* The studio reads the manifest after every edit, so a larger file is not compared with the record. */
#define LARGEST_COMPARED (16 * MIB)

void added_record_read(struct host *host, const char *folder, struct ledger *record) {
    char *path = path_join(folder, ADDED_RECORD);
    ledger_read(host, record, path);
    free(path);
}

void added_record_carry_over(struct ledger *fresh, const struct ledger *old) {
    for (const char *line = buffer_string(&old->text), *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *start = line + strcspn(line, " \n");
        char *path = start < end ? mem_copy(start + 1, (size_t)(end - start - 1)) : NULL;
        if (path && !strmap_get(&fresh->listed, path, NULL))
            ledger_parse(fresh, (struct bytes){(const uint8_t *)line, (size_t)(end + 1 - line)});
        free(path);
    }
}

char *added_record_pattern(void) {
    struct buffer out = {0};
    buffer_add_string(&out, "**/*.{zip,wastickers");
    for (const struct format *format = formats; format < formats + format_count; format++)
        for (const char *const *ending = format->endings; format_is_video(format) && *ending; ending++)
            buffer_format(&out, ",%s", *ending + 1);
    buffer_add_char(&out, '}');
    return buffer_take(&out);
}

/* A copy of a project may lack the record, so what `add` would have made counts too. */
static bool has_pictures(struct host *host, const char *path) {
    bool is_video = format_is_video(format_of_name(path));
    char *made = path_with_ending(path, is_video ? ".apng" : "");
    bool exists = file_kind(host, made) == (is_video ? FILE_REGULAR : FILE_FOLDER);
    free(made);
    return exists;
}

void added_record_check(struct host *host, const char *root, const struct strings *labels,
                        const struct place *place, struct diag *diag) {
    struct arena arena = {0};
    struct ledger record = {0};
    struct buffer contents = {0};
    const char *read_in = "";
    for (size_t i = 0; i < labels->count; i++) {
        const char *path = arena_keep(&arena, path_join(root, labels->items[i])), *name = path_name(path);
        const char *folder = arena_keep(&arena, path_folder(path));
        if (!text_equal(folder, read_in)) {
            ledger_free(&record);
            record = (struct ledger){0};
            added_record_read(host, read_in = folder, &record);
        }
        bool is_recorded = strmap_get(&record.listed, name, NULL);
        if (!is_recorded && !has_pictures(host, path))
            diag_warning_at(
                diag, place,
                "%s is not in the pack, as a build reads no zip or video; add it with `packgen add` or "
                "drop it on the studio, or put it under `exclude`",
                labels->items[i]);
        else if (is_recorded && !file_read(host, path, LARGEST_COMPARED, &contents) &&
                 !ledger_has(&record, name, buffer_bytes(&contents)))
            diag_warning_at(
                diag, place,
                "%s has changed since it was added, so the pack has its old pictures; add it again "
                "with `packgen add`",
                labels->items[i]);
    }
    buffer_free(&contents);
    ledger_free(&record);
    arena_free(&arena);
}
