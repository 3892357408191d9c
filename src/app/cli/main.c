#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/os/os.h"
#include "base/util/message.h"

#include <jansson.h>
#include <stdio.h>

static void *allocate_json(size_t size) {
    return mem_check(malloc(size));
}

int main(int argc, char **argv) {
    (void)argc;
    struct process process = os_start(argv);
    json_set_alloc_funcs(allocate_json, free);
    struct host host = os_host();
    int status = commands_run(&host, process.words);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_print(stderr, MESSAGE("packgen: error: cannot write to standard output"));
        status = EXIT_FAULT;
    }
    os_finish(&process, status);
    return status;
}
