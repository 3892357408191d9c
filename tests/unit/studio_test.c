/* The studio on a host in memory, as a browser runs it. */
#include "app/os/os.h"
#include "base/util/embedded.h"
#include "base/util/json.h"
#include "base/util/memory_host.h"
#include "studio/requests/studio.h"
#include "support/testing.h"

#include <stdatomic.h>
#include <string.h>

#define MANIFEST "# mine\nanimations:\n  - gif: \"*.gif\"\n"

/* Allocations until one fails; 0 for none. The C library's functions take no context. */
static atomic_long countdown;

#ifndef __SANITIZE_ADDRESS__
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's own names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool fails(void) {
    return countdown > 0 && --countdown == 0;
}

void *malloc(size_t size) {
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return fails() ? NULL : __libc_realloc(block, size);
}
#endif

static void *allocate_json(size_t size) {
    return mem_check(malloc(size));
}

struct bench {
    struct host *host;
    struct studio *studio;
    struct arena arena;
    const char *revision;
};

static void put(struct bench *bench, const char *path, struct bytes contents) {
    assert_int_equal(folder_make_for(bench->host, path), 0);
    assert_int_equal(file_write(bench->host, path, contents, WRITE_QUICK), 0);
}

/* The reply's text, in the arena. */
static const char *ask(struct bench *bench, const char *method, const char *path, struct bytes body,
                       long fault) {
    struct reply reply = {0};
    countdown = fault;
    studio_answer(bench->studio, &(struct request){method, path, body}, &reply);
    bool was_reached = countdown == 0;
    countdown = 0;
    json_t *value = json_loads(buffer_string(&reply.body), 0, NULL);
    if (json_get_string(value, "revision"))
        bench->revision = arena_format(&bench->arena, "%s", json_get_string(value, "revision"));
    json_decref(value);
    const char *text = arena_keep(&bench->arena, buffer_take(&reply.body));
    REQUIRE(fault || reply.status == 200, "%s", text);
    return fault && !was_reached ? NULL : text;
}

static const char *get(struct bench *bench, const char *path) {
    return ask(bench, "GET", path, bytes_of_string(""), 0);
}

/* `members` follow the revision in the body. NULL if the request ended before the fault. */
static const char *post(struct bench *bench, const char *path, const char *members, long fault) {
    const char *body = arena_format(&bench->arena, "{\"revision\":\"%s\"%s}", bench->revision, members);
    return ask(bench, "POST", path, bytes_of_string(body), fault);
}

static void restart(struct bench *bench, const char *run) {
    struct diag diag = {0};
    studio_close(bench->studio);
    bench->studio = studio_open(
        &(struct studio_options){bench->host, "/project", "/state", "/project", run, .one_project = true},
        &diag);
    assert_non_null(bench->studio);
    get(bench, "/api/state");
}

static struct bench open_bench(void) {
    struct bench bench = {.host = memory_host_new(NULL)};
    bench.host->attempt = os_host().attempt;
    put(&bench, "/project/manifest.yml", bytes_of_string(MANIFEST));
    put(&bench, "/project/a.gif", embedded_find("assets/demo/fire16.gif"));
    restart(&bench, "one");
    return bench;
}

static void close_bench(struct bench *bench) {
    studio_close(bench->studio);
    memory_host_free(bench->host);
    arena_free(&bench->arena);
}

static void no_project_takes_the_place_of_the_only_one(void **state) {
    (void)state;
    struct bench bench = open_bench();
    const char *before = get(&bench, "/api/state");
    ask(&bench, "POST", "/api/upload/manifest.yml", bytes_of_string("- '*.gif'\n"), 0);
    const char *body =
        arena_format(&bench.arena,
                     "{\"revision\":\"%s\",\"files\":[\"manifest.yml\"],\"as\":\"project\",\"folder\":\"/\"}",
                     bench.revision);
    static const char *const paths[] = {"/api/add", "/api/new", "/api/demo", "/api/open"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct reply reply = {0};
        studio_answer(bench.studio, &(struct request){"POST", paths[i], bytes_of_string(body)}, &reply);
        assert_non_null(strstr(buffer_string(&reply.body), "\"code\":\"another_project\""));
        buffer_free(&reply.body);
    }
    assert_string_equal(get(&bench, "/api/state"), before);
    close_bench(&bench);
}

/* Fails every few of a request's allocations in turn. It must then have happened whole or not at all. */
static void fail_throughout(const char *path, const char *members, long stride) {
    struct bench bench = open_bench();
    post(&bench, "/api/edit", ",\"ids\":[\"pack\"],\"changes\":{\"description\":\"unsaved\"}", 0);
    const char *before = get(&bench, "/api/manifest"), *reply;
    int refusals = 0;
    for (long fault = 1; (reply = post(&bench, path, members, fault)); fault += stride) {
        bool is_refused = strstr(reply, "\"code\":\"");
        refusals += strstr(reply, "\"code\":\"memory\"") != NULL;
        if (!is_refused && !text_equal(get(&bench, "/api/manifest"), before))
            post(&bench, "/api/undo", "", 0);
        if (refusals % 16 == 0)
            restart(&bench, "again");
        assert_string_equal(get(&bench, "/api/manifest"), before);
    }
    assert_true(refusals > 100);
    restart(&bench, "last");
    post(&bench, "/api/build", "", 0);
    assert_int_equal(file_kind(bench.host, "/project/dist/emoji.zip"), FILE_REGULAR);
    close_bench(&bench);
}

static void memory_may_run_out_at_any_moment(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    fail_throughout("/api/edit", ",\"ids\":[\"defaults\"],\"changes\":{\"height\":\"20\"}", 1);
    fail_throughout("/api/check", "", 7);
}

int main(void) {
    json_set_alloc_funcs(allocate_json, free);
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_project_takes_the_place_of_the_only_one),
                                       cmocka_unit_test(memory_may_run_out_at_any_moment)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
