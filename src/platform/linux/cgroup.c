#include "platform/linux/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Gives the limit that is set on the one group whose files are in `folder`. */
typedef double limit_reader(const char *folder);

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    const int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* A limit's file holds an amount, perhaps followed by the period that the amount is for. In place
 * of the amount, "max" or -1 means no limit. */
static double read_amount(const char *folder, const char *name)
{
    FILE *file = open_in(folder, name);
    if (!file) {
        return INFINITY;
    }
    char line[64];
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    const long long amount = rest ? strtoll(rest, &rest, 10) : 0;
    return amount > 0 ? (double)amount / fmax((double)strtoll(rest, NULL, 10), 1) : INFINITY;
}

static double version_1_cores(const char *folder)
{
    const double period = read_amount(folder, "cpu.cfs_period_us");
    return isinf(period) ? INFINITY : read_amount(folder, "cpu.cfs_quota_us") / period;
}

static double version_2_cores(const char *folder)
{
    return read_amount(folder, "cpu.max");
}

static double version_1_memory(const char *folder)
{
    return read_amount(folder, "memory.limit_in_bytes");
}

/* Past memory.max a process is killed; past memory.high it is slowed almost to a stop. */
static double version_2_memory(const char *folder)
{
    return fmin(read_amount(folder, "memory.max"), read_amount(folder, "memory.high"));
}

static bool lists_controller(char *list, const char *controller)
{
    for (const char *name; (name = strsep(&list, ","));) {
        if (strcmp(name, controller) == 0) {
            return true;
        }
    }
    return false;
}

/* Copies the path of this process's group from its line, "ID:CONTROLLER,CONTROLLER:PATH". */
static void find_group(const char *root, const char *controller, char group[PATH_MAX])
{
    group[0] = '\0';
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file) {
        return;
    }
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (rest && lists_controller(controllers, controller)) {
            snprintf(group, PATH_MAX, "%.*s", (int)strcspn(rest, "\n"), rest);
        }
    }
    fclose(file);
}

/* Version 1 has a tree for each controller. Version 2 has one tree, whose controller is "".
 * A container may see only its own group, mounted as the top; walking up finds that too. */
static double tightest_limit(const char *root, const char *controller, limit_reader *read_limit)
{
    char group[PATH_MAX];
    find_group(root, controller, group);
    double limit = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controller, group) <
            (int)sizeof folder) {
            limit = fmin(limit, read_limit(folder));
        }
    }
    return limit;
}

double os_cgroup_cores(const char *root)
{
    return fmin(tightest_limit(root, "cpu", version_1_cores),
                tightest_limit(root, "", version_2_cores));
}

double os_cgroup_memory(const char *root)
{
    return fmin(tightest_limit(root, "memory", version_1_memory),
                tightest_limit(root, "", version_2_memory));
}
