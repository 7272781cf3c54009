// The area and cubic resizes, where neighbouring results share few pixels and each covers only a
// few. A thread sums a whole window by itself, with all its loads in flight, for some rows of a
// column.
#ifndef FSC_KERNELS_RESIZE_WINDOWS_CUH
#define FSC_KERNELS_RESIZE_WINDOWS_CUH

#include "kernels/resize/sums.cuh"

// Past its end, a run repeats its last pixel.
FSC_DEVICE int index_in_run(const fsc_taps &taps, int tap, int length)
{
    return fsc_clamp_index(taps.first + min(tap, taps.count - 1), length);
}

struct alignas(16) WindowRow {
    const uint8_t *line;
    float weight;
    int in_run;
};

template <int Side, int Rows, typename Pixels>
__global__ __launch_bounds__(COLUMN_THREADS) void sum_windows(const ResizeWork<Pixels> work)
{
    using Sums = Summing<Pixels>;
    __shared__ WindowRow rows[Rows * Side];
    const Pixels &pixels = work.pixels;
    const int x = blockIdx.x * COLUMN_THREADS + threadIdx.x;
    const int top = blockIdx.y * Rows;
    if (const int index = threadIdx.x; index < Rows * Side) {
        const fsc_taps down =
            fsc_resize_taps(work.settings.down, min(top + index / Side, pixels.height - 1));
        rows[index] = {pixels.line(index_in_run(down, index % Side, pixels.source_height)),
                       Sums::weight_down(down, index % Side), index % Side < down.count};
    }
    const fsc_taps across = fsc_resize_taps(work.settings.across, x);
    __syncthreads();
    if (x >= pixels.width) {
        return;
    }
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        const WindowRow *down = rows + row * Side;
        typename Pixels::Value window[Side * Side];
#pragma unroll
        for (int tap = 0; tap < Side * Side; tap++) {
            window[tap] = pixels.load(down[tap / Side].line,
                                      index_in_run(across, tap % Side, pixels.source_width));
        }
        pixels.prepare(window);
        typename Sums::Sum total = {};
#pragma unroll
        for (int dx = 0; dx < Side; dx++) {
            typename Sums::Sum column = {};
#pragma unroll
            for (int dy = 0; dy < Side; dy++) {
                Sums::add(column, Sums::term_of(window[dy * Side + dx]), down[dy].weight,
                          down[dy].in_run);
            }
            Sums::add(total, column, Sums::weight_across(across, dx), dx < across.count);
        }
        if (top + row < pixels.height) {
            pixels.store(x, top + row, Sums::rounded(total));
        }
    }
}

// The most pixels that one of the result covers.
inline int longest_run(const fsc_resize_axis &axis)
{
    const bool whole = fabs(axis.scale - rint(axis.scale)) < 1e-12;
    return axis.method == FSC_RESIZE_CUBIC
               ? 4
               : static_cast<int>(whole ? rint(axis.scale) : ceil(axis.scale) + 1);
}

// The side of the window that a job needs.
inline int window_side(const fsc_resize_settings &settings)
{
    return fsc_max(longest_run(settings.across), longest_run(settings.down));
}

constexpr int LARGEST_WINDOW = 5;

// The smaller the result, the fewer rows a thread takes, so that there are enough threads.
template <typename Pixels>
int launch_windows(const fsc_cuda_job *job, const ResizeWork<Pixels> &work)
{
    const int side = window_side(work.settings);
    if (side <= 3) {
        return work.settings.across.scale > 2.5
                   ? launch_columns(sum_windows<3, 1, Pixels>, 1, job, work)
                   : launch_columns(sum_windows<3, 4, Pixels>, 4, job, work);
    }
    return launch_columns(side == 4 ? sum_windows<4, 2, Pixels>
                                    : sum_windows<LARGEST_WINDOW, 2, Pixels>,
                          2, job, work);
}

#endif
