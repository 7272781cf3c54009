// Any 3x3 filter on one deep channel, at memory speed. A thread owns a few columns of a few rows,
// and has all its loads in flight before it uses the first: one wide load a row, and the sample to
// each side, which the next lane's load has already brought to L1. What `across` makes of a row
// serves three results. A frame that wide loads do not fit gets one column to a thread.
//
// A Filter has:  Sample
//                TAKES_PAIRS       whether a word may hold two 16-bit samples, side by side
//                Word open(sample)
//                Row across(left, middle, right)
//                sample down(above, here, below)
#ifndef FSC_KERNELS_COMMON_DEEP_STRIP_CUH
#define FSC_KERNELS_COMMON_DEEP_STRIP_CUH

#include "kernels/common/deep_frames.cuh"

constexpr int DEEP_STRIP_WARPS = 4;
constexpr int DEEP_STRIP_BLOCKS = 8; // at once, which leaves registers for all the loads
constexpr int WIDE_BYTES = 16;
constexpr int WIDE_ROWS = 2;
template <typename Sample>
constexpr int NARROW_ROWS = IS_FLOAT<Sample> ? 8 : 12;

// What a thread holds of one row: `Columns` samples, as one load or store moves them, and the
// sample to each side.
template <typename Sample, int Columns>
struct DeepSpan {
    static constexpr bool PAIRED = !IS_FLOAT<Sample> && Columns > 1;
    static constexpr int WORDS = PAIRED ? Columns / 2 : Columns;
    struct alignas(Columns * sizeof(Sample)) Vector {
        std::conditional_t<PAIRED, uint32_t, BitsOf<Sample>> at[WORDS];
    };
    Vector middle;
    uint32_t left;
    uint32_t right;

    // From column -1 to `Columns`.
    FSC_DEVICE uint32_t sample(int column) const
    {
        if (column < 0 || column == Columns) {
            return column < 0 ? left : right;
        }
        return PAIRED ? middle.at[column / 2] >> column % 2 * 16 & UINT16_MAX : middle.at[column];
    }

    // A column's 16-bit sample and the next one.
    FSC_DEVICE uint32_t pair(int column) const
    {
        if (column % 2 == 0) {
            return middle.at[column / 2];
        }
        return __funnelshift_r(column < 0 ? left << 16 : middle.at[column / 2],
                               column + 1 == Columns ? right : middle.at[(column + 1) / 2], 16);
    }

    template <int Count>
    FSC_DEVICE static Vector vector_of(const uint32_t (&results)[Count])
    {
        Vector vector;
#pragma unroll
        for (int word = 0; word < WORDS; word++) {
            if constexpr (Count == WORDS) {
                vector.at[word] = results[word];
            } else {
                vector.at[word] = low_halves(results[2 * word], results[2 * word + 1]);
            }
        }
        return vector;
    }
};

template <typename Filter, int Columns, int Rows>
__global__ __launch_bounds__(DEEP_STRIP_WARPS *LANES,
                             DEEP_STRIP_BLOCKS) void filter_strip(const DeepWork<Filter> work)
{
    using Sample = typename Filter::Sample;
    using Loaded = DeepSpan<Sample, Columns>;
    const DeepFrames &frames = work.frames;
    const int x = (blockIdx.x * LANES + threadIdx.x) * Columns;
    const int y = (blockIdx.y * DEEP_STRIP_WARPS + threadIdx.y) * Rows;
    if (x >= frames.width || y >= frames.height) {
        return;
    }

    int source_rows[Rows + 2];
    frames.find_rows(y - 1, source_rows);
    Loaded spans[Rows + 2];
#pragma unroll
    for (int row = 0; row < Rows + 2; row++) {
        const uint8_t *line = frames.line(source_rows[row]);
        spans[row] = {read<typename Loaded::Vector>(line + x * sizeof(Sample)),
                      load_sample<Sample>(line, frames.columns(x - 1)),
                      load_sample<Sample>(line, frames.columns(x + Columns))};
    }

    constexpr int step = Filter::TAKES_PAIRS && Loaded::PAIRED ? 2 : 1;
    uint8_t *address = frames.result_at<Sample>(x, y);
    typename Filter::Row rows[Rows + 2][Columns / step];
#pragma unroll
    for (int row = 0; row < Rows + 2; row++) {
        const auto word = [&](int column) {
            return work.filter.open(step == 2 ? spans[row].pair(column)
                                              : spans[row].sample(column));
        };
        uint32_t results[Columns / step];
#pragma unroll
        for (int index = 0; index < Columns / step; index++) {
            const int column = index * step;
            rows[row][index] = Filter::across(word(column - 1), word(column), word(column + 1));
            if (row >= 2) {
                results[index] =
                    work.filter.down(rows[row - 2][index], rows[row - 1][index], rows[row][index]);
            }
        }
        if (row >= 2 && y + row - 2 < frames.height) {
            write(address, Loaded::vector_of(results));
            address += frames.destination_stride;
        }
    }
}

template <int Columns, int Rows, typename Filter>
cudaError_t launch_strips_of(const fsc_cuda_job *job, const DeepWork<Filter> &work)
{
    const dim3 grid(divide_up(work.frames.width, Columns * LANES),
                    divide_up(work.frames.height, Rows * DEEP_STRIP_WARPS));
    return launch_batch(filter_strip<Filter, Columns, Rows>, job, grid,
                        dim3(LANES, DEEP_STRIP_WARPS), 0, work);
}

template <typename Filter>
cudaError_t launch_three_by_three(const fsc_cuda_job *job, fsc_border border, const Filter &filter)
{
    using Sample = typename Filter::Sample;
    constexpr int bytes = sizeof(Sample);
    const DeepFrames frames(job, border);
    const bool wide = has_aligned_rows(job->job.source, WIDE_BYTES) &&
                      has_aligned_rows(job->job.destination, WIDE_BYTES) &&
                      frames.width * bytes % WIDE_BYTES == 0;
    const DeepWork<Filter> work = {frames, filter};
    return wide ? launch_strips_of<WIDE_BYTES / bytes, WIDE_ROWS>(job, work)
                : launch_strips_of<1, NARROW_ROWS<Sample>>(job, work);
}

#endif
