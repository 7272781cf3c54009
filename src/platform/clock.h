/* Clocks. Any thread may read them. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

#include <stdint.h>

/* For measuring spans: this clock starts at no particular moment, and never goes back. */
double os_clock_seconds(void);
/* The processor time that the calling thread has used. */
double os_thread_seconds(void);
/* The time since 1970, as a file's times have it. This jumps when the clock is set. */
int64_t os_calendar_nanoseconds(void);
/* A signal may end the sleep early. */
void os_sleep(double seconds);

#endif
