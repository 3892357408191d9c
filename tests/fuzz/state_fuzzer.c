/* What a build keeps in its output folder. Each input is read both as a cache entry and as a ledger. */
#include "base/util/ledger.h"
#include "fuzz/fuzz.h"
#include "fuzz/sample.h"
#include "pack/pipeline/cache_entry.h"

#include <string.h>
#include <xxhash.h>

#define CHECKSUM_SIZE 8
#define KEY "key"

static void check_pack_of(const struct sheet *sheet, enum mode mode) {
    struct animation_spec spec = sample_animation("a");
    spec.sheet.mode = mode;
    spec.sheet.g = mode == MODE_GRID ? 20 : 0;
    struct characters characters = {0};
    for (uint32_t page = 0; page < MAX_PAGES; page++) {
        characters.pages[page] = 0xE800 + page;
        characters.spaces[page] = page ? 0xE900 + page : 0;
    }
    struct emoji emoji = {&spec, sheet, &characters, &sample_sheet};
    sample_check_outputs(&(struct pack){.spec = &sample_pack_spec, .emoji = &emoji, .count = 1});
}

static void check_cache_entry(struct bytes input) {
    struct buffer entry = {0}, copy = {0};
    buffer_add(&entry, input.data, input.size);
    /* A wrong checksum would shield all the rest. */
    if (entry.size >= CHECKSUM_SIZE) {
        XXH64_hash_t checksum = XXH3_64bits(entry.data + CHECKSUM_SIZE, entry.size - CHECKSUM_SIZE);
        memcpy(entry.data, &checksum, CHECKSUM_SIZE);
    }
    struct bytes sealed = entry.size ? fuzz_isolate(buffer_bytes(&entry)) : (struct bytes){0};
    struct sheet sheet;
    struct diag warnings = {0};
    if (cache_entry_decode(sealed, KEY, &sheet, &warnings)) {
        cache_entry_encode(KEY, &sheet, &(struct diag){0}, &copy);
        CHECK(copy.size <= entry.size &&
              memcmp(copy.data + CHECKSUM_SIZE, entry.data + CHECKSUM_SIZE, copy.size - CHECKSUM_SIZE) == 0);
        check_pack_of(&sheet, sheet.sprite.size   ? MODE_SPRITE
                              : input.data[0] % 2 ? MODE_GRID
                                                  : MODE_TIMELINE);
    } else {
        CHECK(!warnings.count && !sheet_bytes(&sheet));
    }
    sheet_free(&sheet);
    diag_free(&warnings);
    free((void *)sealed.data);
    buffer_free(&copy);
    buffer_free(&entry);
}

/* A build deletes the files that a ledger lists. */
static void check_ledger(struct bytes input) {
    struct ledger ledger = {0}, again = {0};
    ledger_parse(&ledger, input);
    for (size_t i = 0; i < ledger.paths.count; i++) {
        char *path = mem_format("/%s/", ledger.paths.items[i]);
        CHECK(!strstr(path, "/../") && !strstr(path, "//") && !strchr(path, '\\'));
        free(path);
    }
    ledger_add(&ledger, "emoji.zip", input);
    ledger_parse(&again, buffer_bytes(&ledger.text));
    CHECK(again.paths.count == ledger.paths.count && ledger_has(&again, "emoji.zip", input));
    ledger_free(&again);
    ledger_free(&ledger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_cache_entry((struct bytes){data, size});
    check_ledger((struct bytes){data, size});
    return 0;
}
