// Erosion and dilation on one deep channel. Both take the minimum of keys, in which NaN comes last
// and so is ignored; a dilation first reverses the samples' order. A rectangle is a 3x3 strip, or
// the minima of windows along each axis in turn.
#include "kernels/common/deep_separable.cuh"
#include "kernels/common/deep_strip.cuh"
#include "kernels/common/windows.cuh"
#include "kernels/morphology/horner.cuh"
#include "kernels/morphology/settings.h"

namespace
{

template <typename SampleType>
struct Minimum {
    using Sample = SampleType;
    using Word = uint32_t;
    using Row = Word;
    static constexpr bool TAKES_PAIRS = false;
    static constexpr Word NOTHING = UINT32_MAX;
    int radius;
    uint32_t reversal; // the bits to flip
    fsc_morphology_settings shape;

    explicit Minimum(const fsc_morphology_settings &settings)
        : radius(settings.radius), reversal(IS_FLOAT<Sample> ? SIGN : UINT16_MAX), shape(settings)
    {
        reversal = settings.erode ? 0 : reversal;
    }

    FSC_DEVICE static Word join(Word first, Word second)
    {
        return min(first, second);
    }

    FSC_DEVICE Word open(uint32_t sample) const
    {
        return key_of<Sample>(sample ^ reversal);
    }

    FSC_DEVICE uint32_t close(Word key) const
    {
        return sample_of_key<Sample>(key, reversal);
    }

    FSC_DEVICE void slide(const Word *line, Word (&minima)[RUN]) const
    {
        join_windows<Minimum, RUN>(line, 2 * radius + 1, minima);
    }

    FSC_DEVICE static Word pick(Word first, Word second, Word third)
    {
        return min(min(first, second), third);
    }

    FSC_DEVICE static Word across(Word left, Word middle, Word right)
    {
        return pick(left, middle, right);
    }

    FSC_DEVICE uint32_t down(Word above, Word here, Word below) const
    {
        return close(pick(above, here, below));
    }
};

// An ellipse or a cross. A warp spans a tile of keys in shared memory, four to a lane, and makes
// two rows at once.
constexpr int SHAPE_WIDTH = 4 * LANES;
constexpr int SHAPE_ROWS = 64;
constexpr int SHAPE_WARPS = 8;

template <typename Sample>
__global__ __launch_bounds__(SHAPE_WARPS *LANES) void erode_shape(
    const __grid_constant__ DeepWork<Minimum<Sample>> work)
{
    __shared__ uint4 keys[SHAPE_ROWS * LANES];
    __shared__ uint4 finished[SHAPE_WARPS][2][LANES];
    const Minimum<Sample> &filter = work.filter;
    const int radius = filter.radius;
    const int x = blockIdx.x * (SHAPE_WIDTH - 2 * radius);
    const int y = blockIdx.y * (SHAPE_ROWS - 2 * radius);
    const int width = min(SHAPE_WIDTH - 2 * radius, work.frames.width - x);
    const int height = min(SHAPE_ROWS - 2 * radius, work.frames.height - y);
    load_deep_tile<Sample, SHAPE_ROWS / SHAPE_WARPS, SHAPE_WIDTH / LANES>(
        work.frames, x - radius, y - radius, SHAPE_WIDTH, [&](int row, int column, uint32_t bits) {
            reinterpret_cast<uint32_t *>(keys)[row * SHAPE_WIDTH + column] = filter.open(bits);
        });
    __syncthreads();

    for (int row = 2 * threadIdx.y; row < height; row += 2 * SHAPE_WARPS) {
        uint4 lines[2];
        const uint4 *middle = keys + (row + radius) * LANES + threadIdx.x;
        pick_in_shape<QuadOrder<Minimum<Sample>>>(
            radius, filter.shape.half_widths, [&](int offset) { return middle[offset * LANES]; },
            lines);
        // Through shared memory, so that the lanes' stores are side by side.
        finished[threadIdx.y][0][threadIdx.x] = lines[0];
        finished[threadIdx.y][1][threadIdx.x] = lines[1];
        __syncwarp();
        const uint32_t *minima = reinterpret_cast<uint32_t *>(finished[threadIdx.y]) + radius;
        for (int column = threadIdx.x; column < width; column += LANES) {
            const uint32_t samples[2] = {filter.close(minima[column]),
                                         filter.close(minima[SHAPE_WIDTH + column])};
            store_column<Sample>(work.frames, x + column, y + row, height - row, samples);
        }
        __syncwarp();
    }
}

template <typename Sample>
int launch_morphology_on(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_morphology_settings>(job);
    const Minimum<Sample> filter(settings);
    if (settings.rect) {
        return settings.radius == 1 ? launch_three_by_three(job, FSC_BORDER_REPLICATE, filter)
                                    : launch_separable(job, FSC_BORDER_REPLICATE, filter);
    }
    const DeepFrames frames(job);
    const dim3 grid(divide_up(frames.width, SHAPE_WIDTH - 2 * settings.radius),
                    divide_up(frames.height, SHAPE_ROWS - 2 * settings.radius));
    return launch_batch(erode_shape<Sample>, job, grid, dim3(LANES, SHAPE_WARPS), 0,
                        DeepWork<Minimum<Sample>>{frames, filter});
}

int launch_morphology(const fsc_cuda_job *job)
{
    return has_floats(job) ? launch_morphology_on<float>(job) : launch_morphology_on<uint16_t>(job);
}

size_t morphology_workspace(const fsc_job *job)
{
    const auto *settings = static_cast<const fsc_morphology_settings *>(job->settings);
    return settings->rect ? separable_workspace(job, settings->radius) : 0;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_morphology_deep_cuda = {launch_morphology, morphology_workspace,
                                                            takes_deep_grey};
