// rotate and warp on 8 bits. A source that may be transparent is first searched for transparency,
// which decides what lies outside it.
#include "kernels/warp/warping.cuh"

namespace
{

constexpr int SEARCH_THREADS = 256;

struct SearchWork {
    TwoFrames frames;
    PerFrame<uint32_t> transparent;
};

// A block takes every so many rows, and stops once any block has found some.
__global__ __launch_bounds__(SEARCH_THREADS) void find_transparency(const SearchWork work)
{
    const volatile uint32_t *found = work.transparent;
    for (int y = blockIdx.x; y < work.frames.source_height && !*found; y += gridDim.x) {
        const auto *pixels = reinterpret_cast<const uint32_t *>(work.frames.line(y));
        uint32_t common_bits = ALPHA;
#pragma unroll 8
        for (int x = threadIdx.x; x < work.frames.source_width; x += SEARCH_THREADS) {
            common_bits &= __ldg(pixels + x);
        }
        if (common_bits != ALPHA) {
            *work.transparent = 1;
        }
    }
}

int launch_bytes(const fsc_cuda_job *job)
{
    const bool weigh = settings_of<fsc_warp_settings>(job).weigh;
    const auto transparent = weigh ? in_workspace<uint32_t>(job) : PerFrame<uint32_t>{};
    cudaError_t result = cudaSuccess;
    if (weigh) {
        result = clear_items(job, transparent, 1);
    }
    if (weigh && result == cudaSuccess) {
        result = launch_batch(find_transparency, job,
                              fsc_min(job->job.source.height, blocks_for_a_frame(job, 8)),
                              SEARCH_THREADS, 0, SearchWork{TwoFrames(job->job), transparent});
    }
    return result != cudaSuccess ? result : with_byte_pixels(job, weigh, [&](const auto &pixels) {
        return launch_warp(job, pixels, transparent);
    });
}

size_t workspace_for(const fsc_job *job)
{
    return job->opaque ? 0 : sizeof(uint32_t);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_warp_cuda = {launch_bytes, workspace_for};
