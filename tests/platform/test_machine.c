/* Usable cores and memory: control groups on a mock /proc and /sys, and this process's own limits.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <ftw.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "platform/linux/cgroup.h"
#include "platform/machine.h"
#include "platform/memory.h"

enum { MIB = 1 << 20 };

static char root[64];

static int make_root(void **state)
{
    (void)state;
    snprintf(root, sizeof root, "/tmp/filterscope-cgroup-XXXXXX");
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_root(void **state)
{
    (void)state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void version_2_gives_the_tightest_limit_on_the_way_up(void **state)
{
    (void)state;
    put("proc/self/cgroup", "0::/jobs/job:7/step\n");
    put("sys/fs/cgroup/jobs/job:7/step/memory.max", "max\n");
    put("sys/fs/cgroup/jobs/job:7/step/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/jobs/other/memory.max", "5\n");
    assert_true(isinf(os_cgroup_memory(root)) && isinf(os_cgroup_cores(root)));

    put("sys/fs/cgroup/jobs/job:7/memory.max", "6000000000\n");
    put("sys/fs/cgroup/jobs/memory.max", "9000000000\n");
    put("sys/fs/cgroup/jobs/job:7/cpu.max", "400000 100000\n");
    put("sys/fs/cgroup/jobs/cpu.max", "125000 50000\n");
    assert_true(os_cgroup_memory(root) == 6e9);
    assert_true(os_cgroup_cores(root) == 2.5);

    put("sys/fs/cgroup/jobs/memory.high", "5000000000\n");
    assert_true(os_cgroup_memory(root) == 5e9);
}

static void version_1_has_a_tree_for_each_controller(void **state)
{
    (void)state;
    put("proc/self/cgroup", "5:cpuset:/wrong\n4:memory:/slurm/job_1/step_0\n"
                            "3:cpuacct,cpu:/batch\n2:name=systemd:/wrong\n0::/\n");
    put("sys/fs/cgroup/memory/slurm/job_1/step_0/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/slurm/job_1/memory.limit_in_bytes", "1073741824\n");
    put("sys/fs/cgroup/memory/wrong/memory.limit_in_bytes", "5\n");
    put("sys/fs/cgroup/cpu/wrong/cpu.cfs_quota_us", "5\n");
    put("sys/fs/cgroup/cpu/wrong/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/cpu/batch/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/batch/cpu.cfs_period_us", "100000\n");
    assert_true(os_cgroup_memory(root) == 1073741824);
    assert_true(isinf(os_cgroup_cores(root)));

    put("sys/fs/cgroup/cpu/batch/cpu.cfs_quota_us", "150000\n");
    assert_true(os_cgroup_cores(root) == 1.5);
}

static void a_container_sees_its_own_group_as_the_top(void **state)
{
    (void)state;
    put("sys/fs/cgroup/cpu.max", "200000 100000\n");
    assert_true(os_cgroup_cores(root) == 2); /* even with no /proc */
    put("proc/self/cgroup", "4:memory:/docker/0123abcd\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
    assert_true(os_cgroup_memory(root) == 536870912);
}

static void files_that_make_no_sense_set_no_limit(void **state)
{
    (void)state;
    assert_true(isinf(os_cgroup_memory(root)) && isinf(os_cgroup_cores(root)));
    put("proc/self/cgroup", "\nnonsense\n4:memory\n0::/a");
    put("sys/fs/cgroup/a/memory.max", "");
    put("sys/fs/cgroup/a/cpu.max", "soon\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100\n");
    assert_true(isinf(os_cgroup_memory(root)) && isinf(os_cgroup_cores(root)));
}

static void cores_follow_the_affinity(void **state)
{
    (void)state;
    cpu_set_t before;
    cpu_set_t one;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(os_usable_cores(), 1);
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
    assert_int_equal(os_usable_cores(), fmin(CPU_COUNT(&before), ceil(os_cgroup_cores(""))));
}

/* `field` is a line of /proc/self/status. */
static uint64_t bytes_in_use(const char *field)
{
    FILE *file = fopen("/proc/self/status", "r");
    assert_non_null(file);
    char line[256];
    uint64_t bytes = 0;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, field, strlen(field)) == 0) {
            bytes = strtoull(line + strlen(field), NULL, 10) * 1024;
        }
    }
    fclose(file);
    return bytes;
}

static void check_resource_limit(int resource, const char *field)
{
    struct rlimit before;
    assert_int_equal(getrlimit(resource, &before), 0);
    const struct rlimit tight = {bytes_in_use(field) + 100 * MIB, before.rlim_max};
    assert_int_equal(setrlimit(resource, &tight), 0);
    const uint64_t at_first = os_usable_memory();
    void *block = mmap(NULL, 40 * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const uint64_t later = os_usable_memory();
    assert_int_equal(setrlimit(resource, &before), 0);
    assert_int_equal(munmap(block, 40 * MIB), 0);
    assert_in_range(at_first, 95 * MIB, 101 * MIB);
    assert_in_range(later, 55 * MIB, 61 * MIB);
    assert_true(os_usable_memory() > 101 * MIB);
}

static void memory_is_what_ulimit_leaves(void **state)
{
    (void)state;
    check_resource_limit(RLIMIT_AS, "VmSize:");
    check_resource_limit(RLIMIT_DATA, "VmData:");
}

static void blocks_are_aligned(void **state)
{
    (void)state;
    for (size_t size = 1; size < 20 * MIB; size = size * 5 + 1) {
        void *block = os_allocate_aligned(size);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % (size >= 4 * MIB ? 4096 : OS_CACHE_LINE), 0);
        os_free_aligned(block);
    }
}

#define ON_MOCK_TREE(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_MOCK_TREE(version_2_gives_the_tightest_limit_on_the_way_up),
        ON_MOCK_TREE(version_1_has_a_tree_for_each_controller),
        ON_MOCK_TREE(a_container_sees_its_own_group_as_the_top),
        ON_MOCK_TREE(files_that_make_no_sense_set_no_limit),
        cmocka_unit_test(cores_follow_the_affinity),
        cmocka_unit_test(memory_is_what_ulimit_leaves),
        cmocka_unit_test(blocks_are_aligned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
