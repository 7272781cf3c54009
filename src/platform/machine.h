/* How much of the machine this process may use, within the limits of its shell, its container or
 * its Slurm job. Each call asks the system afresh, and reads a few small files to do so. */
#ifndef PLATFORM_MACHINE_H
#define PLATFORM_MACHINE_H

#include <stdint.h>

/* The cores that it may run on, or fewer if it has a quota of processor time. At least 1. */
int os_usable_cores(void);

/* Bytes: the least of the machine's memory, its control groups' limits, `ulimit -m`, and what
 * `ulimit -v` and `ulimit -d` leave beyond what is already mapped. Those two also count memory that
 * is only reserved, such as a thread's stack, so each new thread makes this smaller. */
uint64_t os_usable_memory(void);

#endif
