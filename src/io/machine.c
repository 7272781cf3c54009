#include "io/machine.h"

#include "io/file.h"
#include "io/path.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_TEXT_BYTES = 1 << 16 };

/* A control group's file holds "max", an amount, or an amount and the period that it is for. */
static double read_limit(const char *group, const char *name)
{
    char *path = path_format("/sys/fs/cgroup%s/%s", group, name);
    buffer text = {0};
    double limit = INFINITY;
    if (path && file_read(path, MOST_TEXT_BYTES, &text, NULL) == FSC_OK) {
        char *rest = NULL;
        double amount = strtod((const char *)text.bytes, &rest);
        limit = amount > 0 ? amount / fmax(strtod(rest, NULL), 1) : INFINITY;
    }
    buffer_destroy(&text);
    free(path);
    return limit;
}

/* The tightest limit of this process's control group and those above it. */
static double group_limit(const char *name)
{
    buffer text = {0};
    double limit = INFINITY;
    file_read("/proc/self/cgroup", MOST_TEXT_BYTES, &text, NULL);
    char *group = text.bytes ? strstr((char *)text.bytes, "0::/") : NULL;
    for (char *end = group ? strchrnul(group, '\n') : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        limit = fmin(limit, read_limit(group + strlen("0::"), name));
    }
    buffer_destroy(&text);
    return limit;
}

int machine_cores(void)
{
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, fmin((double)cores, ceil(group_limit("cpu.max"))));
}

uint64_t machine_memory_bytes(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit allowed;
    if (getrlimit(RLIMIT_RSS, &allowed) == 0) {
        bytes = fmin(bytes, (double)allowed.rlim_cur);
    }
    return (uint64_t)fmin(bytes, group_limit("memory.max"));
}
