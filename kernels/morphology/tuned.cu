// Erosion and dilation by a rectangle, as strips.
#include "kernels/morphology/lines.cuh"

namespace
{

constexpr int ROWS = 8;
constexpr int SMALL_ROWS = 4;
constexpr int GRID_ROWS = 6;
constexpr int LARGEST_DIRECT_RADIUS = 2;
constexpr int LARGEST_RECT_RADIUS = 24;
constexpr int MOST_ROUNDS = 3;
static_assert(2 * (LARGEST_DIRECT_RADIUS + 1) + 1 >= ROWS - 1, "the rows of a strip share a core");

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

template <typename Words, int Radius>
__global__ __launch_bounds__(STRIP_THREADS) void dilate_small(const MorphologyWork work)
{
    const Strip strip(SMALL_ROWS, Radius);
    Quad quads[SMALL_ROWS + 2 * Radius];
    Words::load(work, strip.x, strip.y - Radius, quads);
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
        store_line<Words>(work, strip, row, line);
    }
}

// After van Herk: the strip's windows share a core of rows, and each adds an end of the rows above
// the core and a start of those below.
template <typename Words, int Rest>
__global__ __launch_bounds__(STRIP_THREADS, 4) void dilate_rect(const MorphologyWork work)
{
    constexpr int edge = ROWS - 1;
    constexpr int batch = 4;
    const int radius = work.settings.radius;
    const Strip strip(ROWS, radius);
    const int below = strip.y + radius + 1;

    Line ends[ROWS] = {};
    // The core's batches are laid from its last row up. Past its first they reach rows that not
    // every window has, which are left out.
    const int core = strip.y - radius + edge;
    for (int y = below - batch; y + batch > core; y -= batch) {
        Quad quads[batch];
        Words::load(work, strip.x, y, quads);
        ends[edge] = largest(ends[edge], open_line(work, quads[2]), open_line(work, quads[3]));
        if (y >= core) {
            ends[edge] = largest(ends[edge], open_line(work, quads[0]), open_line(work, quads[1]));
        }
    }
    Quad quads[edge];
    Words::load(work, strip.x, strip.y - radius, quads);
#pragma unroll
    for (int row = edge - 1; row >= 0; row--) {
        ends[row] = ends[row + 1] | open_line(work, quads[row]);
    }
    Words::load(work, strip.x, below, quads);
    Line start = {};
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        if (row > 0) {
            start = start | open_line(work, quads[row - 1]);
        }
        store_line<Words>(work, strip, row, widen<Rest>(ends[row] | start, radius / 4));
    }
}

// Nine taps, a radius apart, which is a multiple of 4. A warp's rows are a radius apart too, so
// that three of them share each row of taps.
template <typename Words>
__global__ __launch_bounds__(STRIP_THREADS) void dilate_grid(const MorphologyWork work)
{
    const int radius = work.settings.radius;
    Strip strip(1, 0);
    strip.y += strip.y / radius * radius * (GRID_ROWS - 1);
    Line above = {};
    Line here = {};
#pragma unroll 2
    for (int row = -1; row <= GRID_ROWS; row++) {
        if (strip.y + max(row - 1, 0) * radius >= work.height) {
            return;
        }
        Quad taps[3][1];
#pragma unroll
        for (int tap = 0; tap < 3; tap++) {
            Words::load(work, strip.x + (tap - 1) * radius, strip.y + row * radius, taps[tap]);
        }
        const Line below = largest(open_line(work, taps[0][0]), open_line(work, taps[1][0]),
                                   open_line(work, taps[2][0]));
        if (row > 0) {
            store_line<Words>(work, strip, (row - 1) * radius, largest(above, here, below));
        }
        above = here;
        here = below;
    }
}

cudaError_t launch_warps(void (*kernel)(MorphologyWork), const fsc_cuda_job *job, int halo,
                         int warps_down, const MorphologyWork &work)
{
    const dim3 grid(divide_up(job->job.source.width, strip_width(halo)),
                    divide_up(warps_down, STRIP_WARPS));
    return launch_batch(kernel, job, grid, dim3(LANES, STRIP_WARPS), 0, work);
}

template <typename Words>
cudaError_t launch_round(const fsc_cuda_job *job, int radius, bool grid)
{
    const MorphologyWork work = work_for(job, radius);
    if (grid) {
        return launch_warps(dilate_grid<Words>, job, 0,
                            divide_up(work.height, GRID_ROWS * radius) * radius, work);
    }
    if (radius <= LARGEST_DIRECT_RADIUS) {
        return launch_warps(radius == 1 ? dilate_small<Words, 1> : dilate_small<Words, 2>, job,
                            radius, divide_up(work.height, SMALL_ROWS), work);
    }
    void (*const kernels[])(MorphologyWork) = {dilate_rect<Words, 0>, dilate_rect<Words, 1>,
                                               dilate_rect<Words, 2>, dilate_rect<Words, 3>};
    return launch_warps(kernels[radius % 4], job, radius, divide_up(work.height, ROWS), work);
}

// A rectangle too wide for a warp takes several rounds over the frame: a smaller one, and then
// grids, each of which takes a radius of r nearly to 3r. They are counted from the last.
struct Rounds {
    int count = 1;
    int covered[MOST_ROUNDS + 1] = {}; // the radius once that round is done
    fsc_plane between;                 // the shape of what one round leaves for the next
    size_t bytes;                      // of one such plane
    int spare_planes;                  // how many are in the workspace

    explicit Rounds(const fsc_job &job) : between(job.destination)
    {
        covered[0] = static_cast<const fsc_morphology_settings *>(job.settings)->radius;
        for (; covered[count - 1] > LARGEST_RECT_RADIUS; count++) {
            covered[count] = covered[count - 1] - (2 * covered[count - 1] + 1) / 3 / 4 * 4;
        }
        between.layout = job.grey ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
        between.channels = fsc_layout_channels(between.layout);
        between.stride = round_up(between.width * between.channels, 128);
        bytes = static_cast<size_t>(between.stride) * between.height;
        // The destination can hold the first of three, if it has the channels.
        spare_planes = count == 3 && job.destination.channels == between.channels ? 1 : count - 1;
    }

    fsc_plane output(const fsc_cuda_job *job, int number) const
    {
        return number == 0 || number > spare_planes
                   ? job->job.destination
                   : in_workspace(job, between, (number - 1) * bytes);
    }
};

size_t morphology_workspace(const fsc_job *job)
{
    const Rounds rounds(*job);
    return rounds.spare_planes * rounds.bytes;
}

int launch_morphology(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_morphology_settings>(job);
    if (!settings.rect) {
        return launch_morphology_shape(job);
    }
    static const fsc_point identity = {};
    const Rounds rounds(job->job);
    fsc_cuda_job part = *job;
    cudaError_t result = cudaSuccess;
    for (int number = rounds.count - 1; number >= 0 && result == cudaSuccess; number--) {
        const int radius = rounds.covered[number] - rounds.covered[number + 1];
        part.job.destination = rounds.output(job, number);
        part.job.after = number == 0 ? job->job.after : &identity;
        const bool grid = number < rounds.count - 1;
        result = has_grey_words(&part) ? launch_round<FoldedGrey>(&part, radius, grid)
                                       : launch_round<Colours>(&part, radius, grid);
        part.job.source = part.job.destination;
        part.job.before = &identity;
    }
    return result;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_morphology_cuda = {launch_morphology, morphology_workspace};
