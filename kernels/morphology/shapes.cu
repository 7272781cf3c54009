// Erosion and dilation by an ellipse or a cross, on 8 bits. A block copies a tile and its halo to
// shared memory. Each warp then makes three of its rows, for two of the channels and then the
// others.
#include "kernels/morphology/horner.cuh"
#include "kernels/morphology/lines.cuh"

namespace
{

constexpr int WARPS = 8;
constexpr int WARP_ROWS = 3;
constexpr int SMALL_ROWS = 3;
constexpr int LARGEST_SMALL_RADIUS = 2;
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
                             3) void dilate_shape(const __grid_constant__ MorphologyWork work)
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
        const Line line = {
            {{other.x, green.x}, {other.y, green.y}, {other.z, green.z}, {other.w, green.w}}};
        store_line<Words>(work, strip, row, line);
    }
}

// Whole pixels, for a shape so small that its rows are loaded straight into registers.
struct LargestPixels {
    using Line = ::Line;

    FSC_DEVICE static Line nothing()
    {
        return {};
    }

    FSC_DEVICE static Line pick(const Line &first, const Line &second, const Line &third)
    {
        return largest(first, second, third);
    }

    FSC_DEVICE static Line lefts(const Line &line)
    {
        return {{left_of(line.at[3]), line.at[0], line.at[1], line.at[2]}};
    }

    FSC_DEVICE static Line rights(const Line &line)
    {
        return {{line.at[1], line.at[2], line.at[3], right_of(line.at[0])}};
    }
};

template <typename Words, int Radius>
__global__ __launch_bounds__(STRIP_THREADS) void dilate_small_shape(const MorphologyWork work)
{
    const Strip strip(SMALL_ROWS, Radius);
    Quad quads[SMALL_ROWS + 2 * Radius];
    Words::load(work, strip.x, strip.y - Radius, quads);
    Line lines[SMALL_ROWS];
    pick_in_shape<LargestPixels>(
        Radius, work.settings.half_widths,
        [&](int row) { return open_line(work, quads[row + Radius]); }, lines);
#pragma unroll
    for (int row = 0; row < SMALL_ROWS; row++) {
        store_line<Words>(work, strip, row, lines[row]);
    }
}

template <typename Words>
cudaError_t launch_shape(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_morphology_settings>(job).radius;
    const MorphologyWork work = work_for(job, radius);
    const int across = divide_up(job->job.source.width, strip_width(radius));
    if (radius <= LARGEST_SMALL_RADIUS) {
        return launch_batch(radius == 1 ? dilate_small_shape<Words, 1>
                                        : dilate_small_shape<Words, 2>,
                            job, dim3(across, divide_up(work.height, STRIP_WARPS * SMALL_ROWS)),
                            dim3(LANES, STRIP_WARPS), 0, work);
    }
    return launch_batch(dilate_shape<Words>, job, dim3(across, divide_up(work.height, TILE_ROWS)),
                        dim3(LANES, WARPS), shared_rows(radius) * LANES * sizeof(uint4), work);
}

} // namespace

cudaError_t launch_morphology_shape(const fsc_cuda_job *job)
{
    return has_grey_words(job) ? launch_shape<FoldedGrey>(job) : launch_shape<Colours>(job);
}
