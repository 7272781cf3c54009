#include "platform/clock.h"

#include <math.h>
#include <time.h>

static int64_t read_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

double os_clock_seconds(void)
{
    return (double)read_clock(CLOCK_MONOTONIC) / 1e9;
}

double os_thread_seconds(void)
{
    return (double)read_clock(CLOCK_THREAD_CPUTIME_ID) / 1e9;
}

int64_t os_calendar_nanoseconds(void)
{
    return read_clock(CLOCK_REALTIME);
}

void os_sleep(double seconds)
{
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}
