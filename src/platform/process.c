#include "platform/process.h"

#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* Stacks may take one such share of the address space, and the heap's reservations another. */
enum { SHARES = 16 };

static atomic_int caught_signal;

static double address_space_limit(void)
{
    struct rlimit mapped = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = mapped;
    getrlimit(RLIMIT_AS, &mapped);
    getrlimit(RLIMIT_DATA, &data);
    const rlim_t least = mapped.rlim_cur < data.rlim_cur ? mapped.rlim_cur : data.rlim_cur;
    return least == RLIM_INFINITY ? INFINITY : (double)least;
}

static int count_in_a_share(size_t bytes_each)
{
    return (int)fmin(INT_MAX, fmax(1, address_space_limit() / SHARES / (double)bytes_each));
}

/* glibc gives each thread that allocates an arena of its own, which reserves 64 MiB. */
static void limit_arenas(void)
{
#ifdef M_ARENA_MAX
    if (isfinite(address_space_limit())) {
        mallopt(M_ARENA_MAX, count_in_a_share(64 << 20));
    }
#endif
}

/* A closed standard stream would give its number to the next file opened, and messages would land
 * in a picture. Each is opened the wrong way round, so that using it still fails. */
static void hold_standard_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

void os_process_prepare(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    hold_standard_streams();
    limit_arenas();
}

void os_keep_freed_memory(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int os_most_threads(void)
{
    size_t stack_bytes = 8 << 20;
    pthread_attr_t defaults;
    if (pthread_attr_init(&defaults) == 0) {
        pthread_attr_getstacksize(&defaults, &stack_bytes);
        pthread_attr_destroy(&defaults);
    }
    return count_in_a_share(stack_bytes);
}

static void record_signal(int number)
{
    atomic_store(&caught_signal, number);
}

static void catch_once(int number)
{
    const struct sigaction action = {.sa_handler = record_signal,
                                     .sa_flags = SA_RESTART | SA_RESETHAND};
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        sigaction(number, &action, NULL);
    }
}

void os_catch_interrupts(bool with_hangup)
{
    catch_once(SIGINT);
    catch_once(SIGTERM);
    if (with_hangup) {
        catch_once(SIGHUP);
    }
}

bool os_interrupted(void)
{
    return atomic_load(&caught_signal) != 0;
}

void os_exit_as_interrupted(void)
{
    raise(atomic_load(&caught_signal));
}
