/* Preloaded into packgen by test_faults.py. At the FAULT_AT'th call that changes the disk it kills the
 * process, or, if FAULT is "full", fails that call and all later ones that need space. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(bool needs_space) {
    /* These functions take no context, so the count has nowhere else to live. */
    static atomic_long calls;
    const char *at = getenv("FAULT_AT"), *fault = getenv("FAULT");
    if (!at || !fault || ++calls < strtol(at, NULL, 10))
        return false;
    if (strcmp(fault, "full") != 0)
        kill(getpid(), SIGKILL);
    errno = ENOSPC;
    return needs_space;
}

ssize_t write(int file, const void *data, size_t size) {
    if (file <= STDERR_FILENO)
        return syscall(SYS_write, file, data, size);
    /* Half goes first, so that a fault leaves a file cut off. */
    ssize_t wrote = syscall(SYS_write, file, data, size / 2);
    if (wrote < 0 || fails(true))
        return -1;
    return wrote + syscall(SYS_write, file, (const char *)data + wrote, size - (size_t)wrote);
}

int rename(const char *from, const char *to) {
    return fails(false) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path) {
    return fails(false) ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int mkdir(const char *path, mode_t mode) {
    return fails(access(path, F_OK) != 0) ? -1 : mkdirat(AT_FDCWD, path, mode);
}
