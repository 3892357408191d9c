/* Runs numbered tasks on several threads. */
#pragma once

#include <stddef.h>

/* The processors that this process may use. */
int pool_default_threads(void);

/* Calls task(context, i) once for each i below `count`, starting them in order, and returns when all have
 * ended. The calling thread is one of the `threads`. */
void pool_run(size_t count, int threads, void (*task)(void *context, size_t index), void *context);
