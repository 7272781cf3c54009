/* How many threads a module's library may use for one picture. */
#ifndef IO_MODULES_THREADS_H
#define IO_MODULES_THREADS_H

#include "platform/machine.h"

/* Only a few, since a folder's files are already read side by side. */
static inline int module_thread_count(void)
{
    const int most = 8;
    int cores = os_usable_cores();
    return cores < most ? cores : most;
}

#endif
