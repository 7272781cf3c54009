/* What this process may use, within the limits of its container or its Slurm job. */
#ifndef IO_MACHINE_H
#define IO_MACHINE_H

#include <stdint.h>

int machine_cores(void);
uint64_t machine_memory_bytes(void);

#endif
