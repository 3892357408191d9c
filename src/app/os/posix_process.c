/* This process on Linux: its signals, clock, terminal and socket. */
#include "app/os/os.h"
#include "app/os/system.h"
#include "base/util/path.h"

#include <errno.h>
#include <malloc.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int system_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

struct process os_start(char **argv) {
    /* A limit on file size should fail the write, which is reported, and not kill the process. */
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_TRIM_THRESHOLD
    /* Each animation needs much the same buffers as the last. glibc would hand them back to the system in
     * between. */
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
    return (struct process){.words = argv + (argv[0] != NULL)};
}

void os_finish(const struct process *process, int status) {
    (void)process, (void)status;
}

static sigset_t stop_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    /* Under nohup, a closed terminal is not a request to stop. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&stops, SIGHUP);
    return stops;
}

void os_catch_stops(void) {
    sigset_t stops = stop_signals();
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
}

void os_release_stops(void) {
    sigset_t stops = stop_signals();
    pthread_sigmask(SIG_UNBLOCK, &stops, NULL);
}

bool os_pause(int milliseconds) {
    sigset_t stops = stop_signals();
    if (milliseconds == PAUSE_FOR_EVER)
        return sigwait(&stops, &(int){0}) != 0;
    return sigtimedwait(&stops, NULL,
                        &(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}) < 0;
}

double os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool os_is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && text_equal(kind, "dumb"));
}

const struct language *system_language(void) {
    return NULL;
}

char *os_private_folder(struct host *host) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    char *folder = state && state[0] == '/' ? path_join(state, "packgen")
                   : home && home[0] == '/' ? path_join(home, ".local/state/packgen")
                                            : NULL;
    if (folder && folder_make(host, folder) == 0 && chmod(folder, 0700) == 0)
        return folder;
    free(folder);
    return NULL;
}

char *os_projects_folder(struct host *host) {
    return file_real_path(host, ".");
}

bool os_random(void *data, size_t size) {
    return getentropy(data, size) == 0;
}

int os_listen(int *port, intptr_t *listener) {
    /* A browser that hangs up must not end the server. */
    signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int made = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (made < 0)
        return errno;
    if (setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(made, (struct sockaddr *)&address, size) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0) {
        int error = errno;
        close(made);
        return error;
    }
    *port = ntohs(address.sin_port);
    *listener = made;
    return 0;
}
