#include "app/cli/progress.h"

#include "app/os/os.h"

#include <string.h>

#define BAR_WIDTH 30
#define FIRST_DRAW_SECONDS 0.25
#define REDRAW_SECONDS 0.05

struct progress progress_start(bool wanted) {
    double now = os_seconds();
    return (struct progress){now, now + FIRST_DRAW_SECONDS, .enabled = wanted && os_is_terminal(stderr)};
}

void progress_update(void *context, size_t done, size_t total) {
    struct progress *progress = context;
    double now = os_seconds();
    if (!progress->enabled || now < progress->next_draw)
        return;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', BAR_WIDTH * done / total);
    fprintf(stderr, "\r[%s] %zu/%zu", bar, done, total);
    progress->next_draw = now + REDRAW_SECONDS;
    progress->drawn = true;
}

double progress_finish(struct progress *progress) {
    if (progress->drawn)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 16, "");
    return os_seconds() - progress->start;
}
