/* Starting other programs on Windows. */
#include "app/os/os.h"
#include "app/os/system.h"
#include "app/os/windows.h"
#include "base/util/path.h"

#include <errno.h>
#include <shellapi.h>

#define LONGEST_PATH 32768

/* Looks beside packgen.exe and on the PATH, but not in the current folder, which may hold anyone's files. */
static wchar_t *find_program(const char *name) {
    wchar_t *found = mem_alloc(LONGEST_PATH, sizeof *found), *file = windows_text(name);
    wchar_t *own = mem_alloc(LONGEST_PATH, sizeof *own);
    GetModuleFileNameW(NULL, own, LONGEST_PATH - 1);
    wchar_t *last = wcsrchr(own, '\\');
    if (last)
        last[1] = 0;
    const wchar_t *folders = _wgetenv(L"PATH");
    if (!(last && SearchPathW(own, file, L".exe", LONGEST_PATH, found, NULL)) &&
        !(folders && *folders && SearchPathW(folders, file, L".exe", LONGEST_PATH, found, NULL))) {
        free(found);
        found = NULL;
    }
    free(own);
    free(file);
    return found;
}

/* A program splits its own command line, in which backslashes are special only before a quote. */
static wchar_t *join_words(const char *const *words) {
    struct buffer line = {0};
    for (; *words; words++) {
        buffer_add_string(&line, line.size ? " \"" : "\"");
        size_t backslashes = 0;
        for (const char *at = *words;; at++) {
            for (size_t more = *at == '"' ? backslashes + 1 : !*at ? backslashes : 0; more; more--)
                buffer_add_char(&line, '\\');
            if (!*at)
                break;
            buffer_add_char(&line, *at);
            backslashes = *at == '\\' ? backslashes + 1 : 0;
        }
        buffer_add_char(&line, '"');
    }
    wchar_t *wide = windows_text(buffer_string(&line));
    buffer_free(&line);
    return wide;
}

static int start(const char *const *words, HANDLE output, PROCESS_INFORMATION *child) {
    wchar_t *program = find_program(words[0]);
    if (!program)
        return ENOENT;
    wchar_t *line = join_words(words);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW streams = {
        .cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
    int error =
        CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &streams, child) ? 0 : windows_error();
    free(line);
    free(program);
    return error;
}

/* Waits until the program has printed something or ended. False if it was cancelled first. */
static bool await_output(const struct host *host, HANDLE pipe, HANDLE program) {
    for (DWORD waiting = 0; !cancel_is_wished(host->cancel);)
        if (!PeekNamedPipe(pipe, NULL, 0, NULL, &waiting, NULL) || waiting ||
            WaitForSingleObject(program, CANCEL_EVERY_MS) != WAIT_TIMEOUT)
            return true;
    return false;
}

int system_run_program(struct host *host, const char *const *words, struct program_result *result) {
    HANDLE reading, writing;
    if (!CreatePipe(&reading, &writing, NULL, 0))
        return windows_error();
    PROCESS_INFORMATION child;
    int error = start(words, writing, &child);
    CloseHandle(writing);
    char piece[4096];
    for (DWORD got; !error && await_output(host, reading, child.hProcess) &&
                    ReadFile(reading, piece, sizeof piece, &got, NULL);)
        if (result->messages.size < MOST_PROGRAM_MESSAGES)
            buffer_add(&result->messages, piece, got);
    CloseHandle(reading);
    if (error)
        return error;
    DWORD status = 1;
    if (cancel_is_wished(host->cancel))
        TerminateProcess(child.hProcess, status);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    result->status = (int)status;
    return cancel_is_wished(host->cancel) ? ECANCELED : 0;
}

bool os_open_browser(const char *address) {
    /* Results up to 32 are errors. */
    return (intptr_t)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > 32;
}
