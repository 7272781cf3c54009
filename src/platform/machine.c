#include "platform/machine.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "platform/linux/cgroup.h"

/* Columns of /proc/self/statm, from 0. */
enum { MAPPED_PAGES = 0, DATA_PAGES = 5 };

int os_usable_cores(void)
{
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, fmin((double)cores, ceil(os_cgroup_cores(""))));
}

/* 0 where there is no /proc. */
static double bytes_in_use(int column)
{
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file) {
        return 0;
    }
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    long pages = 0;
    for (int index = 0; rest && index <= column; index++) {
        pages = strtol(rest, &rest, 10);
    }
    return (double)pages * (double)sysconf(_SC_PAGESIZE);
}

static double resource_limit(int resource)
{
    struct rlimit limit;
    const bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? (double)limit.rlim_cur : INFINITY;
}

uint64_t os_usable_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, os_cgroup_memory(""));
    bytes = fmin(bytes, resource_limit(RLIMIT_RSS));
    bytes = fmin(bytes, resource_limit(RLIMIT_AS) - bytes_in_use(MAPPED_PAGES));
    bytes = fmin(bytes, resource_limit(RLIMIT_DATA) - bytes_in_use(DATA_PAGES));
    return (uint64_t)fmax(bytes, 0);
}
