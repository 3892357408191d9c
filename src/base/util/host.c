#include "base/util/host.h"

#include "base/util/message.h"
#include "base/util/path.h"

#include <errno.h>
#include <string.h>

int file_status(struct host *host, const char *path, struct file_status *status) {
    *status = (struct file_status){0};
    return host->status(host, path, status);
}

enum file_kind file_kind(struct host *host, const char *path) {
    struct file_status status;
    file_status(host, path, &status);
    return status.kind;
}

bool file_is_link(struct host *host, const char *path) {
    return host->is_link(host, path);
}

bool file_same(struct host *host, const char *a, const char *b) {
    struct file_status first, second;
    return file_status(host, a, &first) == 0 && file_status(host, b, &second) == 0 &&
           first.identity.volume == second.identity.volume && first.identity.number == second.identity.number;
}

uint64_t file_size(struct host *host, const char *path) {
    struct file_status status;
    file_status(host, path, &status);
    return status.size;
}

char *file_real_path(struct host *host, const char *path) {
    return host->real_path(host, path);
}

bool file_lies_within(struct host *host, const char *path, const char *real_folder) {
    char *real = file_real_path(host, path);
    size_t length = strlen(real_folder);
    bool inside = real && strncmp(real, real_folder, length) == 0 && (!real[length] || real[length] == '/');
    free(real);
    return inside;
}

/* The real path of a folder, ending in a slash. */
static char *real_folder(struct host *host, const char *folder) {
    char *real = file_real_path(host, folder);
    char *ended = real ? path_join(real, "") : NULL;
    free(real);
    return ended;
}

char *file_relative_path(struct host *host, const char *folder, const char *path) {
    char *holder = path_folder(path);
    char *from = real_folder(host, folder), *to = real_folder(host, holder);
    struct buffer way = {0};
    if (from && to) {
        size_t shared = 0;
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            if (from[i] == '/')
                shared = i + 1;
        /* There is no relative path from one drive to another, so the result is then absolute. */
        shared = shared < path_root_length(to) ? 0 : shared;
        for (const char *at = from + shared; shared && *at; at++)
            if (*at == '/')
                buffer_add_string(&way, "../");
        buffer_format(&way, "%s%s", to + shared, path_name(path));
    }
    free(holder);
    free(from);
    free(to);
    return (char *)way.data;
}

int file_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    buffer_cut(contents, 0);
    return host->read(host, path, limit, contents);
}

int file_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    return host->write(host, path, contents, mode);
}

int file_write_with_folders(struct host *host, const char *path, struct bytes contents,
                            enum write_mode mode) {
    int error = folder_make_for(host, path);
    return error ? error : file_write(host, path, contents, mode);
}

int file_move(struct host *host, const char *from, const char *to) {
    return host->move(host, from, to);
}

int file_remove(struct host *host, const char *path) {
    return host->remove_file(host, path);
}

int folder_make(struct host *host, const char *path) {
    int error = host->make_folder(host, path);
    if (error == ENOENT && strchr(path, '/')) {
        error = folder_make_for(host, path);
        if (!error)
            error = host->make_folder(host, path);
    }
    if (error && file_kind(host, path) == FILE_FOLDER)
        return 0;
    return error == EEXIST ? ENOTDIR : error;
}

int folder_make_for(struct host *host, const char *path) {
    char *folder = path_folder(path);
    int error = folder_make(host, folder);
    free(folder);
    return error;
}

int folder_list(struct host *host, const char *path, struct strings *names) {
    int error = host->list(host, path, names);
    strings_sort(names);
    return error;
}

int folder_remove_if_empty(struct host *host, const char *path) {
    return host->remove_folder(host, path);
}

void folder_remove(struct host *host, const char *path) {
    if (file_remove(host, path) == 0)
        return;
    struct strings names = {0};
    if (!file_is_link(host, path))
        folder_list(host, path, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(path, names.items[i]);
        folder_remove(host, inner);
        free(inner);
    }
    strings_free(&names);
    folder_remove_if_empty(host, path);
}

bool file_is_held(struct host *host, const char *path) {
    return host->is_held && host->is_held(host, path);
}

int folder_check_writable(struct host *host, const char *path) {
    return host->check_writable(host, path);
}

intptr_t folder_lock(struct host *host, const char *path) {
    return host->lock(host, path);
}

void folder_unlock(struct host *host, intptr_t lock) {
    host->unlock(host, lock);
}

void host_run(struct host *host, const struct tasks *tasks) {
    host->run(host, tasks);
}

bool host_attempt(struct host *host, void (*work)(void *context), void *context) {
    return host->attempt(host, work, context);
}

int host_run_program(struct host *host, const char *const *words, struct program_result *result) {
    return host->run_program ? host->run_program(host, words, result) : ENOENT;
}

const char *file_problem(int error) {
    switch (error) {
    case ENOENT:
        return MESSAGE("it does not exist; check the path");
    case EACCES:
    case EPERM:
        return MESSAGE("permission denied; check who owns it and its folder");
    case EROFS:
        return MESSAGE("the disk is read-only; choose another folder");
    case ENOSPC:
    case EDQUOT:
        return MESSAGE("the disk is full; free some space and try again");
    case EISDIR:
        return MESSAGE("it is a folder; name a file");
    case ENOTDIR:
        return MESSAGE("a file stands where a folder should be; move it or choose another path");
    case EINVAL:
        return MESSAGE("it is not an ordinary file; name a file on disk");
    case EFBIG:
        return MESSAGE("it is too large; use a smaller file, or raise the system's limit on file size");
    case EBUSY:
        return MESSAGE(
            "another program, such as a running server, holds it open; stop that program and try again");
    case ENODEV:
        return MESSAGE("its drive or network share cannot be reached; connect it, or check the path");
    case EILSEQ:
        return MESSAGE("Windows does not allow its name; leave out < > : \" | ? * and names such as CON");
    case ELOOP:
        return MESSAGE("its links lead in a circle; point the link at a real file");
    case ENAMETOOLONG:
        return MESSAGE("its name or path is too long; shorten it");
    case EEXIST:
    case ENOTEMPTY:
        return MESSAGE("something of that name is there already; move it away");
    case EXDEV:
        return MESSAGE("it is on another disk; keep the folder and all in it on one disk");
    case EMFILE:
    case ENFILE:
    case ENOMEM:
        return MESSAGE(
            "the system is short of memory or has too many files open; close other programs and try again");
    default:
        return MESSAGE("the disk or the system reports an error; check the disk and try again");
    }
}
