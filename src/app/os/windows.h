/* What the Windows files of src/app/os share. packgen's text is UTF-8, and that of Windows is UTF-16. */
#pragma once

#include "base/util/host.h"

#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Each result is malloc'ed. */
wchar_t *windows_text(const char *text);
char *windows_utf8(const wchar_t *text);

/* Also turns backslashes to slashes, and takes off the prefix of a long path. */
char *windows_utf8_path(const wchar_t *path);

HANDLE windows_handle(FILE *stream);

/* The errno value that is nearest to the thread's last error. */
int windows_error(void);
