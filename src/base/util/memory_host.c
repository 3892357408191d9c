#include "base/util/memory_host.h"

#include "base/util/path.h"
#include "base/util/strmap.h"

#include <errno.h>
#include <string.h>

/* No disk has this number, so that a file here is never taken for one there. */
#define MEMORY_VOLUME UINT64_MAX

struct item {
    char *path;
    bool own; /* else it is a folder on the way to other items, which the lower host may have too */
    enum file_kind kind;
    struct buffer contents;
    struct host *store; /* for a file that is lent: the host that has it, with its path there as `contents` */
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

/* The one malloc'ed spelling of a path: absolute, with no "." or ".." in it. */
static char *resolve(const char *path) {
    struct buffer out = {0};
    size_t root = path_root_length(path);
    buffer_add(&out, root ? path : "/", root ? root : 1);
    size_t top = out.size;
    for (const char *name = path + root; *(name += strspn(name, "/"));) {
        size_t length = strcspn(name, "/"), end = out.size;
        if (length == 2 && text_starts_with(name, "..")) {
            while (end > top && out.data[--end] != '/')
                ;
            buffer_cut(&out, end);
        } else if (length != 1 || *name != '.') {
            buffer_add_string(&out, out.data[end - 1] == '/' ? "" : "/");
            buffer_add(&out, name, length);
        }
        name += length;
    }
    return buffer_take(&out);
}

static struct item *item_at(const struct memory_host *memory, const char *resolved) {
    size_t at;
    return strmap_get(&memory->index, resolved, &at) ? memory->items[at] : NULL;
}

static const struct item *find(struct host *host, const char *path) {
    char *resolved = resolve(path);
    const struct item *item = item_at(memory_of(host), resolved);
    free(resolved);
    return item;
}

/* The host that answers for an item, which may be NULL, if this one does not. */
static struct host *lower_for(struct host *host, const struct item *item) {
    return item && item->own ? NULL : memory_of(host)->lower;
}

static struct item *item_make(struct memory_host *memory, const char *resolved) {
    struct item *item = item_at(memory, resolved);
    if (item)
        return item;
    item = mem_alloc(1, sizeof *item);
    *item = (struct item){mem_string(resolved), .own = !memory->lower, .kind = FILE_FOLDER};
    char *holder = path_folder(resolved);
    if (!text_equal(holder, resolved))
        strings_add(&item_make(memory, holder)->names, mem_string(path_name(resolved)));
    free(holder);
    APPEND(memory->items, memory->count, item);
    strmap_put(&memory->index, resolved, memory->count - 1);
    return item;
}

/* Takes over `contents`. */
static struct item *set(struct host *host, const char *path, enum file_kind kind, struct buffer contents) {
    char *resolved = resolve(path);
    struct item *item = item_make(memory_of(host), resolved);
    free(resolved);
    buffer_free(&item->contents);
    *item = (struct item){item->path,          true, kind, contents, .stamp = ++memory_of(host)->now,
                          .names = item->names};
    return item;
}

static struct buffer copy_of(struct bytes contents) {
    return (struct buffer){mem_copy(contents.data, contents.size), contents.size, contents.size + 1};
}

void memory_host_put(struct host *host, const char *path, struct bytes contents) {
    set(host, path, contents.data ? FILE_REGULAR : FILE_MISSING, copy_of(contents));
}

void memory_host_lend(struct host *host, const char *path, struct host *store, const char *stored_path) {
    set(host, path, FILE_REGULAR, copy_of(bytes_of_string(stored_path)))->store = store;
}

static int memory_status(struct host *host, const char *path, struct file_status *status) {
    const struct item *item = find(host, path);
    if (item && item->store)
        return file_status(item->store, buffer_string(&item->contents), status);
    int error = lower_for(host, item) ? file_status(memory_of(host)->lower, path, status) : ENOENT;
    if (!error || !item || item->kind == FILE_MISSING)
        return error;
    *status = (struct file_status){
        item->kind, item->contents.size, {MEMORY_VOLUME, (uintptr_t)item}, item->stamp, false};
    return 0;
}

static bool memory_is_link(struct host *host, const char *path) {
    struct host *lower = lower_for(host, find(host, path));
    return lower && file_is_link(lower, path);
}

static char *memory_real_path(struct host *host, const char *path) {
    const struct item *item = find(host, path);
    char *real = lower_for(host, item) ? file_real_path(memory_of(host)->lower, path) : NULL;
    return real || !item || item->kind == FILE_MISSING ? real : mem_string(item->path);
}

static int memory_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    const struct item *item = find(host, path);
    if (!item)
        return memory_of(host)->lower ? file_read(memory_of(host)->lower, path, limit, contents) : ENOENT;
    if (item->store)
        return file_read(item->store, buffer_string(&item->contents), limit, contents);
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

static const struct item *item_in(struct host *host, const struct item *folder, const char *name) {
    char *path = path_join(folder->path, name);
    const struct item *item = item_at(memory_of(host), path);
    free(path);
    return item;
}

static int memory_list(struct host *host, const char *path, struct strings *names) {
    const struct item *folder = find(host, path);
    struct host *lower = lower_for(host, folder);
    if (!folder)
        return lower ? lower->list(lower, path, names) : ENOENT;
    if (folder->kind != FILE_FOLDER)
        return folder->kind == FILE_MISSING ? ENOENT : ENOTDIR;
    struct strings below = {0};
    int error = lower ? lower->list(lower, path, &below) : 0;
    for (size_t i = 0; i < below.count; i++)
        if (!item_in(host, folder, below.items[i]))
            strings_add(names, mem_string(below.items[i]));
    for (size_t i = 0; i < folder->names.count; i++) {
        /* There is no item for a name if memory ran out while it was made. */
        const struct item *item = item_in(host, folder, folder->names.items[i]);
        if (item && item->kind != FILE_MISSING)
            strings_add(names, mem_string(folder->names.items[i]));
    }
    strings_free(&below);
    return error == ENOENT ? 0 : error;
}

static int check_file_place(struct host *host, const char *path) {
    return file_kind(host, path) == FILE_FOLDER ? EISDIR : check_holder(host, path);
}

static int memory_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    (void)mode;
    int error = check_file_place(host, path);
    /* Copied first, so that the old contents stay if memory runs out. */
    if (!error)
        set(host, path, FILE_REGULAR, copy_of(contents));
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
    set(host, to, FILE_REGULAR, contents);
    return file_remove(host, from);
}

static int memory_remove_file(struct host *host, const char *path) {
    enum file_kind kind = file_kind(host, path);
    if (kind == FILE_MISSING || kind == FILE_FOLDER)
        return kind == FILE_FOLDER ? EISDIR : ENOENT;
    set(host, path, FILE_MISSING, (struct buffer){0});
    return 0;
}

static int memory_make_folder(struct host *host, const char *path) {
    int error = file_kind(host, path) != FILE_MISSING ? EEXIST : check_holder(host, path);
    if (!error)
        set(host, path, FILE_FOLDER, (struct buffer){0});
    return error;
}

static int memory_remove_folder(struct host *host, const char *path) {
    struct strings names = {0};
    int error = memory_list(host, path, &names);
    if (!error && names.count)
        error = ENOTEMPTY;
    if (!error)
        set(host, path, FILE_MISSING, (struct buffer){0});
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
        .cancel = lower ? lower->cancel : NULL,
    };
    memory->lower = lower;
    if (!lower)
        item_make(memory, "/");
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
