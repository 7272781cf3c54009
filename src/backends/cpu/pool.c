#include "backends/cpu/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "platform/thread.h"

struct fsc_pool {
    os_mutex lock;
    os_condition work_offered;
    os_condition work_finished;
    int openings; /* how many more threads may join the current run */
    int joined;
    int busy;
    bool stopping;

    fsc_pool_task *run;
    void *data;
    int tasks;
    atomic_int next_task;

    int64_t process; /* that started the threads */
    int started;
    os_thread threads[];
};

static void take_tasks(fsc_pool *pool, int worker)
{
    for (int task; (task = atomic_fetch_add(&pool->next_task, 1)) < pool->tasks;) {
        pool->run(pool->data, task, worker);
    }
}

static void serve(void *argument)
{
    fsc_pool *pool = argument;
    os_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->openings == 0) {
            os_condition_wait(&pool->work_offered, &pool->lock);
            continue;
        }
        const int worker = ++pool->joined;
        pool->openings--;
        pool->busy++;
        os_mutex_unlock(&pool->lock);
        take_tasks(pool, worker);
        os_mutex_lock(&pool->lock);
        pool->openings = 0;
        if (--pool->busy == 0) {
            os_condition_signal(&pool->work_finished);
        }
    }
    os_mutex_unlock(&pool->lock);
}

fsc_status fsc_pool_create(int threads, fsc_pool **pool, fsc_error *error)
{
    fsc_pool *made = calloc(1, sizeof *made + (size_t)threads * sizeof(os_thread));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for %d threads", threads);
    }
    made->process = os_process_id();
    while (made->started < threads - 1 &&
           os_thread_start_without_signals(&made->threads[made->started], serve, made, NULL) ==
               FSC_OK) {
        made->started++;
    }
    if (made->started < threads - 1) {
        const int running = made->started + 1;
        fsc_pool_destroy(made);
        return fsc_fail(error, FSC_ERROR_MEMORY, "the system allowed only %d of %d threads",
                        running, threads);
    }
    *pool = made;
    return FSC_OK;
}

/* A forked child has a copy of the pool, in which the lock may be held and threads seem to wait. */
static bool has_threads(const fsc_pool *pool)
{
    return pool->started > 0 && pool->process == os_process_id();
}

void fsc_pool_destroy(fsc_pool *pool)
{
    if (pool && has_threads(pool)) {
        os_mutex_lock(&pool->lock);
        pool->stopping = true;
        os_mutex_unlock(&pool->lock);
        os_condition_broadcast(&pool->work_offered);
        for (int index = 0; index < pool->started; index++) {
            os_thread_join(&pool->threads[index]);
        }
    }
    free(pool);
}

/* The caller waits only for threads that joined, so one that is slow to wake delays nobody. */
void fsc_pool_run(fsc_pool *pool, int tasks, fsc_pool_task *run, void *data)
{
    if (tasks < 2 || !has_threads(pool)) {
        for (int task = 0; task < tasks; task++) {
            run(data, task, 0);
        }
        return;
    }
    os_mutex_lock(&pool->lock);
    pool->run = run;
    pool->data = data;
    pool->tasks = tasks;
    atomic_store(&pool->next_task, 0);
    pool->joined = 0;
    pool->openings = tasks > pool->started ? pool->started : tasks - 1;
    os_mutex_unlock(&pool->lock);
    os_condition_broadcast(&pool->work_offered);

    take_tasks(pool, 0);

    os_mutex_lock(&pool->lock);
    pool->openings = 0;
    while (pool->busy > 0) {
        os_condition_wait(&pool->work_finished, &pool->lock);
    }
    os_mutex_unlock(&pool->lock);
}
