// Sobel, as a strip: all of a lane's rows are loaded before any is used, and the twenty or so
// instructions that a pixel takes hide behind the memory traffic.
#include "kernels/sobel/edges.cuh"

namespace
{

constexpr int ROWS = 4;

// A channel of the frame, or its LUMA. Red does for a frame that is grey.
template <int Channel>
__global__ __launch_bounds__(STRIP_THREADS) void grey_sobel(const SobelWork work)
{
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(work.frames.source, strip.x, strip.y - 1, quads);
    Quad edges[ROWS];
    find_edges(work, quads, Channel, edges);
    if (strip.stores) {
        store_levels<ROWS>(work.frames, strip.x, strip.y, edges);
    }
}

__global__ __launch_bounds__(STRIP_THREADS) void colour_sobel(const SobelWork work)
{
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(work.frames.source, strip.x, strip.y - 1, quads);
    Quad edges[3][ROWS];
#pragma unroll
    for (int channel = 0; channel < 3; channel++) {
        find_edges(work, quads, channel, edges[channel]);
    }
#pragma unroll
    for (int index = 0; index < 4 * ROWS; index++) {
        const auto level = [&](int channel) { return edges[channel][index / 4].at[index % 4]; };
        edges[0][index / 4].at[index % 4] = join_colour(level(0), level(1), level(2));
    }
    if (strip.stores) {
        store_quads<Alpha::Kept, ROWS, 1, 0>(work.frames, strip.x, strip.y, edges[0]);
    }
}

int launch_sobel(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_sobel_settings>(job);
    const auto kernel = job->job.grey          ? grey_sobel<0>
                        : settings.per_channel ? colour_sobel
                                               : grey_sobel<LUMA>;
    return launch_strips(kernel, job, ROWS, 1, sobel_work_of(job));
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_sobel_cuda = {launch_sobel};
