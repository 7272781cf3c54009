/* The limits of Linux's control groups, in versions 1 and 2. Other folders use machine.h.
 *
 * Each function gives the tightest limit of this process's group and the groups above it, or
 * infinity. `root` goes in front of /proc and /sys: it is "" but in tests. */
#ifndef PLATFORM_LINUX_CGROUP_H
#define PLATFORM_LINUX_CGROUP_H

/* The quota of processor time, in cores. It may be a fraction. */
double os_cgroup_cores(const char *root);
/* In bytes. */
double os_cgroup_memory(const char *root);

#endif
