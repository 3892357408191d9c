/* The only way from the core to files, threads and the rest of a system. src/app/os has the host on disk, and
 * memory_host.h one that needs no system. Paths use "/" on every host. Each `int` result is 0 or an errno
 * value. Any function may be called from several tasks at once, unless the host says otherwise. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/cancel.h"
#include "base/util/text.h"

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER };

/* Equal for two paths that lead to one file. */
struct file_identity {
    uint64_t volume, number;
};

/* Of what a path leads to, after following links. All zero for a file that is missing. */
struct file_status {
    enum file_kind kind;
    uint64_t size;
    struct file_identity identity;
    int64_t stamp;        /* grows whenever the file is written */
    bool has_other_names; /* hard links, which keep the old contents when the file is replaced */
};

enum write_mode {
    WRITE_QUICK,   /* in place, following no link; a crash may leave the file cut off */
    WRITE_DURABLE, /* the same, but waits until the bytes are on the disk */
    WRITE_ATOMIC,  /* leaves the old contents or the new; keeps its owner and mode, and any link to it */
};

/* Numbered pieces of work that do not depend on each other. */
struct tasks {
    size_t count;
    int threads; /* at most; 0 for one a processor */
    void (*run)(void *context, size_t index);
    void (*finished)(void *context, size_t index); /* after each `run`, never twice at once; may be NULL */
    void *context;
};

/* How another program ended. Starts zeroed; the caller frees `messages`. */
struct program_result {
    int status;             /* 0 for success */
    struct buffer messages; /* what it printed, on either stream */
};

/* Each kind of host starts with this. Call it through the functions below, which give the contracts. */
struct host {
    int (*status)(struct host *host, const char *path, struct file_status *status);
    bool (*is_link)(struct host *host, const char *path);
    char *(*real_path)(struct host *host, const char *path);
    int (*read)(struct host *host, const char *path, size_t limit, struct buffer *contents);
    int (*list)(struct host *host, const char *path, struct strings *names); /* in any order */
    int (*write)(struct host *host, const char *path, struct bytes contents, enum write_mode mode);
    int (*move)(struct host *host, const char *from, const char *to);
    int (*remove_file)(struct host *host, const char *path);
    int (*make_folder)(struct host *host, const char *path); /* ENOENT without its parent; EEXIST */
    int (*remove_folder)(struct host *host, const char *path);
    int (*check_writable)(struct host *host, const char *folder);
    bool (*is_held)(struct host *host, const char *path); /* may be NULL */
    intptr_t (*lock)(struct host *host, const char *folder);
    void (*unlock)(struct host *host, intptr_t lock);
    void (*run)(struct host *host, const struct tasks *tasks);
    bool (*attempt)(struct host *host, void (*work)(void *context), void *context);
    int (*run_program)(struct host *host, const char *const *words, struct program_result *result);
    struct cancel
        *cancel; /* may be NULL. While it is wished for, pictures go unread and programs are stopped */
};

/* The error says why a missing file could not be looked at. */
int file_status(struct host *host, const char *path, struct file_status *status);

/* Follows links. */
enum file_kind file_kind(struct host *host, const char *path);

bool file_is_link(struct host *host, const char *path);

/* Whether two paths lead to one existing file or folder. */
bool file_same(struct host *host, const char *a, const char *b);

/* 0 if it cannot be told. */
uint64_t file_size(struct host *host, const char *path);

/* A malloc'ed absolute path with no link or ".." in it, or NULL if there is no such file. */
char *file_real_path(struct host *host, const char *path);

/* Whether the path, after following links, is the folder with this real path or lies below it. */
bool file_lies_within(struct host *host, const char *path, const char *real_folder);

/* The malloc'ed relative path from `folder` to `path`, or NULL if either one's folder does not exist. */
char *file_relative_path(struct host *host, const char *folder, const char *path);

/* Replaces the buffer's contents. EFBIG past `limit`; EINVAL for a pipe or device, which could block. */
int file_read(struct host *host, const char *path, size_t limit, struct buffer *contents);

/* Creates or replaces the file. Its folder must exist. */
int file_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode);

/* The same, after making any folders that it lacks. */
int file_write_with_folders(struct host *host, const char *path, struct bytes contents, enum write_mode mode);

/* Renames a file over any that is at `to`, in one step, with that one's owner and mode. EXDEV if the two are
 * on different disks. */
int file_move(struct host *host, const char *from, const char *to);

/* Whether another program has the file open, on a system where it then cannot be replaced. */
bool file_is_held(struct host *host, const char *path);

/* Removes a file, or a link and not what it points to. */
int file_remove(struct host *host, const char *path);

/* Makes the folder and its parents. */
int folder_make(struct host *host, const char *path);

/* Makes the folder that will hold a file. */
int folder_make_for(struct host *host, const char *path);

/* Adds the names in a folder, hidden ones too, and sorts the list naturally. */
int folder_list(struct host *host, const char *path, struct strings *names);

int folder_remove_if_empty(struct host *host, const char *path);

/* Removes a folder and all in it, following no link. Only for folders that packgen made for itself. */
void folder_remove(struct host *host, const char *path);

/* 0 if files can be made and renamed in the folder. */
int folder_check_writable(struct host *host, const char *path);

/* Waits until no other process holds the folder. A folder that cannot be locked is used all the same. */
intptr_t folder_lock(struct host *host, const char *path);

/* Takes the result of folder_lock. */
void folder_unlock(struct host *host, intptr_t lock);

/* Starts the tasks in order, and returns when all have ended. */
void host_run(struct host *host, const struct tasks *tasks);

/* Calls `work`, and returns false if it was given up because memory ran out. What it had allocated is then
 * lost, and anything that it was changing may be half changed. A host that cannot give work up just calls it.
 */
bool host_attempt(struct host *host, void (*work)(void *context), void *context);

/* Runs the program on the PATH that the first of `words` names, with no shell and no input, and waits for it.
 * The words end with NULL. ENOENT if there is no such program, as on a host that leaves `run_program` NULL.
 */
int host_run_program(struct host *host, const char *const *words, struct program_result *result);

/* A message with the cause and the remedy for a result of these functions. */
const char *file_problem(int error);
