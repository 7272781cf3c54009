/* This process as a whole: its signals, standard streams and heap. These change global state, so
 * they are for the program; the library must not call them. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <filterscope/api.h>

/* Call it first in main. Afterwards:
 * - a write to a closed pipe or past `ulimit -f` fails, where it would have ended the process;
 * - no file that is opened takes the place of a standard stream that was closed;
 * - the heap reserves only a small share of what `ulimit -v` allows. */
void os_process_prepare(void);

/* Makes the heap keep large blocks that are freed. Otherwise each goes back to the system, and the
 * next one is faulted in again page by page. */
void os_keep_freed_memory(void);

/* How many threads to run at most, so that their stacks leave most of what `ulimit -v` and
 * `ulimit -d` allow. At least 1. */
int os_most_threads(void);

/* From now on, the first Ctrl+C or request to terminate only makes os_interrupted true, and a
 * second ends the process. `with_hangup` treats the closing of the terminal likewise. A signal that
 * is ignored, as under nohup, stays ignored. */
void os_catch_interrupts(bool with_hangup);
/* Any thread may ask. */
bool os_interrupted(void);
/* Ends the process by the signal that was caught, which tells a calling script to stop too. */
void os_exit_as_interrupted(void);

#endif
