/* This process on Windows: its arguments, console, clock and socket. */
#include <winsock2.h>

#include "app/os/os.h"
#include "app/os/system.h"
#include "app/os/windows.h"
#include "base/util/path.h"

#include <bcrypt.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shlobj.h>
#include <string.h>

#define CLOSING_MILLISECONDS 4000

/* From the C library. It splits the command line, and expands patterns such as *.gif, which no shell does
 * here. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *start_info);

int system_processors(void) {
    DWORD_PTR allowed, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed
               ? __builtin_popcountll(allowed)
               : 1;
}

static char **command_line(void) {
    int count = 0;
    wchar_t **wide, **environment;
    if (__wgetmainargs(&count, &wide, &environment, true, &(int){0}) < 0)
        mem_exhausted();
    char **words = mem_alloc((size_t)count + 1, sizeof *words);
    for (int i = 1; i < count; i++) {
        words[i - 1] = windows_utf8_path(wide[i]);
        /* The last backslash of "C:\my gifs\" hides the quote after it, and no path can hold a quote. */
        char *quote = strchr(words[i - 1], '"');
        if (quote && !quote[1])
            *quote = '/';
    }
    return words;
}

/* Explorer starts a program with nothing after its name, or with the full paths of what was dropped on it. */
static char **words_for_a_click(char **words, bool own_window) {
    struct host host = os_host();
    bool dropped = words[0] && path_root_length(words[0]) && file_kind(&host, words[0]) != FILE_MISSING;
    bool project = dropped && !words[1] &&
                   (file_kind(&host, words[0]) == FILE_FOLDER || text_ends_with(words[0], ".yml") ||
                    text_ends_with(words[0], ".yaml"));
    if (!project && !(own_window && (dropped || !words[0])))
        return words;
    if (dropped && !project)
        os_say(MESSAGE("Drop those files on the studio's page, which opens next."));
    char *studio[] = {"studio", "--open", project ? words[0] : NULL, NULL};
    free(words);
    return mem_copy(studio, sizeof studio);
}

static void prepare_stream(FILE *stream) {
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode;
    if (GetConsoleMode(windows_handle(stream), &mode))
        SetConsoleMode(windows_handle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

struct process os_start(char **argv) {
    (void)argv;
    /* An empty drive should fail the call, and show no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    prepare_stream(stdout);
    prepare_stream(stderr);
    bool own_window = GetConsoleProcessList((DWORD[2]){0}, 2) == 1 && os_is_terminal(stdout);
    char **typed = command_line(), *first = typed[0];
    char **words = words_for_a_click(typed, own_window);
    return (struct process){.words = words, .clicked = own_window && words[0] != first};
}

void os_finish(const struct process *process, int status) {
    if (process->clicked && status != 0) {
        os_say(MESSAGE("Press Enter to close this window."));
        getchar();
    }
}

/* A handler is given no context, so it finds the event by its name. The event lasts while a handle is open.
 */
static HANDLE open_stop_event(void) {
    char name[32];
    snprintf(name, sizeof name, "packgen-stop-%lu", GetCurrentProcessId());
    return CreateEventA(NULL, FALSE, FALSE, name);
}

static BOOL WINAPI note_stop(DWORD kind) {
    SetEvent(open_stop_event());
    /* When the window is closed, the process ends as soon as this returns. */
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT)
        Sleep(CLOSING_MILLISECONDS);
    return TRUE;
}

void os_catch_stops(void) {
    SetConsoleCtrlHandler(note_stop, TRUE);
}

void os_release_stops(void) {
    SetConsoleCtrlHandler(note_stop, FALSE);
}

bool os_pause(int milliseconds) {
    fflush(NULL);
    HANDLE stop = open_stop_event();
    DWORD result = WaitForSingleObject(stop, milliseconds == PAUSE_FOR_EVER ? INFINITE : (DWORD)milliseconds);
    CloseHandle(stop);
    return result == WAIT_TIMEOUT;
}

double os_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

/* Windows already keeps other users out of this part of a profile. */
const struct language *system_language(void) {
    char code[9] = "", region[9] = "", locale[20];
    LCID menus = MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT);
    GetLocaleInfoA(menus, LOCALE_SISO639LANGNAME, code, sizeof code);
    GetLocaleInfoA(menus, LOCALE_SISO3166CTRYNAME, region, sizeof region);
    snprintf(locale, sizeof locale, "%s_%s", code, region);
    return language_choose(locale);
}

char *os_private_folder(struct host *host) {
    const wchar_t *setting = _wgetenv(L"LOCALAPPDATA");
    if (!setting || !*setting)
        return NULL;
    char *local = windows_utf8_path(setting), *folder = path_join(local, "packgen");
    free(local);
    if (folder_make(host, folder) == 0)
        return folder;
    free(folder);
    return NULL;
}

static bool is_current_within(struct host *host, const wchar_t *folder) {
    char *path = windows_utf8_path(folder), *real = file_real_path(host, path);
    bool is_within = real && file_lies_within(host, ".", real);
    free(real);
    free(path);
    return is_within;
}

/* A program that is opened inside a zip starts in a temporary folder, and one that is run as administrator
 * may start in that of Windows. */
char *os_projects_folder(struct host *host) {
    wchar_t folder[MAX_PATH + 1] = {0};
    bool is_unfit = (GetTempPathW(MAX_PATH, folder) && is_current_within(host, folder)) ||
                    (GetWindowsDirectoryW(folder, MAX_PATH) && is_current_within(host, folder));
    if (!is_unfit ||
        FAILED(SHGetFolderPathW(NULL, CSIDL_PERSONAL | CSIDL_FLAG_CREATE, NULL, SHGFP_TYPE_CURRENT, folder)))
        return file_real_path(host, ".");
    return windows_utf8_path(folder);
}

bool os_random(void *data, size_t size) {
    return BCryptGenRandom(NULL, data, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

int os_listen(int *port, intptr_t *listener) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    SOCKET made =
        WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) != 0
            ? INVALID_SOCKET
            : WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (made == INVALID_SOCKET)
        return EIO;
    if (setsockopt(made, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&(BOOL){TRUE}, sizeof(BOOL)) != 0 ||
        ioctlsocket(made, (long)FIONBIO, &(u_long){1}) != 0 ||
        bind(made, (struct sockaddr *)&address, size) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0) {
        int error = WSAGetLastError();
        closesocket(made);
        return error == WSAEADDRINUSE ? EADDRINUSE : error == WSAEACCES ? EACCES : EIO;
    }
    *port = ntohs(address.sin_port);
    *listener = (intptr_t)made;
    return 0;
}
