#include "app/os/os.h"

#include "app/os/posix_owner.h"
#include "app/os/system.h"
#include "app/os/threads.h"
#include "base/util/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40

static int error_of(int result) {
    return result == 0 ? 0 : errno;
}

static int disk_status(struct host *host, const char *path, struct file_status *status) {
    (void)host;
    struct stat found;
    if (stat(path, &found) != 0)
        return errno;
    *status = (struct file_status){
        .kind = S_ISREG(found.st_mode)   ? FILE_REGULAR
                : S_ISDIR(found.st_mode) ? FILE_FOLDER
                                         : FILE_OTHER,
        .size = (uint64_t)found.st_size,
        .identity = {found.st_dev, found.st_ino},
        .has_other_names = S_ISREG(found.st_mode) && found.st_nlink > 1,
        /* Copying tools set the time of modification back, but cannot set this one. */
        .stamp = (int64_t)found.st_ctim.tv_sec * 1000000000 + found.st_ctim.tv_nsec,
    };
    return 0;
}

static bool disk_is_link(struct host *host, const char *path) {
    (void)host;
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static char *disk_real_path(struct host *host, const char *path) {
    (void)host;
    return realpath(path, NULL);
}

static int read_all(int file, size_t limit, struct buffer *contents) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    if ((uint64_t)status.st_size > limit)
        return EFBIG;
    size_t size = (size_t)status.st_size, done = 0;
    uint8_t *data = buffer_extend(contents, size);
    int error = 0;
    while (done < size && !error) {
        ssize_t got = read(file, data + done, size - done);
        if (got == 0)
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            error = errno;
    }
    buffer_cut(contents, done);
    return error;
}

static int disk_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    (void)host;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = read_all(file, limit, contents);
    close(file);
    return error;
}

static int write_in_place(const char *path, struct bytes contents, bool durable) {
    bool is_new = access(path, F_OK) != 0;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    if (is_new)
        owner_adopt(path);
    int error = 0;
    for (size_t done = 0; done < contents.size && !error;) {
        ssize_t wrote = write(file, contents.data + done, contents.size - done);
        if (wrote >= 0)
            done += (size_t)wrote;
        else if (errno != EINTR)
            error = errno;
    }
    if (!error && durable && fdatasync(file) != 0 && errno != EINVAL)
        error = errno;
    if (close(file) != 0 && !error)
        error = errno;
    return error;
}

/* The malloc'ed path at the end of any links, where there need be no file yet. NULL if they go in a circle.
 */
static char *follow_links(const char *path) {
    char *at = mem_string(path), next[PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        ssize_t length = readlink(at, next, sizeof next - 1);
        if (length < 0)
            return at;
        next[length] = '\0';
        char *folder = path_folder(at);
        free(at);
        at = path_join(folder, next);
        free(folder);
    }
    free(at);
    return NULL;
}

static int disk_move(struct host *host, const char *from, const char *to) {
    (void)host;
    owner_prepare_draft(from, to);
    return error_of(rename(from, to));
}

static int write_atomically(struct host *host, const char *path, struct bytes contents) {
    enum file_kind kind = file_kind(host, path);
    if (kind == FILE_FOLDER || kind == FILE_OTHER)
        return kind == FILE_FOLDER ? EISDIR : EINVAL;
    char *target = follow_links(path);
    if (!target)
        return ELOOP;
    char *folder = path_folder(target);
    char *temporary = mem_format("%s/.packgen-%d.tmp", folder, (int)gettid());
    int error = write_in_place(temporary, contents, true);
    if (!error)
        error = disk_move(host, temporary, target);
    if (error)
        unlink(temporary);
    free(temporary);
    free(folder);
    free(target);
    return error;
}

static int disk_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    return mode == WRITE_ATOMIC ? write_atomically(host, path, contents)
                                : write_in_place(path, contents, mode == WRITE_DURABLE);
}

static int disk_remove_file(struct host *host, const char *path) {
    (void)host;
    return error_of(unlink(path));
}

static int disk_make_folder(struct host *host, const char *path) {
    (void)host;
    int error = error_of(mkdir(path, 0777));
    if (!error)
        owner_adopt(path);
    return error;
}

static int disk_remove_folder(struct host *host, const char *path) {
    (void)host;
    return error_of(rmdir(path));
}

static int disk_check_writable(struct host *host, const char *folder) {
    (void)host;
    return error_of(access(folder, W_OK | X_OK));
}

static int disk_list(struct host *host, const char *path, struct strings *names) {
    (void)host;
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            strings_add(names, mem_string(entry->d_name));
    closedir(folder);
    return 0;
}

static intptr_t lock_folder(const char *path, int how) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, how) != 0) {
        if (errno != EINTR) {
            bool held = errno == EWOULDBLOCK;
            close(folder);
            return held ? OS_LOCKED : -1;
        }
    }
    return folder;
}

static intptr_t disk_lock(struct host *host, const char *path) {
    (void)host;
    return lock_folder(path, LOCK_EX);
}

intptr_t os_try_lock(const char *folder) {
    return lock_folder(folder, LOCK_EX | LOCK_NB);
}

static void disk_unlock(struct host *host, intptr_t lock) {
    (void)host;
    if (lock >= 0)
        close((int)lock);
}

struct host os_host(void) {
    return (struct host){
        .status = disk_status,
        .is_link = disk_is_link,
        .real_path = disk_real_path,
        .read = disk_read,
        .list = disk_list,
        .write = disk_write,
        .move = disk_move,
        .remove_file = disk_remove_file,
        .make_folder = disk_make_folder,
        .remove_folder = disk_remove_folder,
        .check_writable = disk_check_writable,
        .lock = disk_lock,
        .unlock = disk_unlock,
        .run = threads_run,
        .attempt = threads_attempt,
        .run_program = system_run_program,
    };
}
