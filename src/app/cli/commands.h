/* The commands, a file each. Each returns the exit status. Its help is templates/help/<name>.txt. */
#pragma once

#include "app/cli/arguments.h"
#include "base/util/host.h"

/* Runs the command that the words name, which end with NULL, or prints help. */
int commands_run(struct host *host, char **words);

int command_build(struct arguments *arguments);
int command_deploy(struct arguments *arguments);
int command_import(struct arguments *arguments);
int command_init(struct arguments *arguments);
int command_add(struct arguments *arguments);
int command_sprite(struct arguments *arguments);
int command_patch(struct arguments *arguments);
int command_verify(struct arguments *arguments);
int command_preview(struct arguments *arguments);
int command_studio(struct arguments *arguments);

/* What `verify` does once it has its path. */
int verify_path(struct host *host, const char *path);
