/* Printing to a console. The C library would hand it UTF-8 a byte at a time, to be read in its code page, so
 * the linker sends each call that prints text here. */
#include "app/os/os.h"
#include "app/os/windows.h"

#include <io.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names. */
size_t __real_fwrite(const void *data, size_t size, size_t count, FILE *stream);
size_t __wrap_fwrite(const void *data, size_t size, size_t count, FILE *stream);
int __wrap_fputs(const char *text, FILE *stream);
int __wrap_puts(const char *text);
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

HANDLE windows_handle(FILE *stream) {
    return LongToHandle((long)_get_osfhandle(_fileno(stream)));
}

bool os_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(windows_handle(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

size_t __wrap_fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    HANDLE console = windows_handle(stream);
    if (!GetConsoleMode(console, &(DWORD){0}))
        return __real_fwrite(data, size, count, stream);
    fflush(stream);
    char *text = mem_copy(data, size * count);
    wchar_t *wide = windows_text(text);
    bool written = WriteConsoleW(console, wide, (DWORD)wcslen(wide), &(DWORD){0}, NULL);
    free(wide);
    free(text);
    return written ? count : 0;
}

int __wrap_fputs(const char *text, FILE *stream) {
    size_t length = strlen(text);
    return __wrap_fwrite(text, 1, length, stream) == length ? 0 : EOF;
}

int __wrap_puts(const char *text) {
    return __wrap_fputs(text, stdout) == EOF ? EOF : __wrap_fputs("\n", stdout);
}

int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments) {
    char *text = mem_vformat(format, arguments);
    int length = __wrap_fputs(text, stream) == EOF ? -1 : (int)strlen(text);
    free(text);
    return length;
}
