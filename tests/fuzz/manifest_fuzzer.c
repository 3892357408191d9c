/* Manifests, read as if they lay in the folder $FUZZ_PROJECT, then appended to and written out as configs. */
#include "base/util/path.h"
#include "fuzz/fuzz.h"
#include "fuzz/sample.h"
#include "pack/manifest/locate.h"
#include "pack/manifest/manifest.h"
#include "project/edit/edit.h"
#include "support/disk.h"

#include <string.h>

#define MOST_WRITTEN 8

/* The linker's --wrap sends every call of `locate` through the guard, so that no search leaves the folder.
 * Filtering the text would not do, as YAML has many ways to spell a path. */
__typeof__(locate) real_locate __asm__("__real_locate"), guarded_locate __asm__("__wrap_locate");

bool guarded_locate(struct locator *locator, struct locate_request *request, struct strings *found,
                    struct diag *diag) {
    if (request->typed[0] == '/' || request->typed[0] == '\\' || strstr(request->typed, "..") ||
        strchr(request->typed, '{'))
        return diag_error_at(diag, request->place, "the fuzzer keeps to its folder");
    return real_locate(locator, request, found, diag);
}

/* An entry is either refused, or the manifest has one more afterwards. */
static void check_append(const struct manifest *manifest, struct bytes contents) {
    struct document document;
    struct diag diag = {0};
    struct buffer longer = {0};
    struct field *list = edit_open(&document, contents, manifest->path, &diag)
                             ? edit_section(&document, KEY_ANIMATIONS)
                             : NULL;
    if (list)
        field_append(&document, list, field_text(&document, "a.gif"));
    if (list && document_write(&document, &longer, &diag)) {
        struct manifest again;
        manifest_parse(DISK, &again, manifest->path, buffer_bytes(&longer), &diag);
        CHECK(again.list && again.list->count == (manifest->list ? manifest->list->count : 0) + 1);
        manifest_free(&again);
    }
    buffer_free(&longer);
    document_free(&document);
    diag_free(&diag);
}

static void check_configs(const struct manifest *manifest) {
    struct emoji emoji[MOST_WRITTEN];
    struct pack pack = {.spec = &manifest->pack, .emoji = emoji};
    for (; pack.count < manifest->count && pack.count < MOST_WRITTEN; pack.count++)
        emoji[pack.count] =
            (struct emoji){&manifest->animations[pack.count], &sample_sheet, &sample_characters, NULL};
    if (pack.count)
        sample_check_outputs(&pack);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *folder = getenv("FUZZ_PROJECT");
    CHECK(folder && *folder);
    char *path = path_join(folder, "manifest.yml");
    struct bytes contents = {data, size};
    struct manifest manifest;
    struct diag diag = {0};
    bool ok = manifest_parse(DISK, &manifest, path, contents, &diag);
    CHECK(ok == !diag.errors);
    if (ok) {
        check_append(&manifest, contents);
        check_configs(&manifest);
    }
    manifest_free(&manifest);
    diag_free(&diag);
    free(path);
    return 0;
}
