// How erosion and dilation hold 8-bit pixels. An erosion is the dilation of the complement.
//
// The hardware compares two 16-bit values at once, and whatever is in their low bytes cannot
// change the high byte of the maximum. So a pixel as it stands compares G and A, and shifted by a
// byte R and B, with no unpacking.
#ifndef FSC_KERNELS_MORPHOLOGY_LINES_CUH
#define FSC_KERNELS_MORPHOLOGY_LINES_CUH

#include "kernels/common/grey_words.cuh"
#include "kernels/common/strip.cuh"
#include "kernels/morphology/settings.h"

struct MorphologyWork {
    Frames frames;
    fsc_morphology_settings settings;
    uint32_t complement; // all ones for an erosion
    int height;          // in rows of words: the frame's, or a quarter of that if it is folded
};

// A kernel's `Words` say what the four bytes of a word are. Here they are a pixel's channels.
struct Colours {
    template <int Rows>
    FSC_DEVICE static void load(const MorphologyWork &work, int x, int y, Quad (&quads)[Rows])
    {
        load_quads<Rows>(work.frames.source, x, y, quads);
    }

    FSC_DEVICE static void store(const MorphologyWork &work, int x, int y, const Quad &quad)
    {
        store_quad(work.frames, x, y, quad);
    }
};

// A grey frame is folded: its four quarters, from top to bottom, take the channels' places, so the
// same code makes four times as many pixels. Rows past a quarter's end are the next one's.
struct FoldedGrey {
    template <int Rows>
    FSC_DEVICE static void load(const MorphologyWork &work, int x, int y, Quad (&quads)[Rows])
    {
        const Source &source = work.frames.source;
        const auto column = [&](int index) { return min(max(x + index, 0), source.width - 1); };
        const uint8_t *first = source.pixels + (column(0) & ~3);
#pragma unroll
        for (int row = 0; row < Rows; row++) {
            uint32_t words[4];
#pragma unroll
            for (int quarter = 0; quarter < 4; quarter++) {
                const int line = min(max(y + row + quarter * work.height, 0), source.height - 1);
                words[quarter] = read<uint32_t>(first + line * source.stride);
            }
            // A transposition, whose choice of bytes also repeats the column at a border.
#pragma unroll
            for (int pair = 0; pair < 4; pair += 2) {
                const uint32_t choice =
                    0x4040 + 0x11 * (column(pair) & 3) + 0x1100 * (column(pair + 1) & 3);
                const uint32_t upper = __byte_perm(words[0], words[1], choice);
                const uint32_t lower = __byte_perm(words[2], words[3], choice);
                quads[row].at[pair] = low_halves(upper, lower);
                quads[row].at[pair + 1] = __byte_perm(upper, lower, 0x7632);
            }
        }
    }

    FSC_DEVICE static void store(const MorphologyWork &work, int x, int y, const Quad &quad)
    {
        const Frames &frames = work.frames;
        if (y >= work.height) {
            return;
        }
        if (frames.grey && !frames.point.colour && in_frame(frames, x, y + 3 * work.height)) {
#pragma unroll
            for (int quarter = 0; quarter < 4; quarter++) {
                write(frames.pixels + (y + quarter * work.height) * frames.stride + x,
                      gather_bytes(quad, quarter));
            }
            return;
        }
#pragma unroll 1
        for (int shift = 0; shift < 32; shift += 8, y += work.height) {
            Quad levels[1] = {{{quad.at[0] >> shift, quad.at[1] >> shift, quad.at[2] >> shift,
                                quad.at[3] >> shift}}};
            store_levels<1>(frames, x, y, levels);
        }
    }
};

inline MorphologyWork work_for(const fsc_cuda_job *job, int radius)
{
    MorphologyWork work = {frames_of(job), settings_of<fsc_morphology_settings>(job), 0,
                           divide_up(job->job.source.height, has_grey_words(job) ? 4 : 1)};
    work.settings.radius = radius;
    work.complement = work.settings.erode ? ~0U : 0U;
    return work;
}

struct Maximum {
    uint32_t red_blue;
    uint32_t green;
};

FSC_DEVICE Maximum operator|(Maximum first, Maximum second)
{
    return {__vmaxu2(first.red_blue, second.red_blue), __vmaxu2(first.green, second.green)};
}

FSC_DEVICE Maximum largest(Maximum first, Maximum second, Maximum third)
{
    return {largest_of_three(first.red_blue, second.red_blue, third.red_blue),
            largest_of_three(first.green, second.green, third.green)};
}

FSC_DEVICE Maximum left_of(Maximum value, int lanes = 1)
{
    return {from_left(value.red_blue, lanes), from_left(value.green, lanes)};
}

FSC_DEVICE Maximum right_of(Maximum value, int lanes = 1)
{
    return {from_right(value.red_blue, lanes), from_right(value.green, lanes)};
}

FSC_DEVICE Maximum open_pixel(const MorphologyWork &work, uint32_t pixel)
{
    pixel ^= work.complement;
    return {pixel << 8, pixel};
}

FSC_DEVICE uint32_t close_pixel(const MorphologyWork &work, Maximum value)
{
    return __byte_perm(value.red_blue, value.green, 0x7351) ^ work.complement;
}

// A lane's four maxima. `|` takes the larger in each.
struct Line {
    Maximum at[4];
};

FSC_DEVICE Line operator|(const Line &first, const Line &second)
{
    return {{first.at[0] | second.at[0], first.at[1] | second.at[1], first.at[2] | second.at[2],
             first.at[3] | second.at[3]}};
}

FSC_DEVICE Line largest(const Line &first, const Line &second, const Line &third)
{
    Line line;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        line.at[index] = largest(first.at[index], second.at[index], third.at[index]);
    }
    return line;
}

FSC_DEVICE Line open_line(const MorphologyWork &work, const Quad &quad)
{
    return {{open_pixel(work, quad.at[0]), open_pixel(work, quad.at[1]),
             open_pixel(work, quad.at[2]), open_pixel(work, quad.at[3])}};
}

template <typename Words>
FSC_DEVICE void store_line(const MorphologyWork &work, const Strip &strip, int row,
                           const Line &line)
{
    if (strip.stores) {
        Words::store(work, strip.x, strip.y + row,
                     {{close_pixel(work, line.at[0]), close_pixel(work, line.at[1]),
                       close_pixel(work, line.at[2]), close_pixel(work, line.at[3])}});
    }
}

// An ellipse or a cross, from shapes.cu.
cudaError_t launch_morphology_shape(const fsc_cuda_job *job);

#endif
