/* Threads that share numbered tasks. In a forked child, which has none of them, the caller does
 * every task itself. */
#ifndef FSC_BACKENDS_CPU_POOL_H
#define FSC_BACKENDS_CPU_POOL_H

#include <filterscope/error.h>

typedef struct fsc_pool fsc_pool;

/* `worker` is below the number of threads, and no two tasks have the same one at once. */
typedef void fsc_pool_task(void *data, int task, int worker);

/* The caller of fsc_pool_run is one of the `threads`. */
fsc_status fsc_pool_create(int threads, fsc_pool **pool, fsc_error *error);
void fsc_pool_destroy(fsc_pool *pool);

/* Returns when every task has run. */
void fsc_pool_run(fsc_pool *pool, int tasks, fsc_pool_task *run, void *data);

#endif
