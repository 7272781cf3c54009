// fsc_frame_histogram: blocks count in shared memory, and add up in the result.
#include "kernels/common/counting/pixels.cuh"

namespace
{

struct LevelsWork {
    Source source;
    fsc_histogram *totals;
};

__global__ __launch_bounds__(LEVELS) void count_levels(const LevelsWork work)
{
    __shared__ uint32_t counts[4][LEVELS];
    for (auto &channel : counts) {
        channel[threadIdx.x] = 0;
    }
    __syncthreads();
    uint32_t low = 0;
    uint32_t high = 0;
    for_each_pixel(work.source, 0, 0, work.source.width, work.source.height, [&](uint32_t pixel) {
        const uint32_t levels[4] = {byte_of(pixel, 0), byte_of(pixel, 1), byte_of(pixel, 2),
                                    luma_of(pixel)};
#pragma unroll
        for (int channel = 0; channel < 4; channel++) {
            atomicAdd(&counts[channel][levels[channel]], 1U);
        }
        low += min(min(levels[0], levels[1]), levels[2]) == 0;
        high += max(max(levels[0], levels[1]), levels[2]) == 255;
    });
    __syncthreads();
    fsc_histogram &totals = *work.totals;
    add_to_total(totals.red + threadIdx.x, counts[0][threadIdx.x]);
    add_to_total(totals.green + threadIdx.x, counts[1][threadIdx.x]);
    add_to_total(totals.blue + threadIdx.x, counts[2][threadIdx.x]);
    add_to_total(totals.luma + threadIdx.x, counts[3][threadIdx.x]);
    low = warp_total(low);
    high = warp_total(high);
    if (threadIdx.x % LANES == 0) {
        add_to_total(&totals.clipped_low, low);
        add_to_total(&totals.clipped_high, high);
    }
}

} // namespace

extern "C" int fsc_kernels_count_levels(const fsc_plane *plane, fsc_histogram *device_counts,
                                        int multiprocessors, void *stream)
{
    const cudaError_t result =
        cudaMemsetAsync(device_counts, 0, sizeof *device_counts, static_cast<cudaStream_t>(stream));
    const int blocks =
        blocks_to_count(plane->width, plane->height, multiprocessors * BLOCKS_PER_MULTIPROCESSOR);
    return result != cudaSuccess
               ? result
               : launch(count_levels, dim3(blocks), dim3(LEVELS), 0, stream,
                        LevelsWork{source_of(*plane, FSC_BORDER_REPLICATE), device_counts});
}
