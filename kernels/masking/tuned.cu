// mask and overlay on 8 bits. A lane holds a quad from a few rows of the image, and the mask there
// as one bit a pixel, four to a row, in a single word. An outline is then a few shifts of that word
// and of the two neighbouring lanes' words.
#include "kernels/common/pairs.cuh"
#include "kernels/masking/settings.h"

namespace
{

// An outline reads two more rows of the mask, which more rows of its own then share.
__host__ __device__ constexpr int rows_for(bool outline)
{
    return outline ? 4 : 2;
}

constexpr uint32_t FIRST_COLUMN = 0x11111111;
constexpr uint32_t LAST_COLUMN = FIRST_COLUMN << 3;

struct Work {
    PairFrames pair;
    fsc_masking_settings given;
    uint32_t black; // the mask's, or a number that no luma is
    uint32_t solid; // opaque paint, as a pixel with no alpha
};

template <int Rows>
FSC_DEVICE uint32_t bits_of(const Quad (&mask)[Rows], uint32_t black)
{
    uint32_t bits = 0;
#pragma unroll
    for (int index = 0; index < 4 * Rows; index++) {
        bits |= luma_of(mask[index / 4].at[index % 4]) != black ? 1U << index : 0;
    }
    return bits;
}

// `set` has one more row above and below.
FSC_DEVICE uint32_t outline_of(uint32_t set)
{
    const uint32_t left = (set << 1 & ~FIRST_COLUMN) | (from_left(set) >> 3 & FIRST_COLUMN);
    const uint32_t right = (set >> 1 & ~LAST_COLUMN) | (from_right(set) << 3 & LAST_COLUMN);
    return (set & ~(left & right & set << 4 & set >> 4)) >> 4;
}

template <int Rows>
FSC_DEVICE void paint(const Work &work, uint32_t chosen, Quad (&quads)[Rows])
{
    const fsc_masking_settings &given = work.given;
    if (given.shown == 0) {
        const uint32_t kept = given.clears_alpha ? 0 : ALPHA;
#pragma unroll
        for (int index = 0; index < 4 * Rows; index++) {
            uint32_t &pixel = quads[index / 4].at[index % 4];
            pixel = chosen >> index & 1 ? (pixel & kept) | work.solid : pixel;
        }
        return;
    }
#pragma unroll
    for (int index = 0; index < 4 * Rows; index++) {
        uint32_t &pixel = quads[index / 4].at[index % 4];
        const auto colour = [&](int channel) {
            const float value = fmaf(float_of(pixel, channel), given.shown, given.paint[channel]);
            return round_in_low_byte(fminf(fmaxf(value, 0), UINT8_MAX));
        };
        const uint32_t mixed = with_alpha_of(join_colour(colour(0), colour(1), colour(2)), pixel);
        pixel = chosen >> index & 1 ? mixed : pixel;
    }
}

template <bool Outline>
__global__ __launch_bounds__(STRIP_THREADS) void paint_strips(const Work work)
{
    constexpr int rows = rows_for(Outline);
    const Frames &frames = work.pair.frames;
    const Strip strip(rows, Outline);
    if (!in_frame(frames, Outline ? 0 : strip.x, strip.y)) {
        return;
    }
    Quad quads[rows];
    Quad mask[rows + 2 * Outline];
    uint32_t chosen;
    if constexpr (Outline) {
        load_quads<rows>(frames.source, strip.x, strip.y, quads);
        load_quads<rows + 2>(work.pair.second, strip.x, strip.y - 1, mask);
        chosen = outline_of(bits_of(mask, work.black));
    } else {
        load_pair(work.pair, strip.x, strip.y, quads, mask);
        chosen = bits_of(mask, work.black) ^ (work.given.area == FSC_PAINT_OUTSIDE ? ~0U : 0);
    }
    if (strip.stores) {
        paint(work, chosen, quads);
        store_quads<Alpha::Given, rows, 1, 0>(frames, strip.x, strip.y, quads);
    }
}

int launch_masking(const fsc_cuda_job *job)
{
    Work work = {pair_frames_of(job), settings_of<fsc_masking_settings>(job), 0, 0};
    const float black = job->job.second.units.range.black;
    const uint8_t level = fsc_round_to_byte(black);
    work.black = fsc_is_set(level, black) ? UINT32_MAX : level;
    for (int channel = 0; channel < 3; channel++) {
        work.solid |= uint32_t{fsc_round_to_byte(work.given.paint[channel])} << 8 * channel;
    }
    const bool outline = work.given.area == FSC_PAINT_OUTLINE;
    return launch_strips(outline ? paint_strips<true> : paint_strips<false>, job, rows_for(outline),
                         outline, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_masking_cuda = {launch_masking};
