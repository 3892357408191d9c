/* Lets a user give up long work from another thread. The work itself looks at the wish between its steps. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#define MESSAGE_CANCELLED MESSAGE("that was cancelled, and the project is as it was")

/* How often work that only waits looks at the wish. */
#define CANCEL_EVERY_MS 50

enum { CANCEL_CLOSED, CANCEL_OPEN, CANCEL_WISHED };

/* Starts zeroed. Each function accepts NULL, for work that nobody can give up. */
struct cancel {
    atomic_int state;
};

/* Begins work that leaves nothing half done if it is given up. */
static inline void cancel_open(struct cancel *cancel) {
    if (cancel)
        cancel->state = CANCEL_OPEN;
}

/* Does nothing unless such work is going on. */
static inline void cancel_wish(struct cancel *cancel) {
    int open = CANCEL_OPEN;
    if (cancel)
        atomic_compare_exchange_strong(&cancel->state, &open, CANCEL_WISHED);
}

static inline bool cancel_is_wished(const struct cancel *cancel) {
    return cancel && cancel->state == CANCEL_WISHED;
}

/* Ends that work. Returns true if it was given up, and its results must be thrown away. */
static inline bool cancel_close(struct cancel *cancel) {
    return cancel && atomic_exchange(&cancel->state, CANCEL_CLOSED) == CANCEL_WISHED;
}
