/* Lock files of any format, with or without a merge conflict. Whatever one holds, no character draws two
 * things, and a second build changes nothing. */
#include "base/util/memory_host.h"
#include "fuzz/fuzz.h"
#include "fuzz/sample.h"

#include <string.h>

#define COUNT 3
#define SETTINGS_SIZE (1 + 5 * COUNT)

struct project {
    struct animation_spec animations[COUNT];
    struct lock_request requests[COUNT];
    uint32_t avoided;
};

static void choose_project(struct project *project, struct bytes settings) {
    static const char *const ids[] = {"a", "b", "c", "gone"};
    project->avoided = (uint32_t)fuzz_choose(&settings, 0xE800, 0xE80F);
    for (int i = 0; i < COUNT; i++) {
        struct animation_spec *spec = &project->animations[i];
        struct lock_request *request = &project->requests[i];
        *spec = sample_animation(ids[i]);
        *request = (struct lock_request){spec, fuzz_choose(&settings, 1, MAX_PAGES), .advance = 12,
                                         .earlier_advance = 12};
        int pinned = fuzz_choose(&settings, 0, 16);
        request->longest_shift = fuzz_choose(&settings, 1, 64);
        int was = fuzz_choose(&settings, 0, COUNT);
        spec->character = pinned ? 0xE7FFu + (uint32_t)pinned : 0;
        spec->was_ids = &ids[(i + was) % (COUNT + 1)];
        spec->was_count = was != 0;
        spec->font = fuzz_choose(&settings, 0, 1) ? "other:font" : spec->font;
    }
}

static bool assign(struct lock *lock, struct bytes text, const struct project *project,
                   struct characters *assigned) {
    struct diag diag = {0};
    struct host *host = memory_host_new(NULL);
    file_write(host, "manifest.lock", text, WRITE_QUICK);
    bool ok = lock_load(host, lock, "manifest.lock", &diag);
    memory_host_free(host);
    if (ok) {
        lock_avoid(lock, project->avoided);
        ok = lock_assign(lock, project->requests, COUNT, NULL, assigned, &diag);
        lock_update(lock);
    }
    CHECK(ok == !diag.errors);
    diag_free(&diag);
    return ok;
}

/* A character may come again only with the meaning that it had. */
static void note(struct strmap *meanings, const char *font, uint32_t character, size_t meaning) {
    CHECK(character && character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF));
    char *key = mem_format("%s %X", font, character);
    size_t earlier;
    CHECK(!strmap_get(meanings, key, &earlier) || earlier == meaning);
    strmap_put(meanings, key, meaning);
    free(key);
}

static void check_distinct(const struct project *project, const struct characters *assigned) {
    struct strmap meanings = {0};
    size_t next = 1000; /* above every shift's length */
    for (int i = 0; i < COUNT; i++) {
        const struct lock_request *request = &project->requests[i];
        const char *font = request->spec->font;
        bool has_its_char = !request->spec->character || assigned[i].pages[0] == request->spec->character;
        for (int at = 0; at < request->count; at++) {
            note(&meanings, font, assigned[i].pages[at], next++);
            if (at)
                note(&meanings, font, assigned[i].spaces[at], (size_t)-assigned[i].shifts[at]);
        }
        for (const struct old_character *old = assigned[i].old;
             assigned[i].old_count && old < assigned[i].old + assigned[i].old_count; old++) {
            note(&meanings, old->font, old->character, next++);
            has_its_char =
                has_its_char || (old->character == request->spec->character && old->page != OLD_BLANK);
        }
        CHECK(has_its_char);
    }
    strmap_free(&meanings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes text = {data, size};
    struct project project;
    choose_project(&project, fuzz_take_settings(&text, SETTINGS_SIZE));
    struct characters first[COUNT] = {0}, second[COUNT] = {0};
    struct lock lock, again;
    if (assign(&lock, text, &project, first)) {
        check_distinct(&project, first);
        struct arena arena = {0};
        CHECK(assign(&again, lock_text(&lock, &arena), &project, second) && !lock_must_change(&again));
        for (int i = 0; i < COUNT; i++)
            CHECK(memcmp(first[i].pages, second[i].pages, sizeof first[i].pages) == 0 &&
                  memcmp(first[i].spaces, second[i].spaces, sizeof first[i].spaces) == 0);
        lock_free(&again);
        arena_free(&arena);
    }
    lock_free(&lock);
    return 0;
}
