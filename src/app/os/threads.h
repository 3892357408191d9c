/* Tasks on threads. A thread on which memory runs out ends, and whoever waits for it is told. */
#pragma once

#include "base/util/host.h"

/* The `run` and `attempt` of the host on disk. */
void threads_run(struct host *host, const struct tasks *tasks);
bool threads_attempt(struct host *host, void (*work)(void *context), void *context);
