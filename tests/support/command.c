#include "support/command.h"

#include "support/testing.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_FILE ".command-output"

struct command_result command_run(struct scratch *scratch, const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, scratch->path);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, OUTPUT_FILE, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE(!error, "cannot run %s: %s", arguments[0], strerror(error));

    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child, "cannot wait for %s: %s", arguments[0], strerror(errno));
    return (struct command_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                                   (const char *)scratch_read(scratch, OUTPUT_FILE).data};
}
