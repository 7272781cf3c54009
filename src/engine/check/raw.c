/* The check of a raw kernel. A first run is the baseline. Each later one changes one thing that a
 * correct kernel cannot notice, so a difference names its own cause:
 *
 *     the order of the threads              a race, or shared memory that was never set
 *     what the guard bands hold             a read outside the image
 *     what the destination starts as        a pixel that is never written
 */
#include <string.h>

#include "engine/check/guarded_run.h"

/* As floats, both are ordinary numbers, so adding to them changes them. */
enum { FIRST_FILL = 0x3E, SECOND_FILL = 0xBF };
enum { NOISE_SIDE = 48 };

static fsc_status run_and_keep(const fsc_guarded_run *test, fsc_conditions given, fsc_error *error)
{
    const fsc_status status = fsc_guarded_run_once(test, given, error);
    if (status == FSC_OK) {
        memcpy(test->kept, test->result, test->result_bytes);
    }
    return status;
}

/* Marks what differs from the kept result, where nothing else explains it. */
static bool mark_changes(const fsc_guarded_run *test, fsc_fault fault)
{
    return fsc_findings_mark_differences(test->findings, test->kept, test->result,
                                         test->result_pixel_bytes, fault, FSC_FAULT_UNSTABLE);
}

static fsc_status find_races_and_stray_reads(const fsc_guarded_run *test, fsc_error *error)
{
    static const fsc_thread_order orders[] = {FSC_ORDER_FORWARD, FSC_ORDER_BACKWARD,
                                              FSC_ORDER_FREE};
    fsc_status status =
        run_and_keep(test, (fsc_conditions){FSC_ORDER_FORWARD, FSC_ZEROS, 0}, error);
    /* If the baseline's own conditions do not repeat it, no change can be blamed on the bands. */
    bool repeats = true;
    for (size_t index = 0; status == FSC_OK && index < sizeof orders / sizeof *orders; index++) {
        status = fsc_guarded_run_once(test, (fsc_conditions){orders[index], FSC_ZEROS, 0}, error);
        if (status == FSC_OK && mark_changes(test, FSC_FAULT_UNSTABLE)) {
            repeats = repeats && orders[index] != FSC_ORDER_FORWARD;
        }
    }
    for (fsc_pattern bands = FSC_ONES; status == FSC_OK && bands <= FSC_NOISE; bands++) {
        status = fsc_guarded_run_once(test, (fsc_conditions){FSC_ORDER_FORWARD, bands, 0}, error);
        if (status == FSC_OK && repeats) {
            (void)mark_changes(test, FSC_FAULT_READS_OUTSIDE);
        }
    }
    return status;
}

static fsc_status run_on_both_fills(const fsc_guarded_run *test, fsc_error *error)
{
    const fsc_conditions first = {FSC_ORDER_FORWARD, FSC_ZEROS, FIRST_FILL};
    const fsc_conditions second = {FSC_ORDER_FORWARD, FSC_ZEROS, SECOND_FILL};
    const fsc_status status = run_and_keep(test, first, error);
    return status == FSC_OK ? fsc_guarded_run_once(test, second, error) : status;
}

/* What those two runs show, in bytes of the result. */
typedef struct fill_counts {
    size_t untouched;
    size_t added_to; /* changed, yet not the same both times */
} fill_counts;

static bool is_untouched(const fsc_guarded_run *test, size_t byte)
{
    return test->kept[byte] == FIRST_FILL && test->result[byte] == SECOND_FILL;
}

static uint8_t *faults_of(const fsc_guarded_run *test, size_t byte)
{
    return &test->findings->map[byte / test->result_pixel_bytes];
}

static fill_counts count_fills(const fsc_guarded_run *test)
{
    fill_counts counts = {0};
    for (size_t byte = 0; byte < test->result_bytes; byte++) {
        if (is_untouched(test, byte)) {
            counts.untouched++;
        } else if (test->kept[byte] != test->result[byte]) {
            counts.added_to += !(*faults_of(test, byte) & FSC_FAULT_UNSTABLE);
        }
    }
    return counts;
}

static fsc_status count_fills_on_noise(const fsc_subject *subject, fill_counts *counts,
                                       fsc_error *error)
{
    fsc_findings *unused = fsc_findings_create(NOISE_SIDE, NOISE_SIDE);
    if (!unused) {
        return fsc_no_memory_to_check(subject->code, error);
    }
    fsc_guarded_run test;
    fsc_status status = fsc_guarded_run_prepare(&test, subject, NULL, unused, error);
    if (status == FSC_OK) {
        status = run_on_both_fills(&test, error);
    }
    if (status == FSC_OK) {
        *counts = count_fills(&test);
    }
    fsc_guarded_run_free(&test);
    fsc_findings_destroy(unused);
    return status;
}

/* A kernel may add to its destination, since that starts at 0. Adding 0 looks like no write, so
 * such a kernel is not reported. Where it changed nothing at all, noise tells which kind it is. */
static fsc_status find_unwritten(const fsc_guarded_run *test, fsc_error *error)
{
    fsc_status status = run_on_both_fills(test, error);
    if (status != FSC_OK) {
        return status;
    }
    fill_counts counts = count_fills(test);
    if (counts.untouched == 0) {
        return FSC_OK;
    }
    if (counts.untouched == test->result_bytes) {
        status = count_fills_on_noise(test->subject, &counts, error);
    }
    for (size_t byte = 0; counts.added_to == 0 && byte < test->result_bytes; byte++) {
        if (is_untouched(test, byte) && !(*faults_of(test, byte) & FSC_FAULT_UNSTABLE)) {
            *faults_of(test, byte) |= FSC_FAULT_UNWRITTEN;
        }
    }
    return status;
}

fsc_status fsc_check_raw(const fsc_subject *subject, fsc_findings *findings, fsc_error *error)
{
    fsc_guarded_run test;
    fsc_status status =
        fsc_guarded_run_prepare(&test, subject, subject->source.pixels, findings, error);
    if (status == FSC_OK) {
        status = find_races_and_stray_reads(&test, error);
    }
    if (status == FSC_OK) {
        status = find_unwritten(&test, error);
    }
    fsc_guarded_run_free(&test);
    return status;
}
