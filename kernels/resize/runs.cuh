// The area and cubic resizes, at any scale. A warp makes part of a row of the result. Its lanes
// first sum down the span of source columns that lies under it, into shared memory, and then sum
// those across. The host picks the part's width so that its span fits; a single pixel that covers
// more takes several spans.
#ifndef FSC_KERNELS_RESIZE_RUNS_CUH
#define FSC_KERNELS_RESIZE_RUNS_CUH

#include "kernels/resize/sums.cuh"

constexpr int RUN_WARPS = 8;
constexpr int RUN_THREADS = RUN_WARPS * LANES;
constexpr int TAPS_AT_ONCE = 4;

template <typename Pixels>
constexpr int COLUMNS_PER_LANE = Summing<Pixels>::COLOUR ? 3 : 4;

template <typename Pixels>
constexpr int SPAN = COLUMNS_PER_LANE<Pixels> *LANES;

template <typename Pixels>
struct RunWork : ResizeWork<Pixels> {
    int part_width;
};

// Fills the span from the column `start`, but reads none past `last`.
template <typename Pixels, typename Sum>
FSC_DEVICE void sum_down(const Pixels &pixels, const fsc_taps &down, int start, int last, Sum *span)
{
    using Sums = Summing<Pixels>;
    constexpr int each = COLUMNS_PER_LANE<Pixels>;
    const int lane = threadIdx.x;
    Sum sums[each] = {};
    for (int done = 0; done < down.count; done += TAPS_AT_ONCE) {
        typename Pixels::Value values[TAPS_AT_ONCE][each] = {};
#pragma unroll
        for (int tap = 0; tap < TAPS_AT_ONCE; tap++) {
            const uint8_t *line =
                pixels.line(fsc_clamp_index(down.first + done + tap, pixels.source_height));
#pragma unroll
            for (int index = 0; index < each; index++) {
                if (done + tap < down.count) {
                    values[tap][index] =
                        pixels.load(line, max(min(start + index * LANES + lane, last), 0));
                }
            }
        }
#pragma unroll
        for (int tap = 0; tap < TAPS_AT_ONCE; tap++) {
            if (done + tap < down.count) {
                pixels.prepare(values[tap]);
#pragma unroll
                for (int index = 0; index < each; index++) {
                    Sums::add(sums[index], Sums::term_of(values[tap][index]),
                              Sums::weight_down(down, done + tap));
                }
            }
        }
    }
#pragma unroll
    for (int index = 0; index < each; index++) {
        span[index * LANES + lane] = sums[index];
    }
}

// Adds those of a pixel's taps that are in the span, which starts `offset` columns before the
// first.
template <typename Sums, int Span, typename Sum>
FSC_DEVICE void sum_across(Sum &sum, const fsc_taps &across, const Sum (&span)[Span], int offset)
{
    const auto add = [&](int tap) {
        const Sum term = span[offset + tap];
        Sums::add(sum, term, Sums::weight_across(across, tap));
    };
    if (across.count == TAPS_AT_ONCE && offset >= 0 && offset + TAPS_AT_ONCE <= Span) {
#pragma unroll
        for (int tap = 0; tap < TAPS_AT_ONCE; tap++) {
            add(tap);
        }
        return;
    }
    for (int tap = max(-offset, 0); tap < min(across.count, Span - offset); tap++) {
        add(tap);
    }
}

template <typename Pixels>
__global__ __launch_bounds__(RUN_THREADS,
                             blocks_at_once(RUN_THREADS)) void sum_runs(const RunWork<Pixels> work)
{
    using Sums = Summing<Pixels>;
    __shared__ typename Sums::Sum spans[RUN_WARPS][SPAN<Pixels>];
    __shared__ fsc_taps columns[RUN_THREADS];
    __shared__ fsc_taps rows[RUN_WARPS];
    const Pixels &pixels = work.pixels;
    const int left = blockIdx.x * work.part_width;
    const int top = blockIdx.y * RUN_WARPS;
    const int width = min(work.part_width, pixels.width - left);
    const int thread = threadIdx.y * LANES + threadIdx.x;
    if (thread < width) {
        columns[thread] = fsc_resize_taps(work.settings.across, left + thread);
    }
    if (const int row = RUN_THREADS - 1 - thread; row < RUN_WARPS) {
        rows[row] = fsc_resize_taps(work.settings.down, top + row);
    }
    __syncthreads();
    const int y = top + threadIdx.y;
    if (y >= pixels.height) {
        return;
    }
    // A cubic's run of one lies within its neighbours' runs of four.
    const bool cubic = work.settings.across.method == FSC_RESIZE_CUBIC;
    const fsc_taps &last = columns[width - 1];
    const int first = columns[0].first - (cubic && columns[0].count == 1);
    const int end = last.first + last.count + (cubic && last.count == 1);
    const fsc_taps down = rows[threadIdx.y];
    typename Sums::Sum sum = {};
    for (int start = first; start < end; start += SPAN<Pixels>) {
        sum_down(pixels, down, start, min(end, pixels.source_width) - 1, spans[threadIdx.y]);
        __syncwarp();
        for (int x = threadIdx.x; x < width; x += LANES) {
            const fsc_taps across = columns[x];
            sum_across<Sums>(sum, across, spans[threadIdx.y], across.first - start);
            if (start + SPAN<Pixels> >= end) {
                pixels.store(left + x, y, Sums::rounded(sum));
                sum = {};
            }
        }
        __syncwarp();
    }
}

// In whole warps if it can be. A lane carries only one sum from span to span, so a part of more
// than one pixel must fit in one.
inline int part_width_for(const fsc_resize_axis &across, int span)
{
    const int overhang = across.method == FSC_RESIZE_AREA ? 2 : 5;
    const int fitting = static_cast<int>(fmin((span - overhang) / across.scale, RUN_THREADS));
    return fitting < LANES ? fsc_max(fitting, 1) : fitting / LANES * LANES;
}

template <typename Pixels>
int launch_runs(const fsc_cuda_job *job, const ResizeWork<Pixels> &resize)
{
    const RunWork<Pixels> work = {resize, part_width_for(resize.settings.across, SPAN<Pixels>)};
    const dim3 grid(divide_up(work.pixels.width, work.part_width),
                    divide_up(work.pixels.height, RUN_WARPS));
    return launch_batch(sum_runs<Pixels>, job, grid, dim3(LANES, RUN_WARPS), 0, work);
}

#endif
