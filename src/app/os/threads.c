#include "app/os/threads.h"

#include "app/os/os.h"
#include "app/os/system.h"
#include "base/util/message.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#define STACK_BYTES (8 << 20)

struct pool {
    const struct tasks *tasks;
    atomic_size_t next;
    pthread_mutex_t finishing;
};

struct attempt {
    void (*work)(void *context);
    void *context;
};

/* Whether another thread waits for this one. mem_exhausted is given no context that could tell. */
static _Thread_local bool may_give_up;

void mem_exhausted(void) {
    /* A thread that ends normally returns its argument, so NULL tells that it ran out of memory. */
    if (may_give_up)
        pthread_exit(NULL);
    os_say(MESSAGE("packgen: error: out of memory; try -j 1, or smaller sources"));
    _Exit(1);
}

/* musl would give a thread only 128 KiB of stack. */
static bool start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static bool ended_by_itself(pthread_t thread) {
    void *result = NULL;
    pthread_join(thread, &result);
    return result != NULL;
}

static void unlock(void *mutex) {
    pthread_mutex_unlock(mutex);
}

static void finish_task(struct pool *pool, size_t index) {
    pthread_mutex_lock(&pool->finishing);
    pthread_cleanup_push(unlock, &pool->finishing);
    pool->tasks->finished(pool->tasks->context, index);
    pthread_cleanup_pop(true);
}

static void *take_tasks(void *argument) {
    struct pool *pool = argument;
    for (size_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->tasks->count;) {
        pool->tasks->run(pool->tasks->context, index);
        if (pool->tasks->finished)
            finish_task(pool, index);
    }
    return pool;
}

static void *work_in_pool(void *pool) {
    may_give_up = true;
    return take_tasks(pool);
}

void threads_run(struct host *host, const struct tasks *tasks) {
    (void)host;
    struct pool pool = {tasks, 0, PTHREAD_MUTEX_INITIALIZER};
    size_t wanted = (size_t)(tasks->threads ? tasks->threads : system_processors()), started = 0;
    wanted = wanted < tasks->count ? wanted : tasks->count;
    pthread_t *workers = mem_alloc(wanted, sizeof *workers);
    /* A thread that cannot start only leaves more for the others. The caller works only if it is alone: it
     * must outlast the workers, which use its stack. */
    while (wanted > 1 && started < wanted && start_thread(&workers[started], work_in_pool, &pool))
        started++;
    if (!started)
        take_tasks(&pool);
    bool whole = true;
    for (size_t i = 0; i < started; i++)
        whole = ended_by_itself(workers[i]) && whole;
    free(workers);
    pthread_mutex_destroy(&pool.finishing);
    if (!whole)
        mem_exhausted();
}

static void *make_attempt(void *argument) {
    const struct attempt *attempt = argument;
    may_give_up = true;
    attempt->work(attempt->context);
    return argument;
}

bool threads_attempt(struct host *host, void (*work)(void *context), void *context) {
    (void)host;
    struct attempt attempt = {work, context};
    pthread_t thread;
    return start_thread(&thread, make_attempt, &attempt) && ended_by_itself(thread);
}
