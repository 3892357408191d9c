/* Starting other programs on Linux. */
#include "app/os/os.h"
#include "app/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define KILLED_STATUS 128

/* Both streams go to `output`. The program gets none of the signals that this process blocks or ignores. */
static int start(const char *const *words, int output, short flags, pid_t *child) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, (short)(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | flags));
    int error = posix_spawnp(child, words[0], &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Waits until the program has printed something or ended. False if it was cancelled first. */
static bool await_output(const struct host *host, int pipe) {
    while (!cancel_is_wished(host->cancel))
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, CANCEL_EVERY_MS) != 0)
            return true;
    return false;
}

int system_run_program(struct host *host, const char *const *words, struct program_result *result) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    pid_t child;
    int error = start(words, ends[1], 0, &child), status = 0;
    close(ends[1]);
    char piece[4096];
    for (ssize_t got;
         !error && await_output(host, ends[0]) && (got = read(ends[0], piece, sizeof piece)) != 0;) {
        if (got < 0 && errno != EINTR)
            break;
        if (got > 0 && result->messages.size < MOST_PROGRAM_MESSAGES)
            buffer_add(&result->messages, piece, (size_t)got);
    }
    close(ends[0]);
    if (!error && cancel_is_wished(host->cancel))
        kill(child, SIGKILL);
    while (!error && waitpid(child, &status, 0) < 0)
        error = errno == EINTR ? 0 : errno;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : KILLED_STATUS + WTERMSIG(status);
    return !error && cancel_is_wished(host->cancel) ? ECANCELED : error;
}

bool os_open_browser(const char *address) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0)
        return false;
    /* In a session of its own, so that the Ctrl-C that stops packgen leaves the browser open. */
    int error = start((const char *[]){"xdg-open", address, NULL}, nowhere, POSIX_SPAWN_SETSID, &(pid_t){0});
    close(nowhere);
    return !error;
}
