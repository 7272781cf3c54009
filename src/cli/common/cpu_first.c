#include "cli/common/cpu_first.h"

#include "platform/clock.h"

/* A GPU's time for an image in host memory is nearly all transfer, at a rate that several workers
 * share. These are on the slow side, so that a tie goes to the CPU. */
static const double GPU_SECONDS_A_RUN = 0.0005;
static const double GPU_BYTES_A_SECOND = 4e9;

/* Starting a GPU and ending it take about this long. */
static const double START_SECONDS = 0.4;
/* A smaller loss may be only the page faults of the first runs, or a busy machine. */
static const double TELLING_SECONDS = 0.1;
/* Runs that lose less are not worth interrupting. */
static const double SHORT_RUN_SECONDS = 0.02;

/* Nothing says how long a run has left, but one that has taken long is likely to take longer. */
static bool gpu_takes_over(void *data)
{
    const cpu_first_run *run = data;
    if (os_clock_seconds() < run->gpu_would_end + START_SECONDS / 2) {
        return false;
    }
    device_opening_begin(run->owner->opening);
    return device_opening_has_gpu(run->owner->opening);
}

void cpu_first_begin_run(cpu_first *owner, const fsc_frame *source, cpu_first_run *run,
                         fsc_run_options *options)
{
    const double both_ways =
        2.0 * source->width * source->height * (double)fsc_format_pixel_bytes(source->format);
    *run = (cpu_first_run){owner,
                           os_clock_seconds() + GPU_SECONDS_A_RUN + both_ways / GPU_BYTES_A_SECOND};
    os_mutex_lock(&owner->lock);
    const bool may_be_long = owner->lost_seconds >= SHORT_RUN_SECONDS * (double)owner->runs;
    os_mutex_unlock(&owner->lock);
    options->cancelled = may_be_long ? gpu_takes_over : NULL;
    options->cancel_data = run;
}

void cpu_first_end_run(const cpu_first_run *run)
{
    if (cpu_first_count_run(run->owner, os_clock_seconds() - run->gpu_would_end)) {
        device_opening_begin(run->owner->opening);
    }
}

bool cpu_first_count_run(cpu_first *owner, double lost_seconds)
{
    os_mutex_lock(&owner->lock);
    const size_t runs = ++owner->runs;
    owner->lost_seconds += lost_seconds;
    const double lost_so_far = owner->lost_seconds / owner->workers;
    os_mutex_unlock(&owner->lock);
    const size_t left = runs <= owner->expected ? owner->expected - runs : runs;
    return lost_so_far > TELLING_SECONDS &&
           lost_so_far / (double)runs * (double)left > START_SECONDS;
}
