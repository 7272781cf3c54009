// Canny. One strip reads the frame and leaves two bits a pixel; hysteresis works on bits alone;
// another strip writes the frame. So the pixels cross memory once each way, as in a copy.
#include "kernels/canny/hysteresis.cuh"
#include "kernels/canny/settings.h"
#include "kernels/common/gradient.cuh"
#include "kernels/common/strip.cuh"

namespace
{

constexpr int ROWS = 8;
constexpr int HALO = 2;
constexpr int PAINT_ROWS = 4;
constexpr int QUADS_IN_WORD = WORD_BITS / 4;

struct CannyWork {
    Frames frames;
    EdgeMap map;
    float low;
    float high;
};

// What a pixel's magnitude must exceed to be a ridge across its gradient. Magnitudes are whole, so
// "at least m" is "over m - 1"; and a fused multiply-add gets the sign of its exact result.
FSC_DEVICE float ridge_floor(float2 gradient, const Span &above, const Span &level,
                             const Span &below, int index)
{
    constexpr float tan_22 = static_cast<float>(FSC_CANNY_TAN_22) / (1 << FSC_CANNY_SHIFT);
    const bool horizontal = fmaf(fabsf(gradient.x), tan_22, -fabsf(gradient.y)) > 0;
    const bool vertical = fmaf(fabsf(gradient.x), tan_22 + 2, -fabsf(gradient.y)) < 0;
    const bool rising = gradient.x * gradient.y < 0;
    float first = rising ? above.at[index + 2] : above.at[index];
    float second = rising ? below.at[index] : below.at[index + 2];
    first = horizontal ? level.at[index] : vertical ? above.at[index + 1] : first;
    second = horizontal ? level.at[index + 2] - 1 : vertical ? below.at[index + 1] - 1 : second;
    return fmaxf(first, second);
}

template <bool L2>
FSC_DEVICE float magnitude(float2 gradient)
{
    return L2 ? fmaf(gradient.x, gradient.x, gradient.y * gradient.y)
              : fabsf(gradient.x) + fabsf(gradient.y);
}

template <bool L2>
__global__ __launch_bounds__(STRIP_THREADS) void classify(const CannyWork work)
{
    const Source &source = work.frames.source;
    const Strip strip(ROWS, HALO);
    if (strip.x == 0 && strip.y == 0) {
        *work.map.node_count = 1;
    }
    Quad quads[ROWS + 2 * HALO];
    load_quads<ROWS + 2 * HALO>(source, strip.x, strip.y - HALO, quads);
    const int pitch = work.map.columns * QUADS_IN_WORD;
    const bool stores = strip.stores && strip.x / 4 < pitch;
    float inside[4]; // magnitudes beyond the frame are 0
#pragma unroll
    for (int index = 0; index < 4; index++) {
        inside[index] = strip.x + index >= 0 && strip.x + index < source.width ? 1.0F : 0.0F;
    }
    Span lumas[ROWS + 2 * HALO] = {span_of(quads[0], LUMA), span_of(quads[1], LUMA)};
    Span magnitudes[ROWS + 2];
    float2 gradients[ROWS + 2][4];
#pragma unroll
    for (int row = 0; row < ROWS + 2; row++) {
        lumas[row + 2] = span_of(quads[row + 2], LUMA);
        const int y = strip.y + row - 1;
        const float row_inside = y >= 0 && y < source.height ? 1.0F : 0.0F;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            gradients[row][index] = gradient_at(lumas[row], lumas[row + 1], lumas[row + 2], index);
            magnitudes[row].at[index + 1] =
                magnitude<L2>(gradients[row][index]) * inside[index] * row_inside;
        }
        magnitudes[row].fetch_neighbours();
        if (row < 2) {
            continue;
        }
        uint32_t classes = 0;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const float own = magnitudes[row - 1].at[index + 1];
            const bool ridge = own > ridge_floor(gradients[row - 1][index], magnitudes[row - 2],
                                                 magnitudes[row - 1], magnitudes[row], index);
            classes |= (ridge && own > work.low ? 1 : 0) << index;
            classes |= (ridge && own > work.high ? 16 : 0) << index;
        }
        if (stores && y - 1 < source.height) {
            work.map.classes[(y - 1) * pitch + strip.x / 4] = static_cast<uint8_t>(classes);
        }
    }
}

__global__ __launch_bounds__(STRIP_THREADS) void paint(const CannyWork work)
{
    const Strip strip(PAINT_ROWS, 0);
    if (!in_frame(work.frames, strip.x, strip.y)) {
        return;
    }
    const uint32_t *words = work.map.strong + strip.x / WORD_BITS * work.map.height;
    Quad levels[PAINT_ROWS];
#pragma unroll
    for (int row = 0; row < PAINT_ROWS; row++) {
        const uint32_t bits = words[min(strip.y + row, work.map.height - 1)] >> strip.x % WORD_BITS;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            levels[row].at[index] = bits >> index & 1 ? 255 : 0;
        }
    }
    store_levels<PAINT_ROWS>(work.frames, strip.x, strip.y, levels);
}

// Lays the map out from `start`, and returns its size: 4.6 bytes a pixel, nearly all of it for the
// most runs that a frame could have, and seldom touched.
size_t lay_out(EdgeMap &map, uintptr_t start, int width, int height)
{
    map.columns = divide_up(width, WORD_BITS);
    map.height = height;
    const size_t words = static_cast<size_t>(map.columns) * height;
    const size_t nodes = words * (WORD_BITS / 2) + 1;
    size_t size = 0;
    const auto take = [&](auto *&array, size_t count) {
        array = reinterpret_cast<decltype(+array)>(start + size);
        size += (count * sizeof *array + 127) / 128 * 128;
    };
    take(map.classes, words * QUADS_IN_WORD);
    take(map.strong, words);
    take(map.weak, words);
    take(map.node_count, 1);
    take(map.places, nodes);
    take(map.parents, nodes);
    return size;
}

size_t canny_workspace(const fsc_job *job)
{
    EdgeMap map;
    return lay_out(map, 0, job->source.width, job->source.height);
}

int launch_canny(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_canny_settings>(job);
    const fsc_plane &plane = job->job.source;
    CannyWork work = {
        frames_of(job), {}, static_cast<float>(settings.low), static_cast<float>(settings.high)};
    lay_out(work.map, reinterpret_cast<uintptr_t>(job->workspace), plane.width, plane.height);
    // These strips cover whole words, so that the classes past the last column are cleared.
    const dim3 grid(divide_up(work.map.columns * WORD_BITS, strip_width(HALO)),
                    divide_up(plane.height, ROWS * STRIP_WARPS));
    cudaError_t result = launch(settings.l2 ? classify<true> : classify<false>, grid,
                                dim3(LANES, STRIP_WARPS), 0, job->stream, work);
    if (result == cudaSuccess) {
        result = launch_hysteresis(work.map, job->multiprocessors, job->stream);
    }
    return result == cudaSuccess ? launch_strips(paint, job, PAINT_ROWS, 0, work) : result;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_canny_cuda = {launch_canny, canny_workspace};
