#include "base/util/memory_host.h"

#include "base/util/path.h"
#include "base/util/strmap.h"

#include <errno.h>
#include <string.h>

/* No disk has this number, so that a file here is never taken for one there. */
#define MEMORY_VOLUME UINT64_MAX

struct item {
    char *path;
    bool own; /* else it only lists `names`, and the lower host says what it is */
    enum file_kind kind;
    struct buffer contents;
    int64_t stamp;
    struct strings names; /* of the items in it */
};

struct memory_host {
    struct host host;
    struct host *lower;
    struct item **items;
    size_t count;
    struct strmap index;
    int64_t now;
};

static struct memory_host *memory_of(struct host *host) {
    return (struct memory_host *)host;
}

/* The one malloc'ed spelling of a path: the lower host's real path as far as that exists, then the rest. */
static char *resolve(const struct memory_host *memory, const char *path) {
    char *real = memory->lower ? file_real_path(memory->lower, path) : NULL;
    if (real)
        return real;
    char *holder = path_folder(path);
    if (text_equal(holder, path)) {
        free(holder);
        return mem_string(text_equal(path, ".") ? "/" : path);
    }
    char *folder = resolve(memory, holder);
    const char *name = path_name(path);
    char *resolved = text_equal(name, "..")            ? path_folder(folder)
                     : !*name || text_equal(name, ".") ? mem_string(folder)
                                                       : path_join(folder, name);
    free(folder);
    free(holder);
    return resolved;
}

static struct item *item_at(const struct memory_host *memory, const char *resolved) {
    size_t at;
    return strmap_get(&memory->index, resolved, &at) ? memory->items[at] : NULL;
}

/* NULL if the path is the lower host's to answer for. */
static struct item *find_own(const struct memory_host *memory, const char *path) {
    char *resolved = resolve(memory, path);
    struct item *item = item_at(memory, resolved);
    free(resolved);
    return item && item->own ? item : NULL;
}

static struct item *item_make(struct memory_host *memory, const char *resolved) {
    struct item *item = item_at(memory, resolved);
    if (item)
        return item;
    item = mem_alloc(1, sizeof *item);
    item->path = mem_string(resolved);
    char *holder = path_folder(resolved);
    if (!text_equal(holder, resolved))
        strings_add(&item_make(memory, holder)->names, mem_string(path_name(resolved)));
    free(holder);
    APPEND(memory->items, memory->count, item);
    strmap_put(&memory->index, resolved, memory->count - 1);
    return item;
}

/* Takes over `contents`. */
static void set(struct memory_host *memory, const char *path, enum file_kind kind, struct buffer contents) {
    char *resolved = resolve(memory, path);
    struct item *item = item_make(memory, resolved);
    free(resolved);
    buffer_free(&item->contents);
    item->own = true;
    item->kind = kind;
    item->contents = contents;
    item->stamp = ++memory->now;
}

static int memory_status(struct host *host, const char *path, struct file_status *status) {
    const struct memory_host *memory = memory_of(host);
    const struct item *item = find_own(memory, path);
    if (!item)
        return memory->lower ? file_status(memory->lower, path, status) : ENOENT;
    if (item->kind == FILE_MISSING)
        return ENOENT;
    *status = (struct file_status){
        item->kind, item->contents.size, {MEMORY_VOLUME, (uintptr_t)item}, item->stamp, false};
    return 0;
}

static bool memory_is_link(struct host *host, const char *path) {
    return memory_of(host)->lower && file_is_link(memory_of(host)->lower, path);
}

static char *memory_real_path(struct host *host, const char *path) {
    return file_kind(host, path) == FILE_MISSING ? NULL : resolve(memory_of(host), path);
}

static int memory_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    const struct memory_host *memory = memory_of(host);
    const struct item *item = find_own(memory, path);
    if (!item)
        return memory->lower ? file_read(memory->lower, path, limit, contents) : ENOENT;
    if (item->kind != FILE_REGULAR)
        return item->kind == FILE_FOLDER ? EISDIR : ENOENT;
    if (item->contents.size > limit)
        return EFBIG;
    buffer_add(contents, buffer_string(&item->contents), item->contents.size);
    return 0;
}

static int check_folder(struct host *host, const char *path) {
    struct file_status status;
    int error = file_status(host, path, &status);
    return error ? error : status.kind == FILE_FOLDER ? 0 : ENOTDIR;
}

static int check_holder(struct host *host, const char *path) {
    char *holder = path_folder(path);
    int error = check_folder(host, holder);
    free(holder);
    return error;
}

static const struct item *own_item_in(const struct memory_host *memory, const char *folder,
                                      const char *name) {
    char *path = path_join(folder, name);
    const struct item *item = item_at(memory, path);
    free(path);
    return item && item->own ? item : NULL;
}

static int memory_list(struct host *host, const char *path, struct strings *names) {
    const struct memory_host *memory = memory_of(host);
    int error = check_folder(host, path);
    if (error)
        return error;
    char *resolved = resolve(memory, path);
    const struct item *folder = item_at(memory, resolved);
    struct strings below = {0};
    if (!folder || !folder->own)
        error = memory->lower->list(memory->lower, path, &below);
    for (size_t i = 0; i < below.count; i++)
        if (!own_item_in(memory, resolved, below.items[i]))
            strings_add(names, mem_string(below.items[i]));
    for (size_t i = 0; folder && i < folder->names.count; i++) {
        const struct item *item = own_item_in(memory, resolved, folder->names.items[i]);
        if (item && item->kind != FILE_MISSING)
            strings_add(names, mem_string(folder->names.items[i]));
    }
    strings_free(&below);
    free(resolved);
    return error;
}

static int check_file_place(struct host *host, const char *path) {
    return file_kind(host, path) == FILE_FOLDER ? EISDIR : check_holder(host, path);
}

static int memory_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    (void)mode;
    int error = check_file_place(host, path);
    /* Copied first, so that the old contents stay if memory runs out. */
    if (!error)
        set(memory_of(host), path, FILE_REGULAR,
            (struct buffer){mem_copy(contents.data, contents.size), contents.size, contents.size + 1});
    return error;
}

static int memory_move(struct host *host, const char *from, const char *to) {
    struct buffer contents = {0};
    int error = check_file_place(host, to);
    if (!error)
        error = file_read(host, from, SIZE_MAX, &contents);
    if (error || file_same(host, from, to)) {
        buffer_free(&contents);
        return error;
    }
    set(memory_of(host), to, FILE_REGULAR, contents);
    return file_remove(host, from);
}

static int memory_remove_file(struct host *host, const char *path) {
    enum file_kind kind = file_kind(host, path);
    if (kind == FILE_MISSING || kind == FILE_FOLDER)
        return kind == FILE_FOLDER ? EISDIR : ENOENT;
    set(memory_of(host), path, FILE_MISSING, (struct buffer){0});
    return 0;
}

static int memory_make_folder(struct host *host, const char *path) {
    int error = file_kind(host, path) != FILE_MISSING ? EEXIST : check_holder(host, path);
    if (!error)
        set(memory_of(host), path, FILE_FOLDER, (struct buffer){0});
    return error;
}

static int memory_remove_folder(struct host *host, const char *path) {
    struct strings names = {0};
    int error = memory_list(host, path, &names);
    if (!error && names.count)
        error = ENOTEMPTY;
    if (!error)
        set(memory_of(host), path, FILE_MISSING, (struct buffer){0});
    strings_free(&names);
    return error;
}

static intptr_t memory_lock(struct host *host, const char *folder) {
    (void)host;
    (void)folder;
    return 0;
}

static void memory_unlock(struct host *host, intptr_t lock) {
    (void)host;
    (void)lock;
}

static void memory_run(struct host *host, const struct tasks *tasks) {
    if (memory_of(host)->lower) {
        host_run(memory_of(host)->lower, tasks);
        return;
    }
    for (size_t i = 0; i < tasks->count; i++) {
        tasks->run(tasks->context, i);
        if (tasks->finished)
            tasks->finished(tasks->context, i);
    }
}

static bool memory_attempt(struct host *host, void (*work)(void *context), void *context) {
    if (memory_of(host)->lower)
        return host_attempt(memory_of(host)->lower, work, context);
    work(context);
    return true;
}

struct host *memory_host_new(struct host *lower) {
    struct memory_host *memory = mem_alloc(1, sizeof *memory);
    memory->host = (struct host){
        .status = memory_status,
        .is_link = memory_is_link,
        .real_path = memory_real_path,
        .read = memory_read,
        .list = memory_list,
        .write = memory_write,
        .move = memory_move,
        .remove_file = memory_remove_file,
        .make_folder = memory_make_folder,
        .remove_folder = memory_remove_folder,
        .check_writable = check_folder,
        .lock = memory_lock,
        .unlock = memory_unlock,
        .run = memory_run,
        .attempt = memory_attempt,
    };
    memory->lower = lower;
    if (!lower) {
        struct item *root = item_make(memory, "/");
        root->own = true;
        root->kind = FILE_FOLDER;
    }
    return &memory->host;
}

void memory_host_free(struct host *host) {
    struct memory_host *memory = memory_of(host);
    if (!memory)
        return;
    for (size_t i = 0; i < memory->count; i++) {
        free(memory->items[i]->path);
        buffer_free(&memory->items[i]->contents);
        strings_free(&memory->items[i]->names);
        free(memory->items[i]);
    }
    free(memory->items);
    strmap_free(&memory->index);
    free(memory);
}

int64_t memory_host_changes(struct host *host, int64_t since,
                            void (*visit)(void *context, const struct memory_change *change), void *context) {
    const struct memory_host *memory = memory_of(host);
    for (size_t i = 0; i < memory->count; i++) {
        const struct item *item = memory->items[i];
        if (item->stamp > since)
            visit(context, &(struct memory_change){item->path, item->kind, buffer_bytes(&item->contents)});
    }
    return memory->now;
}
