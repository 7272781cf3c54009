// Erosion and dilation by an ellipse or a cross, on 8 bits. A block copies a tile and its halo to
// shared memory. Each warp then makes four of its rows, for two of the channels and then the
// others.
#include "kernels/morphology/horner.cuh"
#include "kernels/morphology/lines.cuh"

namespace
{

constexpr int WARPS = 8;
constexpr int WARP_ROWS = 4;
constexpr int TILE_ROWS = WARPS * WARP_ROWS;

struct LargestHalves {
    static constexpr uint32_t NOTHING = 0;

    FSC_DEVICE static uint32_t pick(uint32_t first, uint32_t second, uint32_t third)
    {
        return largest_of_three(first, second, third);
    }
};

__host__ __device__ int shared_rows(int radius)
{
    return round_up(TILE_ROWS + 2 * radius, WARP_ROWS);
}

template <typename Words>
__global__ __launch_bounds__(WARPS *LANES,
                             2) void dilate_shape(const __grid_constant__ MorphologyWork work)
{
    const int radius = work.settings.radius;
    const Strip strip(WARP_ROWS, radius);
    // This lane's part of the tile, from the first row that the warp reads.
    uint4 *own = dynamic_shared() + threadIdx.y * WARP_ROWS * LANES + threadIdx.x;
    for (int offset = 0; static_cast<int>(threadIdx.y) * WARP_ROWS + offset < shared_rows(radius);
         offset += TILE_ROWS) {
        Quad quads[WARP_ROWS];
        Words::load(work, strip.x, strip.y - radius + offset, quads);
#pragma unroll
        for (int row = 0; row < WARP_ROWS; row++) {
#pragma unroll
            for (uint32_t &pixel : quads[row].at) {
                pixel ^= work.complement;
            }
            own[(offset + row) * LANES] = words_of(quads[row]);
        }
    }
    __syncthreads();

    const uint4 *middle = own + radius * LANES;
    const auto as_stored = [&](int row) { return middle[row * LANES]; };
    const auto shifted = [&](int row) {
        const uint4 words = as_stored(row);
        return make_uint4(words.x << 8, words.y << 8, words.z << 8, words.w << 8);
    };
    uint4 greens[WARP_ROWS];
    uint4 others[WARP_ROWS];
    pick_in_shape<QuadOrder<LargestHalves>>(radius, work.settings.half_widths, as_stored, greens);
    pick_in_shape<QuadOrder<LargestHalves>>(radius, work.settings.half_widths, shifted, others);
#pragma unroll
    for (int row = 0; row < WARP_ROWS; row++) {
        const uint4 green = greens[row];
        const uint4 other = others[row];
        store_line<Words>(
            work, strip, row,
            {{{other.x, green.x}, {other.y, green.y}, {other.z, green.z}, {other.w, green.w}}});
    }
}

} // namespace

cudaError_t launch_morphology_shape(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_morphology_settings>(job).radius;
    const MorphologyWork work = work_for(job, radius);
    const dim3 grid(divide_up(job->job.source.width, strip_width(radius)),
                    divide_up(work.height, TILE_ROWS));
    return launch_batch(is_folded(job) ? dilate_shape<FoldedGrey> : dilate_shape<Colours>, job,
                        grid, dim3(LANES, WARPS), shared_rows(radius) * LANES * sizeof(uint4),
                        work);
}
