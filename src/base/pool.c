#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct pool {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
};

int pool_default_threads(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static void *work(void *argument) {
    struct pool *pool = argument;
    for (size_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->task(pool->context, index);
    return NULL;
}

void pool_run(size_t count, int threads, void (*task)(void *context, size_t index), void *context) {
    struct pool pool = {.task = task, .context = context, .count = count};
    pthread_t *workers = mem_alloc((size_t)threads, sizeof *workers);
    size_t started = 0;
    /* A thread that cannot start only leaves more for the others. */
    while (started + 1 < (size_t)threads && started + 1 < count &&
           pthread_create(&workers[started], NULL, work, &pool) == 0)
        started++;
    work(&pool);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    free(workers);
}
