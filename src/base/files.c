#include "base/files.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum file_kind file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_OTHER;
}

bool file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

size_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

static int read_all(int file, size_t limit, struct buffer *contents) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    size_t size = (size_t)status.st_size, done = 0;
    if (size > limit)
        return EFBIG;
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

int file_read(const char *path, size_t limit, struct buffer *contents) {
    buffer_cut(contents, 0);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = read_all(file, limit, contents);
    close(file);
    return error;
}

int file_write(const char *path, struct bytes contents, bool durable) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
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

int file_replace(const char *path, struct bytes contents) {
    enum file_kind kind = file_kind(path);
    if (kind == FILE_FOLDER || kind == FILE_OTHER)
        return kind == FILE_FOLDER ? EISDIR : EINVAL;
    char *real = realpath(path, NULL);
    const char *target = real ? real : path;
    char *folder = path_folder(target);
    char *draft = mem_format("%s/.packgen-%d.tmp", folder, (int)gettid());
    int error = file_write(draft, contents, true);
    struct stat old;
    if (!error && stat(target, &old) == 0)
        chmod(draft, old.st_mode & 0777);
    if (!error && rename(draft, target) != 0)
        error = errno;
    if (error)
        unlink(draft);
    free(draft);
    free(folder);
    free(real);
    return error;
}

int folder_make(const char *path) {
    int error = mkdir(path, 0777) == 0 ? 0 : errno;
    if (error == ENOENT && strchr(path, '/')) {
        error = folder_make_for(path);
        if (!error && mkdir(path, 0777) != 0)
            error = errno;
    }
    if (error && file_kind(path) == FILE_FOLDER)
        return 0;
    return error == EEXIST ? ENOTDIR : error;
}

int folder_make_for(const char *path) {
    char *folder = path_folder(path);
    int error = folder_make(folder);
    free(folder);
    return error;
}

int folder_list(const char *path, struct strings *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            strings_add(names, mem_string(entry->d_name));
    closedir(folder);
    strings_sort(names);
    return 0;
}

void folder_remove(const char *path) {
    if (unlink(path) == 0)
        return;
    struct strings names = {0};
    if (!file_is_link(path))
        folder_list(path, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(path, names.items[i]);
        folder_remove(inner);
        free(inner);
    }
    strings_free(&names);
    rmdir(path);
}

int folder_lock(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX) != 0) {
        if (errno != EINTR) {
            close(folder);
            return -1;
        }
    }
    return folder;
}

const char *file_problem(int error) {
    switch (error) {
    case ENOENT:
        return "it does not exist; check the path";
    case EACCES:
    case EPERM:
        return "permission denied; check who owns it and its folder";
    case EROFS:
        return "the disk is read-only; choose another folder";
    case ENOSPC:
    case EDQUOT:
        return "the disk is full; free some space and try again";
    case EISDIR:
        return "it is a folder; name a file";
    case ENOTDIR:
        return "a file stands where a folder should be; move it or choose another path";
    case EINVAL:
        return "it is not an ordinary file; name a file on disk";
    case EFBIG:
        return "it is too large; use a smaller file, or raise the system's limit on file size";
    default:
        return strerror(error);
    }
}
