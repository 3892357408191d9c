#include "app/os/posix_owner.h"

#include "base/util/path.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Keeps the bits `kept` of its mode, and adds `added`. Another user may be able to write in the folder, so
 * nothing is changed through a link of either kind. */
static void hand_over(const char *path, const struct stat *owner, mode_t kept, mode_t added) {
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat now;
    if (file < 0)
        return;
    if (fstat(file, &now) == 0 && (S_ISDIR(now.st_mode) || now.st_nlink == 1)) {
        /* Only root can give a file away, but a member of its group can keep that. */
        if (fchown(file, owner->st_uid, owner->st_gid) != 0)
            (void)!fchown(file, (uid_t)-1, owner->st_gid);
        fchmod(file, (now.st_mode & kept) | added);
    }
    close(file);
}

static void adopt_beside(const char *path, const char *neighbour) {
    if (geteuid() != 0)
        return;
    char *folder = path_folder(neighbour);
    struct stat parent, own;
    /* A sticky folder, such as /tmp, is everyone's. Whoever can read another folder can read what is new in
     * it. */
    if (stat(folder, &parent) == 0 && !(parent.st_mode & S_ISVTX) && lstat(path, &own) == 0 &&
        (parent.st_uid != own.st_uid || parent.st_gid != own.st_gid || parent.st_uid != 0))
        hand_over(path, &parent, 07777, parent.st_mode & (S_ISDIR(own.st_mode) ? 0555 : 0444));
    free(folder);
}

void owner_adopt(const char *path) {
    adopt_beside(path, path);
}

void owner_prepare_draft(const char *draft, const char *target) {
    struct stat old;
    if (lstat(target, &old) == 0 && S_ISREG(old.st_mode))
        hand_over(draft, &old, 0, old.st_mode & 0777);
    else
        adopt_beside(draft, target);
}
