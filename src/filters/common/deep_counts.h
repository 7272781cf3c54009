/* The counting steps of definitions, for any format. A definition's threads share their counters,
 * and wait for each other at them; here each has its own, and adds them to the totals at its end.
 */
#ifndef FSC_FILTERS_COMMON_DEEP_COUNTS_H
#define FSC_FILTERS_COMMON_DEEP_COUNTS_H

#include "backends/cpu/pieces.h"
#include "kernels/common/portable.h"
#include "kernels/percentiles/settings.h"

#define fsc_count_pieces FSC_PER_LEVEL(fsc_count_pieces)
#define fsc_piece_lumas FSC_PER_LEVEL(fsc_piece_lumas)
#define fsc_select_percentiles FSC_PER_LEVEL(fsc_select_percentiles)
#define fsc_map_by_deep_histogram FSC_PER_LEVEL(fsc_map_by_deep_histogram)

typedef struct fsc_counting fsc_counting;

/* `colours` are R, G and B, which are one array if the source is grey. */
typedef void fsc_piece_counter(const fsc_counting *work, const float *const colours[3], int count,
                               uint32_t *counters);

struct fsc_counting {
    const fsc_job *job;
    image source;
    fsc_piece_counter *count;
    void *data; /* for that function */
    uint32_t *totals;
    int counters;
};

fsc_status fsc_count_pieces(const fsc_counting *work, fsc_cpu *cpu, fsc_error *error);

/* Returns the one array of a grey source, or else `room`. */
const float *fsc_piece_lumas(const image *source, const float *const colours[3], int count,
                             fsc_samples *room);

/* As is_data. */
FSC_INLINE fsc_i32s fsc_are_data(fsc_floats values, float no_data)
{
    return ((fsc_floats)((fsc_u32s)values & ~FSC_SIGN_BIT) < INFINITY) & (values != no_data);
}

/* Counts the bins of the lanes that are `wanted`, and are among the first `count`. */
FSC_INLINE void fsc_count_lanes(uint32_t *counters, fsc_u32s bins, fsc_i32s wanted, int count)
{
    if (!fsc_top_bits((fsc_u8s)wanted)) {
        return;
    }
    uint32_t lanes[FSC_LANES_32];
    int32_t flags[FSC_LANES_32];
    memcpy(lanes, &bins, sizeof lanes);
    memcpy(flags, &wanted, sizeof flags);
    for (int lane = 0; lane < fsc_min(count, FSC_LANES_32); lane++) {
        counters[lanes[lane]] -= (uint32_t)flags[lane];
    }
}

/* The steps of kernels/percentiles/selection.h. */
fsc_status fsc_select_percentiles(const fsc_job *job, const operands *in,
                                  const fsc_percentile_settings *given, fsc_cpu *cpu,
                                  fsc_error *error);

/* All the steps of a definition that maps the luma by the histogram of kernels/common/luma_bins.h,
 * with which its workspace starts. */
fsc_status fsc_map_by_deep_histogram(const fsc_job *job, const image *source, fsc_cpu *cpu,
                                     fsc_error *error);

#endif
