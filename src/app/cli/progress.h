/* A progress bar on standard error. It is drawn only on a terminal, and once a job has run for a moment. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct progress {
    double start, next_draw; /* by os_seconds */
    bool enabled, drawn;
};

struct progress progress_start(bool wanted);

/* Fits build_options.progress, with a struct progress as its context. */
void progress_update(void *progress, size_t done, size_t total);

/* Erases the bar, and returns the seconds since the start. */
double progress_finish(struct progress *progress);
