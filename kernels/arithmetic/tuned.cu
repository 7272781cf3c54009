// combine and blend on 8 bits. A lane holds a quad from a few rows of each input. Most modes work
// on a pixel's four bytes at once, and the rest on floats. Grey frames with no points are
// taken as RGBA of a quarter of the width, so that each word does the work of four pixels.
#include <initializer_list>

#include "kernels/arithmetic/frames.h"
#include "kernels/arithmetic/modes.cuh"
#include "kernels/common/pairs.cuh"

namespace
{

constexpr int ROWS = 2;

struct Work {
    PairFrames pair;
    fsc_arithmetic_settings given;
};

// The result's last byte is arbitrary, unless the words are `Packed` with four grey pixels.
template <bool Packed>
FSC_DEVICE uint32_t combine_pixels(fsc_arithmetic_settings given, uint32_t first, uint32_t second)
{
    const auto colour = [&](int index) {
        const float value = fsc_combined(given, float_of(first, index), float_of(second, index));
        return round_in_low_byte(fminf(fmaxf(value, 0), UINT8_MAX));
    };
    switch (given.mode) {
    case FSC_COMBINE_ADD:
        return __vaddus4(first, second);
    case FSC_COMBINE_SUBTRACT:
        return __vsubus4(first, second);
    case FSC_COMBINE_DIFFERENCE:
        return __vabsdiffu4(first, second);
    case FSC_COMBINE_MIN:
        return first - __vsubus4(first, second);
    case FSC_COMBINE_MAX:
        return second + __vsubus4(first, second);
    case FSC_COMBINE_AND:
        return first & second;
    case FSC_COMBINE_OR:
        return first | second;
    case FSC_COMBINE_XOR:
        return first ^ second;
    default:
        return Packed ? gather_bytes({{colour(0), colour(1), colour(2), colour(3)}})
                      : join_colour(colour(0), colour(1), colour(2));
    }
}

template <bool Packed>
__global__ __launch_bounds__(STRIP_THREADS) void combine_strips(const Work work)
{
    const Frames &frames = work.pair.frames;
    const Strip strip(ROWS, 0);
    if (!in_frame(frames, strip.x, strip.y)) {
        return;
    }
    Quad first[ROWS];
    Quad second[ROWS];
    load_pair(work.pair, strip.x, strip.y, first, second);
    with_known_mode(work.given, [&](fsc_arithmetic_settings given) {
#pragma unroll
        for (int index = 0; index < 4 * ROWS; index++) {
            uint32_t &pixel = first[index / 4].at[index % 4];
            const uint32_t other = second[index / 4].at[index % 4];
            const uint32_t result = combine_pixels<Packed>(given, pixel, other);
            pixel = Packed ? result : with_alpha_of(result, pixel);
        }
    });
    store_quads<Alpha::Given, ROWS, 1, 0>(frames, strip.x, strip.y, first);
}

int launch_arithmetic(const fsc_cuda_job *given)
{
    fsc_cuda_job taken = *given;
    fsc_job &job = taken.job;
    const bool packed = job.source.channels == 1 && fsc_has_like_frames(&job);
    if (packed) {
        for (fsc_plane *plane : {&job.source, &job.second, &job.destination}) {
            plane->width = divide_up(plane->width, 4);
            plane->channels = 4;
        }
        job.opaque = false;
    }
    const Work work = {pair_frames_of(&taken), settings_of<fsc_arithmetic_settings>(given)};
    return launch_strips(packed ? combine_strips<true> : combine_strips<false>, &taken, ROWS, 0,
                         work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_arithmetic_cuda = {launch_arithmetic};
