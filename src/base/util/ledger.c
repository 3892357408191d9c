#include "base/util/ledger.h"

#include "base/util/limits.h"
#include "base/util/path.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define PATH_AT 17
#define ENDING ".files"

static char *line_for(const char *path, struct bytes contents) {
    return mem_format("%016" PRIx64 " %s", XXH3_64bits(contents.data, contents.size), path);
}

/* Frees the line. */
static void add_line(struct ledger *ledger, char *line) {
    if (strlen(line) > PATH_AT && path_is_contained(line + PATH_AT) && strmap_add(&ledger->lines, line)) {
        if (strmap_add(&ledger->listed, line + PATH_AT))
            strings_add(&ledger->paths, mem_string(line + PATH_AT));
        buffer_format(&ledger->text, "%s\n", line);
    }
    free(line);
}

void ledger_parse(struct ledger *ledger, struct bytes text) {
    for (const uint8_t *end; text.size && (end = memchr(text.data, '\n', text.size));) {
        size_t length = (size_t)(end - text.data);
        add_line(ledger, mem_copy(text.data, length));
        text = (struct bytes){end + 1, text.size - length - 1};
    }
}

char *ledger_path(const char *folder, const char *name) {
    char *inner = mem_format(LEDGER_FOLDER "/%s" ENDING, name), *path = path_join(folder, inner);
    free(inner);
    return path;
}

char *ledger_rescue_path(const char *path, struct bytes contents) {
    return mem_format(RESCUE_FOLDER "/%08" PRIx32 "-%s", XXH32(contents.data, contents.size, 0),
                      path_name(path));
}

void ledger_read(struct host *host, struct ledger *ledger, const char *path) {
    struct buffer text = {0};
    if (file_read(host, path, MAX_IMAGE_BYTES, &text) == 0)
        ledger_parse(ledger, buffer_bytes(&text));
    buffer_free(&text);
}

void ledger_read_all(struct host *host, struct ledger *ledger, const char *folder,
                     const struct strmap *except) {
    char *state = path_join(folder, LEDGER_FOLDER);
    struct strings names = {0};
    folder_list(host, state, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(state, names.items[i]);
        if (text_ends_with(path, ENDING) && !(except && strmap_get(except, path, NULL)))
            ledger_read(host, ledger, path);
        free(path);
    }
    strings_free(&names);
    free(state);
}

void ledger_note_outputs(struct host *host, const char *folder, struct strmap *outputs) {
    struct ledger ledger = {0};
    ledger_read_all(host, &ledger, folder, NULL);
    for (size_t i = 0; i < ledger.paths.count; i++) {
        char *path = path_join(folder, ledger.paths.items[i]);
        strmap_add(outputs, path);
        free(path);
    }
    ledger_free(&ledger);
}

void ledger_add(struct ledger *ledger, const char *path, struct bytes contents) {
    add_line(ledger, line_for(path, contents));
}

bool ledger_has(const struct ledger *ledger, const char *path, struct bytes contents) {
    char *line = line_for(path, contents);
    bool has = strmap_get(&ledger->lines, line, NULL);
    free(line);
    return has;
}

void ledger_free(struct ledger *ledger) {
    buffer_free(&ledger->text);
    strmap_free(&ledger->lines);
    strmap_free(&ledger->listed);
    strings_free(&ledger->paths);
}
