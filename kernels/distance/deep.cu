// The distance transform, for any format. gaps.cuh does the columns, and here a block takes a row.
//
// Less a term in x alone, the squared distance from x by way of a column is the straight line
// cost[column] - 2·x·column. The column that gives the least, x's owner, never moves left as x
// moves right. So the owners of every 32nd pixel are found by halving, a warp for each search:
//
//     x       0 . . . . . . . 1 . . . . . . . end     search 1 reads the whole row,
//                     2               2               searches 2 each read their side of its owner,
//                 3       3       3       3           and so on: a level reads the row once.
//
// A warp then gives 32 pixels, one to a lane, the least of all the lines between the owners at
// their ends. Its lanes never diverge, and every row costs about the same, whatever the picture.
#include "kernels/distance/gaps.cuh"

namespace
{

constexpr int MOST_WARPS = 32;
constexpr int LONGEST_SHARED_ROW = 11776;
constexpr int MOST_LONG_ROWS = 512; // in the workspace at once
// A long row is its frame's shorter side, and a cost is at most twice its square.
static_assert(FSC_MAX_PIXELS < INT32_MAX / 4);

// Shared memory starts with this, and a short row's costs follow the owners.
struct alignas(16) RowHeader {
    uint32_t least_gaps[MOST_WARPS];
};

__host__ __device__ constexpr int owner_bytes(int width)
{
    return round_up((divide_up(width, LANES) + 1) * sizeof(uint16_t), sizeof(uint4));
}

__host__ __device__ constexpr int cost_count(int width)
{
    return round_up(width, 4);
}

FSC_DEVICE int warp_least(int value)
{
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value = min(value, static_cast<int>(__shfl_xor_sync(ALL_LANES, value, distance)));
    }
    return value;
}

// Returns the row's least gap, whose square is left out of the costs. A column whose gap's square
// is then over the width's owns no pixel, so it is cut to that, and an int holds any cost.
FSC_DEVICE uint32_t load_costs(const DistanceWork &work, int y, RowHeader *header, int *costs)
{
    const Column *columns = work.columns + y / BAND_ROWS * work.width;
    const int count = cost_count(work.width);
    int least = NO_ZERO;
#pragma unroll 4
    for (int x = threadIdx.x; x < count; x += blockDim.x) {
        const Column column = columns[min(x, work.width - 1)];
        const int gap = column.gap_at(y % BAND_ROWS);
        costs[x] = gap;
        least = min(least, gap);
    }
    least = warp_least(least);
    if (threadIdx.x % LANES == 0) {
        header->least_gaps[threadIdx.x / LANES] = least;
    }
    __syncthreads();
    const uint32_t least_gap = warp_least(header->least_gaps[threadIdx.x % (blockDim.x / LANES)]);
    const uint32_t most = work.width * work.width;
#pragma unroll 4
    for (int x = threadIdx.x; x < count; x += blockDim.x) {
        const uint32_t gap = costs[x];
        costs[x] = x * x + (gap == NO_ZERO ? most : min(gap * gap - least_gap * least_gap, most));
    }
    return least_gap;
}

// By a whole warp, among the columns from `first` to `last`.
FSC_DEVICE void find_owner(const int *costs, int x, int first, int last, uint16_t *owner)
{
    const int lane = threadIdx.x % LANES;
    int least = INT32_MAX;
    int best = first;
#pragma unroll 2
    for (int column = first + lane; column <= last; column += LANES) {
        const int line = costs[column] - 2 * x * column;
        best = line < least ? column : best;
        least = min(least, line);
    }
    if (lane == __ffs(__ballot_sync(ALL_LANES, least == warp_least(least))) - 1) {
        *owner = best;
    }
}

// owners[tile] is that of the tile's first pixel. The row's ends stand for the first and the last.
FSC_DEVICE void find_tile_owners(const int *costs, int width, uint16_t *owners)
{
    const int tiles = divide_up(width, LANES);
    const int warp = threadIdx.x / LANES;
    const int warps = blockDim.x / LANES;
    if (threadIdx.x == 0) {
        owners[0] = 0;
        owners[tiles] = width - 1;
    }
    __syncthreads();
    for (int step = 1 << (31 - __clz(tiles)); step > 0; step /= 2) {
        for (int tile = (2 * warp + 1) * step; tile < tiles; tile += 2 * warps * step) {
            find_owner(costs, tile * LANES, owners[tile - step], owners[min(tile + step, tiles)],
                       owners + tile);
        }
        __syncthreads();
    }
}

// Reads whole quads of columns, since those outside `first` to `last` do no harm.
FSC_DEVICE int least_line(const int *costs, int x, int first, int last)
{
    const int slope = -2 * x;
    int least = INT32_MAX;
#pragma unroll 2
    for (int column = first & ~3; column <= last; column += 4) {
        const int4 quad = *reinterpret_cast<const int4 *>(costs + column);
        const int of_quad =
            min(min(min(quad.x, quad.y + slope), quad.z + 2 * slope), quad.w + 3 * slope);
        least = min(least, of_quad + slope * column);
    }
    return least;
}

FSC_DEVICE float root_of(uint64_t square)
{
    return square < 1 << FLT_MANT_DIG ? root_of_whole(static_cast<int>(square))
                                      : static_cast<float>(sqrt(static_cast<double>(square)));
}

template <bool Long, bool Grey>
__global__ __launch_bounds__(MOST_WARPS *LANES) void transform_rows(const DistanceWork work)
{
    const operands in = work.in.get();
    RowHeader *header = reinterpret_cast<RowHeader *>(dynamic_shared());
    uint16_t *owners = reinterpret_cast<uint16_t *>(header + 1);
    int *costs = Long ? work.long_rows + blockIdx.x * cost_count(work.width)
                      : reinterpret_cast<int *>(owners) + owner_bytes(work.width) / sizeof(int);
    for (int y = blockIdx.x; y < work.height; y += gridDim.x) {
        const uint32_t least_gap = load_costs(work, y, header, costs);
        find_tile_owners(costs, work.width, owners);
        for (int x = threadIdx.x; x < work.width; x += blockDim.x) {
            const int tile = x / LANES;
            const uint32_t rest = least_line(costs, x, owners[tile], owners[tile + 1]) + x * x;
            const float distance =
                least_gap == NO_ZERO ? INFINITY : root_of(uint64_t{least_gap * least_gap} + rest);
            const int2 place = work.in_frame(x, y);
            if (Grey) {
                write(start_of_pixel(&in.result, place.x, place.y), distance);
            } else {
                const float alpha = inside(&in.source, place.x, place.y).a;
                put(&in, place.x, place.y, grey(distance, alpha));
            }
        }
        __syncthreads();
    }
}

// A very wide frame has few rows, each too long for shared memory or for one warp to search.
DistanceWork work_for(const fsc_job *job)
{
    const fsc_plane &frame = job->source;
    DistanceWork work = {{}, frame.width > std::max(frame.height, LONGEST_SHARED_ROW)};
    work.width = work.sideways ? frame.height : frame.width;
    work.height = work.sideways ? frame.width : frame.height;
    work.bands = divide_up(work.height, BAND_ROWS);
    return work;
}

size_t column_bytes(const DistanceWork &work)
{
    return fsc_round_up(sizeof(Column) * work.bands * work.width, sizeof(uint4));
}

int long_row_count(const DistanceWork &work)
{
    return work.width > LONGEST_SHARED_ROW ? std::min(work.height, MOST_LONG_ROWS) : 0;
}

size_t workspace(const fsc_job *job)
{
    const DistanceWork work = work_for(job);
    return column_bytes(work) + sizeof(int) * long_row_count(work) * cost_count(work.width);
}

// Few warps leave few idle while one has a long search, but a small frame needs several to a row.
int warps_for(int width)
{
    const int tiles = divide_up(width, LANES);
    return std::clamp(divide_up(tiles, 32), std::min(divide_up(tiles, 4), 4), MOST_WARPS);
}

int launch_distance(const fsc_cuda_job *job)
{
    DistanceWork work = work_for(&job->job);
    work.in = operands_on_cuda(job);
    work.columns = in_workspace<Column>(job);
    work.long_rows = in_workspace<int>(job, column_bytes(work));
    const cudaError_t result = launch_gaps(job, work);
    if (result != cudaSuccess) {
        return result;
    }
    const int long_rows = long_row_count(work);
    const bool is_grey = job->job.destination.channels == 1;
    const auto kernel =
        long_rows ? (is_grey ? transform_rows<true, true> : transform_rows<true, false>)
                  : (is_grey ? transform_rows<false, true> : transform_rows<false, false>);
    const int warps = warps_for(work.width);
    const int shared_bytes = sizeof(RowHeader) + owner_bytes(work.width) +
                             (long_rows ? 0 : sizeof(int) * cost_count(work.width));
    return launch_batch(kernel, job, dim3(long_rows ? long_rows : work.height), dim3(warps * LANES),
                        shared_bytes, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_distance_deep_cuda = {launch_distance, workspace};
