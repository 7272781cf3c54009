/* What a crash does to this process. This is global state, so it is for the program. */
#ifndef PLATFORM_CRASH_H
#define PLATFORM_CRASH_H

/* From now on a crash, on any thread, prints `text` as it is to standard error and exits with 1.
 * The text is copied. */
void os_crash_with_message(const char *text);
/* From now on a crash ends the process by its signal, with no core file and no report. */
void os_crash_silently(void);

/* What a signal says of the code that it ended, such as "it used a bad address". */
const char *os_crash_cause(int signal_number);

#endif
