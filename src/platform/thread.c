#include "platform/thread.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Linux's C libraries all define the static initialisers of these types as zeros. */
_Static_assert(sizeof(pthread_mutex_t) <= sizeof(os_mutex), "os_mutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(os_condition), "os_condition is too small");
_Static_assert(sizeof(pthread_once_t) <= sizeof(os_once_flag), "os_once_flag is too small");
_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "os_thread is too small");

/* A loaded filter may recurse until the stack is full. A handler that reports the crash can then
 * run only on a spare stack, which each thread must have for itself. */
static void *enter_thread(void *argument)
{
    const os_thread *thread = argument;
    char spare_stack[1 << 15];
    stack_t previous;
    const bool replaced =
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &previous) ==
        0;
    thread->function(thread->data);
    if (replaced) {
        sigaltstack(&previous, NULL);
    }
    return NULL;
}

fsc_status os_thread_start(os_thread *thread, os_thread_function *function, void *data,
                           fsc_error *error)
{
    *thread = (os_thread){.function = function, .data = data};
    pthread_t handle;
    const int failure = pthread_create(&handle, NULL, enter_thread, thread);
    if (failure) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    memcpy(thread->storage, &handle, sizeof handle);
    return FSC_OK;
}

/* A new thread inherits its creator's signal mask. */
fsc_status os_thread_start_without_signals(os_thread *thread, os_thread_function *function,
                                           void *data, fsc_error *error)
{
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    sigdelset(&blocked, SIGTRAP);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    const fsc_status status = os_thread_start(thread, function, data, error);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return status;
}

void os_thread_join(os_thread *thread)
{
    pthread_t handle;
    memcpy(&handle, thread->storage, sizeof handle);
    pthread_join(handle, NULL);
}

void os_mutex_lock(os_mutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void os_mutex_unlock(os_mutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void os_condition_wait(os_condition *condition, os_mutex *mutex)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

bool os_condition_wait_until(os_condition *condition, os_mutex *mutex, double deadline)
{
    const struct timespec until = {(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    return pthread_cond_clockwait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex,
                                  CLOCK_MONOTONIC, &until) == 0;
}

void os_condition_signal(os_condition *condition)
{
    pthread_cond_signal((pthread_cond_t *)condition);
}

void os_condition_broadcast(os_condition *condition)
{
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void os_once(os_once_flag *flag, void (*function)(void))
{
    pthread_once((pthread_once_t *)flag, function);
}

int64_t os_process_id(void)
{
    return getpid();
}
