/* Lock files. Whatever one holds, characters never clash, and a second build changes nothing. */
#include "fuzz/fuzz.h"
#include "fuzz/sample.h"

#include <string.h>

#define COUNT 3

struct request {
    struct animation_spec animations[COUNT];
    int page_counts[COUNT];
    uint32_t avoided;
};

static struct request choose_request(struct bytes settings) {
    static const char *const ids[COUNT] = {"a", "b", "c"};
    struct request request = {.avoided = (uint32_t)fuzz_choose(&settings, 0xE800, 0xE80F)};
    for (int i = 0; i < COUNT; i++) {
        request.animations[i] = sample_animation(ids[i]);
        request.page_counts[i] = fuzz_choose(&settings, 1, MAX_PAGES);
        int pinned = fuzz_choose(&settings, 0, 16);
        request.animations[i].character = pinned ? 0xE7FFu + (uint32_t)pinned : 0;
    }
    return request;
}

static bool assign(struct lock *lock, struct bytes text, const struct request *request,
                   struct characters *assigned) {
    struct diag diag = {0};
    bool ok = lock_parse(lock, "manifest.lock", text, &diag);
    if (ok) {
        lock_avoid(lock, request->avoided);
        ok = lock_assign(lock, request->animations, request->page_counts, COUNT, assigned, &diag);
    }
    CHECK(ok == !diag.errors);
    diag_free(&diag);
    return ok;
}

static void check_distinct(const struct request *request, const struct characters *assigned) {
    uint32_t all[COUNT * (MAX_PAGES + 1)];
    size_t count = 0;
    for (int i = 0; i < COUNT; i++) {
        CHECK(!request->animations[i].character || assigned[i].pages[0] == request->animations[i].character);
        for (int page = 0; page < request->page_counts[i]; page++)
            all[count++] = assigned[i].pages[page];
        if (request->page_counts[i] > 1)
            all[count++] = assigned[i].space;
    }
    for (size_t i = 0; i < count; i++) {
        CHECK(all[i] && all[i] <= 0x10FFFF && (all[i] < 0xD800 || all[i] > 0xDFFF));
        for (size_t k = 0; k < i; k++)
            CHECK(all[i] != all[k]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes text = {data, size};
    struct request request = choose_request(fuzz_take_settings(&text, 1 + 2 * COUNT));
    struct characters first[COUNT] = {0}, second[COUNT] = {0};
    struct lock lock, again;
    if (assign(&lock, text, &request, first)) {
        check_distinct(&request, first);
        struct arena arena = {0};
        CHECK(assign(&again, json_print(&arena, lock.document), &request, second));
        CHECK(!lock_changed(&again) && memcmp(first, second, sizeof first) == 0);
        lock_free(&again);
        arena_free(&arena);
    }
    lock_free(&lock);
    return 0;
}
