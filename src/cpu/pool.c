#include "cpu/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct fsc_pool {
    pthread_mutex_t lock;
    pthread_cond_t work_offered;
    pthread_cond_t work_finished;
    int seats; /* how many more threads may join the current run */
    int joined;
    int busy;
    bool stopping;

    fsc_pool_task *run;
    void *data;
    int tasks;
    atomic_int next_task;

    int started;
    pthread_t threads[];
};

/* 0 where there is no quota. */
static long quota_in_cores(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) {
        return 0;
    }
    const bool have_line = fgets(line, sizeof line, file) != NULL;
    (void)fclose(file);
    char *rest = line;
    const long quota = have_line ? strtol(line, &rest, 10) : 0;
    const long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

int fsc_usable_cores(void)
{
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    const long quota = quota_in_cores();
    if (quota > 0 && quota < cores) {
        return (int)quota;
    }
    return cores > 1 ? (int)cores : 1;
}

static void take_tasks(fsc_pool *pool, int worker)
{
    for (int task; (task = atomic_fetch_add(&pool->next_task, 1)) < pool->tasks;) {
        pool->run(pool->data, task, worker);
    }
}

static void *serve(void *argument)
{
    fsc_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->seats == 0) {
            pthread_cond_wait(&pool->work_offered, &pool->lock);
            continue;
        }
        const int worker = ++pool->joined;
        pool->seats--;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_tasks(pool, worker);
        pthread_mutex_lock(&pool->lock);
        pool->seats = 0;
        if (--pool->busy == 0) {
            pthread_cond_signal(&pool->work_finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* The host's signals stay with the host's threads, but for those that a fault raises. */
static void start_threads(fsc_pool *pool, int count)
{
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    while (pool->started < count &&
           pthread_create(&pool->threads[pool->started], NULL, serve, pool) == 0) {
        pool->started++;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

fsc_status fsc_pool_create(int threads, fsc_pool **pool, fsc_error *error)
{
    fsc_pool *made = calloc(1, sizeof *made + (size_t)threads * sizeof(pthread_t));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for %d threads", threads);
    }
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->work_offered, NULL);
    pthread_cond_init(&made->work_finished, NULL);
    start_threads(made, threads - 1);
    if (made->started < threads - 1) {
        const int running = made->started + 1;
        fsc_pool_destroy(made);
        return fsc_fail(error, FSC_ERROR_MEMORY, "the system allowed only %d of %d threads",
                        running, threads);
    }
    *pool = made;
    return FSC_OK;
}

void fsc_pool_destroy(fsc_pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->work_offered);
    for (int index = 0; index < pool->started; index++) {
        pthread_join(pool->threads[index], NULL);
    }
    pthread_cond_destroy(&pool->work_finished);
    pthread_cond_destroy(&pool->work_offered);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

/* The caller waits only for threads that joined, so one that is slow to wake delays nobody. */
void fsc_pool_run(fsc_pool *pool, int tasks, fsc_pool_task *run, void *data)
{
    pthread_mutex_lock(&pool->lock);
    pool->run = run;
    pool->data = data;
    pool->tasks = tasks;
    atomic_store(&pool->next_task, 0);
    pool->joined = 0;
    pool->seats = tasks > pool->started ? pool->started : (tasks > 0 ? tasks - 1 : 0);
    const bool shared = pool->seats > 0;
    pthread_mutex_unlock(&pool->lock);
    if (shared) {
        pthread_cond_broadcast(&pool->work_offered);
    }

    take_tasks(pool, 0);

    pthread_mutex_lock(&pool->lock);
    pool->seats = 0;
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->work_finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
