/* When the CPU's times say that CUDA would repay its start. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "cli/common/cpu_first.h"

/* The run after which CUDA starts, or 0. The first of each worker loses `cold` more. */
static int starting_run(int workers, size_t expected, int runs, double lost, double cold)
{
    cpu_first record = {.workers = workers, .expected = expected};
    for (int run = 1; run <= runs; run++) {
        if (cpu_first_count_run(&record, lost + (run <= workers ? cold : 0))) {
            return run;
        }
    }
    return 0;
}

static void light_work_stays_on_the_cpu(void **state)
{
    (void)state;
    assert_int_equal(starting_run(16, 100000, 100000, -0.0002, 0.02), 0);
    assert_int_equal(starting_run(16, 32, 32, 0.05, 0), 0);
    assert_int_equal(starting_run(1, 1, 1, 5, 0), 0); /* nothing is left */
}

static void heavy_work_moves_early(void **state)
{
    (void)state;
    assert_in_range(starting_run(16, 1000, 1000, 0.05, 0), 32, 33);
    assert_int_equal(starting_run(1, 4, 4, 0.5, 0), 1);
}

static void work_of_unknown_length_moves_once_it_has_lost_as_much(void **state)
{
    (void)state;
    assert_in_range(starting_run(1, 1, 1000, 0.01, 0), 40, 41);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_work_stays_on_the_cpu), cmocka_unit_test(heavy_work_moves_early),
        cmocka_unit_test(work_of_unknown_length_moves_once_it_has_lost_as_much)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
