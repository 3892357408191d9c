/* The host on disk, for Windows. */
#include "app/os/windows.h"

#include "app/os/os.h"
#include "app/os/system.h"
#include "app/os/threads.h"
#include "base/util/path.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MOST_AT_ONCE (1u << 24) /* bytes of one read or write */
#define TICKS_TO_1970 116444736000000000
#define MOST_TRIES 100 /* a virus scanner may hold a file for some seconds */
#define RETRY_MILLISECONDS 50

/* A full path in the form that may be longer than 260 characters. One that names a device, such as NUL, or a
 * stream within a file, such as "a:b", becomes a path that Windows refuses. */
static wchar_t *native_path(const char *path) {
    wchar_t *given = windows_text(path);
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = mem_alloc(room + 1, sizeof *full), *native = mem_alloc(room + 9, sizeof *native);
    GetFullPathNameW(given, room, full, NULL);
    bool shared = full[0] == '\\';
    if (wcslen(full) < 3 || wcsncmp(full, L"\\\\.\\", 4) == 0 || wcschr(full + 2, ':'))
        wcscpy(native, *path ? L"|" : L"");
    else
        wcscat(wcscpy(native, shared ? L"\\\\?\\UNC" : L"\\\\?\\"), full + shared);
    free(given);
    free(full);
    return native;
}

/* Whether to make another try at a file that was busy. It waits before each but the first. */
static bool should_try(int error, int tries, int most) {
    if (error != EBUSY || tries >= most)
        return false;
    if (tries)
        Sleep(RETRY_MILLISECONDS);
    return true;
}

static int open_path(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags,
                     HANDLE *file) {
    wchar_t *native = native_path(path);
    int error = EBUSY;
    /* Without sharing, the caller only asks whether the file is held. */
    for (int tries = 0;
         should_try(error, tries, sharing && !(flags & FILE_FLAG_BACKUP_SEMANTICS) ? MOST_TRIES : 1);
         tries++) {
        *file = CreateFileW(native, access, sharing, NULL, creation, flags, NULL);
        error = *file == INVALID_HANDLE_VALUE ? windows_error() : 0;
    }
    free(native);
    return error == EILSEQ && creation == OPEN_EXISTING ? ENOENT : error;
}

static int open_existing(const char *path, DWORD access, HANDLE *file) {
    return open_path(path, access, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, file);
}

static char *disk_real_path(struct host *host, const char *path) {
    (void)host;
    HANDLE file;
    if (open_existing(path, FILE_READ_ATTRIBUTES, &file) != 0)
        return NULL;
    /* Some virtual drives cannot tell, and have no links either. */
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *final = room ? mem_alloc(room + 1, sizeof *final) : native_path(path);
    if (room)
        GetFinalPathNameByHandleW(file, final, room + 1, 0);
    CloseHandle(file);
    char *real = windows_utf8_path(final), *tidy = path_tidy(real);
    free(final);
    free(real);
    return tidy;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static int disk_status(struct host *host, const char *path, struct file_status *status) {
    HANDLE file;
    int error = open_existing(path, FILE_READ_ATTRIBUTES, &file);
    if (error)
        return error;
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times = {0};
    error = GetFileInformationByHandle(file, &found) ? 0 : windows_error();
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    if (error)
        return error;
    /* Copying keeps the time of the last write, but not the time of change. Some disks have only the first.
     */
    uint64_t ticks = times.ChangeTime.QuadPart ? (uint64_t)times.ChangeTime.QuadPart
                                               : join_halves(found.ftLastWriteTime.dwHighDateTime,
                                                             found.ftLastWriteTime.dwLowDateTime);
    bool folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (struct file_status){
        .kind = folder ? FILE_FOLDER : FILE_REGULAR,
        .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .identity = {found.dwVolumeSerialNumber, join_halves(found.nFileIndexHigh, found.nFileIndexLow)},
        .has_other_names = !folder && found.nNumberOfLinks > 1,
        .stamp = (int64_t)((ticks - TICKS_TO_1970) * 100),
    };
    /* Some network drives do not number their files. */
    char *real = status->identity.number ? NULL : disk_real_path(host, path);
    if (real)
        status->identity.number = XXH3_64bits(real, strlen(real));
    free(real);
    return 0;
}

/* Symbolic links and junctions count. A file that a cloud service fetches on demand does not. */
static bool disk_is_link(struct host *host, const char *path) {
    (void)host;
    HANDLE file;
    if (open_path(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING,
                  FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, &file) != 0)
        return false;
    FILE_ATTRIBUTE_TAG_INFO found;
    bool link = GetFileInformationByHandleEx(file, FileAttributeTagInfo, &found, sizeof found) &&
                (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                IsReparseTagNameSurrogate(found.ReparseTag);
    CloseHandle(file);
    return link;
}

static DWORD piece_of(size_t size) {
    return size < MOST_AT_ONCE ? (DWORD)size : MOST_AT_ONCE;
}

static int read_all(HANDLE file, size_t limit, struct buffer *contents) {
    LARGE_INTEGER length;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &length))
        return EINVAL;
    size_t size = (size_t)length.QuadPart, done = 0;
    if (size > limit)
        return EFBIG;
    uint8_t *data = buffer_extend(contents, size);
    int error = 0;
    for (DWORD got = 1; done < size && got && !error; done += got)
        error = ReadFile(file, data + done, piece_of(size - done), &got, NULL) ? 0 : windows_error();
    buffer_cut(contents, done);
    return error;
}

static int disk_read(struct host *host, const char *path, size_t limit, struct buffer *contents) {
    HANDLE file;
    int error = open_path(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0, &file);
    if (error)
        return file_kind(host, path) == FILE_FOLDER ? EISDIR : error;
    error = read_all(file, limit, contents);
    CloseHandle(file);
    return error;
}

static int write_in_place(struct host *host, const char *path, struct bytes contents, bool durable) {
    if (disk_is_link(host, path))
        return ELOOP;
    HANDLE file;
    /* CREATE_ALWAYS would refuse a hidden file. */
    int error = open_path(path, GENERIC_WRITE, SHARE_ALL, OPEN_ALWAYS, 0, &file);
    if (error)
        return file_kind(host, path) == FILE_FOLDER ? EISDIR : error;
    error = SetEndOfFile(file) ? 0 : windows_error();
    DWORD wrote = 0;
    for (size_t done = 0; done < contents.size && !error; done += wrote)
        error = WriteFile(file, contents.data + done, piece_of(contents.size - done), &wrote, NULL)
                    ? 0
                    : windows_error();
    if (!error && durable && !FlushFileBuffers(file) && GetLastError() != ERROR_INVALID_FUNCTION)
        error = windows_error();
    CloseHandle(file);
    return error;
}

static bool is_held_open(const char *path) {
    HANDLE file;
    int error = open_path(path, GENERIC_READ, 0, OPEN_EXISTING, 0, &file);
    if (!error)
        CloseHandle(file);
    return error == EBUSY;
}

static bool disk_is_held(struct host *host, const char *path) {
    (void)host;
    int error = EBUSY;
    for (int tries = 0; should_try(error, tries, MOST_TRIES); tries++)
        error = is_held_open(path) ? EBUSY : 0;
    return error;
}

static int disk_move(struct host *host, const char *from, const char *to) {
    wchar_t *native_from = native_path(from), *native_to = native_path(to);
    /* A rename cannot replace a read-only file, as it can on other systems. */
    DWORD old = GetFileAttributesW(native_to);
    bool is_read_only = !(old & FILE_ATTRIBUTE_DIRECTORY) && (old & FILE_ATTRIBUTE_READONLY) &&
                        SetFileAttributesW(native_to, old & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    int error = EBUSY;
    for (int tries = 0; should_try(error, tries, MOST_TRIES); tries++) {
        error = MoveFileExW(native_from, native_to, MOVEFILE_REPLACE_EXISTING) ? 0 : windows_error();
        /* Windows says "access denied" also of a file that is open, and that may be closed again by now. */
        if (error == EACCES)
            error = file_kind(host, to) == FILE_FOLDER                 ? EISDIR
                    : !tries || is_held_open(to) || is_held_open(from) ? EBUSY
                                                                       : EACCES;
    }
    if (is_read_only)
        SetFileAttributesW(native_to, old);
    free(native_from);
    free(native_to);
    return error;
}

static int change_path(BOOL (*change)(const wchar_t *path), const char *path) {
    wchar_t *native = native_path(path);
    int error = EBUSY;
    for (int tries = 0; should_try(error, tries, MOST_TRIES); tries++)
        error = change(native) ? 0 : windows_error();
    free(native);
    return error;
}

static int disk_remove_folder(struct host *host, const char *path) {
    return disk_is_link(host, path) ? ENOTDIR : change_path(RemoveDirectoryW, path);
}

static int disk_remove_file(struct host *host, const char *path) {
    int error = change_path(DeleteFileW, path);
    /* A link to a folder is itself a folder. */
    if (error == EACCES && disk_is_link(host, path))
        return change_path(RemoveDirectoryW, path);
    return error == EACCES && file_kind(host, path) == FILE_FOLDER ? EISDIR
           : error == EILSEQ                                       ? ENOENT
                                                                   : error;
}

static int write_atomically(struct host *host, const char *path, struct bytes contents) {
    char *real = NULL;
    if (disk_is_link(host, path)) {
        /* Opening a link makes the file that it leads to, if there is none yet. */
        HANDLE file;
        if (open_path(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_ALWAYS, 0, &file) == 0)
            CloseHandle(file);
        real = disk_real_path(host, path);
        if (!real)
            return ENOENT;
    }
    const char *target = real ? real : path;
    char *folder = path_folder(target), *name = mem_format(".packgen-%lu.tmp", GetCurrentThreadId());
    char *temporary = path_join(folder, name);
    int error = write_in_place(host, temporary, contents, true);
    if (!error)
        error = disk_move(host, temporary, target);
    if (error)
        disk_remove_file(host, temporary);
    free(temporary);
    free(name);
    free(folder);
    free(real);
    return error;
}

static int disk_write(struct host *host, const char *path, struct bytes contents, enum write_mode mode) {
    return mode == WRITE_ATOMIC ? write_atomically(host, path, contents)
                                : write_in_place(host, path, contents, mode == WRITE_DURABLE);
}

static BOOL create_folder(const wchar_t *path) {
    return CreateDirectoryW(path, NULL);
}

static int disk_make_folder(struct host *host, const char *path) {
    /* A drive or share has no parent that could be made. */
    if (!path[path_root_length(path)])
        return file_kind(host, path) == FILE_FOLDER ? EEXIST : ENODEV;
    return change_path(create_folder, path);
}

static int disk_check_writable(struct host *host, const char *path) {
    (void)host;
    HANDLE folder;
    int error = open_existing(path, FILE_ADD_FILE, &folder);
    if (!error)
        CloseHandle(folder);
    /* Wine opens no folder for writing, and a busy folder may take files all the same. */
    return error == EACCES || error == ENOENT || error == EROFS ? error : 0;
}

static int disk_list(struct host *host, const char *path, struct strings *names) {
    char *pattern = path_join(path, "*");
    wchar_t *native = native_path(pattern);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(native, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    int error = search == INVALID_HANDLE_VALUE ? windows_error() : 0;
    free(native);
    free(pattern);
    if (error) {
        /* The root of an empty drive has not even a "." to find. */
        enum file_kind kind = file_kind(host, path);
        return kind == FILE_REGULAR ? ENOTDIR : kind == FILE_FOLDER && error == ENOENT ? 0 : error;
    }
    do {
        if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0)
            strings_add(names, windows_utf8(found.cFileName));
    } while (FindNextFileW(search, &found));
    error = GetLastError() == ERROR_NO_MORE_FILES ? 0 : windows_error();
    FindClose(search);
    return error;
}

/* A folder cannot be locked here, so an event that is named after it stands in, for as long as anyone has it
 * open. A mutex would be freed when the thread that took it ends. */
intptr_t os_try_lock(const char *folder) {
    struct host host = os_host();
    struct file_status status;
    if (file_status(&host, folder, &status) != 0)
        return -1;
    char name[64];
    snprintf(name, sizeof name, "Global\\packgen-%" PRIx64 "-%" PRIx64, status.identity.volume,
             status.identity.number);
    HANDLE mark = CreateEventA(NULL, FALSE, FALSE, name);
    if (mark && GetLastError() == ERROR_ALREADY_EXISTS) {
        CloseHandle(mark);
        return OS_LOCKED;
    }
    return mark ? HandleToLong(mark) : -1;
}

static intptr_t disk_lock(struct host *host, const char *path) {
    (void)host;
    intptr_t lock;
    while ((lock = os_try_lock(path)) == OS_LOCKED)
        Sleep(RETRY_MILLISECONDS);
    return lock;
}

static void disk_unlock(struct host *host, intptr_t lock) {
    (void)host;
    if (lock >= 0)
        CloseHandle(LongToHandle((long)lock));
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
        .is_held = disk_is_held,
        .lock = disk_lock,
        .unlock = disk_unlock,
        .run = threads_run,
        .attempt = threads_attempt,
        .run_program = system_run_program,
    };
}
