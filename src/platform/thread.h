/* Threads, and the means to make them wait for each other.
 *
 * A zeroed mutex, condition or once flag is ready for use, and needs no destroying. None of them,
 * nor a running thread's struct, may be moved or copied. */
#ifndef PLATFORM_THREAD_H
#define PLATFORM_THREAD_H

#include <filterscope/error.h>

/* Each `storage` is room for the system's own type, which this header does not show. */
typedef struct os_mutex {
    uint64_t storage[8];
} os_mutex;

typedef struct os_condition {
    uint64_t storage[8];
} os_condition;

typedef struct os_once_flag {
    uint64_t storage[2];
} os_once_flag;

typedef void os_thread_function(void *data);

typedef struct os_thread {
    uint64_t storage[1];
    os_thread_function *function;
    void *data;
} os_thread;

/* Calls `function(data)` on a new thread, which must be joined. Fails with FSC_ERROR_MEMORY. */
fsc_status os_thread_start(os_thread *thread, os_thread_function *function, void *data,
                           fsc_error *error);
/* The same for the library's threads, which must leave the host's signals to the host's threads.
 * Only the signals that a fault raises reach this one. */
fsc_status os_thread_start_without_signals(os_thread *thread, os_thread_function *function,
                                           void *data, fsc_error *error);
void os_thread_join(os_thread *thread);

/* Not recursive. */
void os_mutex_lock(os_mutex *mutex);
void os_mutex_unlock(os_mutex *mutex);

/* Both waits unlock `mutex` while they sleep, and may wake for no reason: call them in a loop. */
void os_condition_wait(os_condition *condition, os_mutex *mutex);
/* `deadline` is a reading of os_clock_seconds. Returns false once that has passed. */
bool os_condition_wait_until(os_condition *condition, os_mutex *mutex, double deadline);
void os_condition_signal(os_condition *condition);
void os_condition_broadcast(os_condition *condition);

/* The first caller with this flag runs `function`; any other waits until it has returned. */
void os_once(os_once_flag *flag, void (*function)(void));

/* A forked child has none of its parent's threads. It can tell by this, which differs there. */
int64_t os_process_id(void);

#endif
