#include "app/os/windows.h"

#include <errno.h>
#include <string.h>

wchar_t *windows_text(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = mem_alloc((size_t)count, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *windows_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = mem_alloc((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

char *windows_utf8_path(const wchar_t *path) {
    bool shared = wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0;
    char *text = windows_utf8(path + (shared ? 6 : wcsncmp(path, L"\\\\?\\", 4) == 0 ? 4 : 0));
    if (shared)
        text[0] = '/';
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    return text;
}

/* The headers of MinGW 10 lack these. */
#ifndef ERROR_CLOUD_FILE_PROVIDER_NOT_RUNNING
#define ERROR_CLOUD_FILE_PROVIDER_NOT_RUNNING 362
#define ERROR_CLOUD_FILE_AUTHENTICATION_FAILED 386
#define ERROR_CLOUD_FILE_NETWORK_UNAVAILABLE 388
#define ERROR_CLOUD_FILE_UNSUCCESSFUL 389
#endif

int windows_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NETNAME_DELETED:
    /* A file that OneDrive keeps only online. */
    case ERROR_CLOUD_FILE_PROVIDER_NOT_RUNNING:
    case ERROR_CLOUD_FILE_NETWORK_UNAVAILABLE:
    case ERROR_CLOUD_FILE_AUTHENTICATION_FAILED:
    case ERROR_CLOUD_FILE_UNSUCCESSFUL:
        return ENODEV;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EILSEQ;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_ACCESS_DENIED:
    case ERROR_LOGON_FAILURE:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    default:
        return EIO;
    }
}
