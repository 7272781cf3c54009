// Erosion and dilation, as strips. An erosion is the dilation of the complement.
//
// The hardware compares two 16-bit values at once, and whatever is in their low bytes cannot
// change the high byte of the maximum. So a pixel as it stands compares G and A, and shifted by a
// byte R and B, with no unpacking.
#include "kernels/common/strip.cuh"
#include "kernels/morphology/settings.h"

namespace
{

constexpr int ROWS = 8;
constexpr int SMALL_ROWS = 4;
constexpr int SHAPE_ROWS = 2;
constexpr int LARGEST_DIRECT_RADIUS = 2;
constexpr int LARGEST_RECT_RADIUS = 32;
constexpr int MOST_ROUNDS = 3;
static_assert(2 * (LARGEST_DIRECT_RADIUS + 1) + 1 >= ROWS - 1, "the rows of a strip share a core");

struct MorphologyWork {
    Frames frames;
    fsc_morphology_settings settings;
    uint32_t complement; // all ones for an erosion
};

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

FSC_DEVICE void store_line(const MorphologyWork &work, const Strip &strip, int row,
                           const Line &line)
{
    if (strip.stores) {
        store_quad(work.frames, strip.x, strip.y + row,
                   {{close_pixel(work, line.at[0]), close_pixel(work, line.at[1]),
                     close_pixel(work, line.at[2]), close_pixel(work, line.at[3])}});
    }
}

FSC_DEVICE Line widen_by_one(const Line &line)
{
    const Maximum *at = line.at;
    return {{largest(left_of(at[3]), at[0], at[1]), largest(at[0], at[1], at[2]),
             largest(at[1], at[2], at[3]), largest(at[2], at[3], right_of(at[0]))}};
}

// Widens by 4 * quads + Rest, 3 or more. A window is some whole quads, the end of the quad before
// them and the start of the one after.
template <int Rest>
FSC_DEVICE Line widen(const Line &line, int quads)
{
    const Maximum *at = line.at;
    const Maximum starts[4] = {at[0], at[0] | at[1], largest(at[0], at[1], at[2]),
                               largest(at[0] | at[1], at[2], at[3])};
    const Maximum whole = starts[3];
    const Maximum ends[4] = {whole, largest(at[1], at[2], at[3]), at[2] | at[3], at[3]};
    Maximum inner = whole;
#pragma unroll 1
    for (int distance = 1; distance < quads; distance++) {
        inner = largest(inner, left_of(whole, distance), right_of(whole, distance));
    }
    const Maximum to_left = inner | left_of(whole, quads);
    const Maximum far_right = right_of(whole, quads);
    Line wide;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        const bool spills_left = index < Rest;
        const bool spills_right = index + Rest >= 4;
        const Maximum middle = spills_left ? to_left : inner;
        wide.at[index] = largest(left_of(ends[(index + 4 - Rest) % 4], quads + spills_left),
                                 spills_right ? middle | far_right : middle,
                                 right_of(starts[(index + Rest) % 4], quads + spills_right));
    }
    return wide;
}

template <int Radius>
__global__ __launch_bounds__(STRIP_THREADS) void dilate_small(const MorphologyWork work)
{
    const Strip strip(SMALL_ROWS, Radius);
    Quad quads[SMALL_ROWS + 2 * Radius];
    load_quads<SMALL_ROWS + 2 * Radius>(work.frames.source, strip.x, strip.y - Radius, quads);
#pragma unroll
    for (int row = 0; row < SMALL_ROWS; row++) {
        Line line = open_line(work, quads[row]);
#pragma unroll
        for (int step = 1; step < 2 * Radius; step += 2) {
            line = largest(line, open_line(work, quads[row + step]),
                           open_line(work, quads[row + step + 1]));
        }
#pragma unroll
        for (int step = 0; step < Radius; step++) {
            line = widen_by_one(line);
        }
        store_line(work, strip, row, line);
    }
}

// After van Herk: the strip's windows share a core of rows, and each adds an end of the rows above
// the core and a start of those below.
template <int Rest>
__global__ __launch_bounds__(STRIP_THREADS, 4) void dilate_rect(const MorphologyWork work)
{
    constexpr int edge = ROWS - 1;
    constexpr int batch = 4;
    const Source &source = work.frames.source;
    const int radius = work.settings.radius;
    const Strip strip(ROWS, radius);
    const int below = strip.y + radius + 1;

    Line ends[ROWS] = {};
    // The core's batches are laid from its last row up. Past its first they reach rows that not
    // every window has, which are left out.
    const int core = strip.y - radius + edge;
    for (int y = below - batch; y + batch > core; y -= batch) {
        Quad quads[batch];
        load_quads<batch>(source, strip.x, y, quads);
        ends[edge] = largest(ends[edge], open_line(work, quads[2]), open_line(work, quads[3]));
        if (y >= core) {
            ends[edge] = largest(ends[edge], open_line(work, quads[0]), open_line(work, quads[1]));
        }
    }
    Quad quads[edge];
    load_quads<edge>(source, strip.x, strip.y - radius, quads);
#pragma unroll
    for (int row = edge - 1; row >= 0; row--) {
        ends[row] = ends[row + 1] | open_line(work, quads[row]);
    }
    load_quads<edge>(source, strip.x, below, quads);
    Line start = {};
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        if (row > 0) {
            start = start | open_line(work, quads[row - 1]);
        }
        store_line(work, strip, row, widen<Rest>(ends[row] | start, radius / 4));
    }
}

// An ellipse or a cross, by Horner's rule: from its widest row inwards, widen what there is by one
// and add the rows that reach this far.
__global__ __launch_bounds__(STRIP_THREADS) void dilate_shape(const MorphologyWork work)
{
    const int radius = work.settings.radius;
    const Strip strip(SHAPE_ROWS, radius);
    Line columns[SHAPE_ROWS] = {};
    Line lines[SHAPE_ROWS] = {};
    int distance = 0;
    for (int half_width = radius; half_width >= 0; half_width--) {
        for (; distance <= radius && work.settings.half_widths[distance] >= half_width;
             distance++) {
            Quad above[SHAPE_ROWS];
            Quad below[SHAPE_ROWS];
            load_quads<SHAPE_ROWS>(work.frames.source, strip.x, strip.y - distance, above);
            load_quads<SHAPE_ROWS>(work.frames.source, strip.x, strip.y + distance, below);
#pragma unroll
            for (int row = 0; row < SHAPE_ROWS; row++) {
                columns[row] =
                    largest(columns[row], open_line(work, above[row]), open_line(work, below[row]));
            }
        }
#pragma unroll
        for (int row = 0; row < SHAPE_ROWS; row++) {
            lines[row] = widen_by_one(lines[row]) | columns[row];
        }
    }
#pragma unroll
    for (int row = 0; row < SHAPE_ROWS; row++) {
        store_line(work, strip, row, lines[row]);
    }
}

// Nine taps, a radius apart. A lane's pixels are a warp apart here, as the taps are not in quads.
__global__ __launch_bounds__(STRIP_THREADS) void dilate_grid(const MorphologyWork work)
{
    const Strip strip(1, 0);
    const int radius = work.settings.radius;
    const int first = strip.x - 3 * threadIdx.x;
    Line line = {};
#pragma unroll
    for (int tap = 0; tap < 9; tap++) {
        Quad quad;
        load_pixels<4, LANES>(work.frames.source, first + (tap % 3 - 1) * radius,
                              strip.y + (tap / 3 - 1) * radius, quad.at);
        line = line | open_line(work, quad);
    }
#pragma unroll
    for (int index = 0; index < 4; index++) {
        store_pixel(work.frames, first + index * LANES, strip.y, close_pixel(work, line.at[index]));
    }
}

MorphologyWork work_for(const fsc_cuda_job *job, int radius)
{
    MorphologyWork work = {frames_of(job), settings_of<fsc_morphology_settings>(job), 0};
    work.settings.radius = radius;
    work.complement = work.settings.erode ? ~0U : 0U;
    return work;
}

cudaError_t launch_rect(const fsc_cuda_job *job, int radius)
{
    const MorphologyWork work = work_for(job, radius);
    if (radius <= LARGEST_DIRECT_RADIUS) {
        return launch_strips(radius == 1 ? dilate_small<1> : dilate_small<2>, job, SMALL_ROWS,
                             radius, work);
    }
    void (*const kernels[])(MorphologyWork) = {dilate_rect<0>, dilate_rect<1>, dilate_rect<2>,
                                               dilate_rect<3>};
    return launch_strips(kernels[radius % 4], job, ROWS, radius, work);
}

// A rectangle too wide for a warp takes several rounds over the frame: a smaller one, and then
// grids, each of which takes a radius of r as far as 3r + 1. They are counted from the last.
struct Rounds {
    int count = 1;
    int covered[MOST_ROUNDS + 1] = {}; // the radius once that round is done
    fsc_plane between;                 // the shape of what one round leaves for the next
    size_t bytes;                      // of one such plane
    int in_workspace;                  // how many are kept there

    explicit Rounds(const fsc_job &job) : between(job.destination)
    {
        covered[0] = static_cast<const fsc_morphology_settings *>(job.settings)->radius;
        for (; covered[count - 1] > LARGEST_RECT_RADIUS; count++) {
            covered[count] = (covered[count - 1] + 1) / 3;
        }
        between.layout = job.grey ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
        between.channels = fsc_layout_channels(between.layout);
        between.stride = round_up(between.width * between.channels, 128);
        bytes = static_cast<size_t>(between.stride) * between.height;
        // The destination can hold the first of three, if it has the channels.
        in_workspace = count == 3 && job.destination.channels == between.channels ? 1 : count - 1;
    }

    fsc_plane output(const fsc_cuda_job *job, int number) const
    {
        if (number == 0 || number > in_workspace) {
            return job->job.destination;
        }
        fsc_plane plane = between;
        plane.pixels = static_cast<uint8_t *>(job->workspace) + (number - 1) * bytes;
        return plane;
    }
};

size_t morphology_workspace(const fsc_job *job)
{
    const Rounds rounds(*job);
    return rounds.in_workspace * rounds.bytes;
}

int launch_morphology(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_morphology_settings>(job);
    if (!settings.rect) {
        return launch_strips(dilate_shape, job, SHAPE_ROWS, settings.radius,
                             work_for(job, settings.radius));
    }
    static const fsc_point identity = {};
    const Rounds rounds(job->job);
    fsc_cuda_job part = *job;
    cudaError_t result = cudaSuccess;
    for (int number = rounds.count - 1; number >= 0 && result == cudaSuccess; number--) {
        const int radius = rounds.covered[number] - rounds.covered[number + 1];
        part.job.destination = rounds.output(job, number);
        part.job.after = number == 0 ? job->job.after : &identity;
        result = number == rounds.count - 1
                     ? launch_rect(&part, radius)
                     : launch_strips(dilate_grid, &part, 1, 0, work_for(&part, radius));
        part.job.source = part.job.destination;
        part.job.before = &identity;
    }
    return result;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_morphology_cuda = {launch_morphology, morphology_workspace};
