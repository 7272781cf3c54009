#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <signal.h>

#include "platform/clock.h"
#include "platform/thread.h"

enum { THREADS = 4, TURNS = 50 };

static struct {
    os_once_flag once;
    int times_set_up;
    os_mutex mutex;
    os_condition changed;
    int turn;
} shared;

static void set_up(void)
{
    shared.times_set_up++;
}

static void take_turns(void *data)
{
    os_once(&shared.once, set_up);
    os_mutex_lock(&shared.mutex);
    for (int turn = *(int *)data; turn < THREADS * TURNS; turn += THREADS) {
        while (shared.turn != turn) {
            os_condition_wait(&shared.changed, &shared.mutex);
        }
        shared.turn++;
        os_condition_broadcast(&shared.changed);
    }
    os_mutex_unlock(&shared.mutex);
}

static void zeroed_objects_make_threads_take_turns(void **state)
{
    (void)state;
    os_thread threads[THREADS];
    int numbers[THREADS];
    for (int index = 0; index < THREADS; index++) {
        numbers[index] = index;
        assert_int_equal(os_thread_start(&threads[index], take_turns, &numbers[index], NULL),
                         FSC_OK);
    }
    for (int index = 0; index < THREADS; index++) {
        os_thread_join(&threads[index]);
    }
    assert_int_equal(shared.turn, THREADS * TURNS);
    assert_int_equal(shared.times_set_up, 1);
}

static void a_timed_wait_ends_no_earlier_than_its_deadline(void **state)
{
    (void)state;
    os_mutex mutex = {0};
    os_condition never = {0};
    const double deadline = os_clock_seconds() + 0.02;
    os_mutex_lock(&mutex);
    while (os_condition_wait_until(&never, &mutex, deadline)) {
    }
    os_mutex_unlock(&mutex);
    assert_true(os_clock_seconds() >= deadline - 1e-6);
}

static void read_mask(void *mask)
{
    pthread_sigmask(SIG_BLOCK, NULL, mask);
}

static void a_thread_without_signals_still_gets_its_faults(void **state)
{
    (void)state;
    sigset_t mask;
    sigemptyset(&mask);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    os_thread thread;
    assert_int_equal(os_thread_start_without_signals(&thread, read_mask, &mask, NULL), FSC_OK);
    os_thread_join(&thread);
    assert_true(sigismember(&mask, SIGINT) && !sigismember(&mask, SIGSEGV));
    read_mask(&mask);
    assert_false(sigismember(&mask, SIGINT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_objects_make_threads_take_turns),
        cmocka_unit_test(a_timed_wait_ends_no_earlier_than_its_deadline),
        cmocka_unit_test(a_thread_without_signals_still_gets_its_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
