// normalize by percentiles, on 8 bits: blocks count the colours' levels, one block finds the two
// percentiles and builds a table, and a strip maps the frame. Limits that are given as values never
// come here: the planner makes them a table.
#include "kernels/common/counting/pixels.cuh"
#include "kernels/common/strip.cuh"

#define FSC_NAME normalize
#include "kernels/common/entry.cuh"

namespace
{

constexpr int ROWS = 4;

struct Findings {
    uint32_t counts[LEVELS]; // of all three colours, even in a grey frame
    uint32_t has_colour;
    fsc_point stretch;
};

struct NormalizeWork {
    Frames frames;
    PerFrame<Findings> found;
    fsc_percentile_settings percentiles;
    image result;
};

__global__ __launch_bounds__(LEVELS) void count_colours(const NormalizeWork work)
{
    __shared__ uint32_t counts[LEVELS];
    const Source &source = work.frames.source;
    counts[threadIdx.x] = 0;
    __syncthreads();
    uint32_t differences = 0;
    for_each_pixel(source, 0, 0, source.width, source.height, [&](uint32_t colours) {
#pragma unroll
        for (int channel = 0; channel < 3; channel++) {
            atomicAdd(counts + byte_of(colours, channel), 1U);
        }
        differences |= colours ^ grey_with_alpha_of(colours, colours);
    });
    const uint32_t has_colour = block_maximum(differences);
    add_to_total(work.found->counts + threadIdx.x, counts[threadIdx.x]);
    add_to_total(&work.found->has_colour, threadIdx.x == 0 && has_colour != 0);
}

__global__ __launch_bounds__(LEVELS) void build_table(const NormalizeWork work)
{
    __shared__ int limits[2];
    const uint32_t count = work.found->counts[threadIdx.x];
    const Scanned<uint32_t> scanned = running_total(count);
    for (int end = 0; end < 2; end++) {
        const uint32_t rank = rank_among_copies(work.percentiles.shares[end], scanned.total,
                                                work.found->has_colour ? 1 : 3);
        if (rank >= scanned.up_to - count && rank < scanned.up_to) {
            limits[end] = threadIdx.x;
        }
    }
    __syncthreads();
    work.found->stretch.colour_table[threadIdx.x] = static_cast<uint8_t>(
        storable(&work.result, stretched(&work.result, threadIdx.x, limits[0], limits[1])));
}

__global__ __launch_bounds__(STRIP_THREADS) void map_colours(const NormalizeWork work)
{
    const Strip strip(ROWS, 0);
    if (!in_frame(work.frames, strip.x, strip.y)) {
        return;
    }
    const Point stretch = {&work.found->stretch, true, false, false};
    Quad quads[ROWS];
    load_quads<ROWS>(work.frames.source, strip.x, strip.y, quads);
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        stretch.apply<4>(quads[row].at);
        store_quad<Alpha::Given>(work.frames, strip.x, strip.y + row, quads[row]);
    }
}

int launch_normalize(const fsc_cuda_job *job)
{
    const fsc_plane &plane = job->job.source;
    const NormalizeWork work = {frames_of(job), in_workspace<Findings>(job),
                                settings_of<settings>(job).percentiles,
                                operands_on_cuda(job).first.result};
    const int blocks = blocks_to_count(plane.width, plane.height,
                                       blocks_for_a_frame(job, BLOCKS_PER_MULTIPROCESSOR));
    cudaError_t result = clear_items(job, work.found, 1);
    if (result == cudaSuccess) {
        result = launch_batch(count_colours, job, dim3(blocks), dim3(LEVELS), 0, work);
    }
    if (result == cudaSuccess) {
        result = launch_batch(build_table, job, dim3(1), dim3(LEVELS), 0, work);
    }
    return result == cudaSuccess ? launch_strips(map_colours, job, ROWS, 0, work) : result;
}

size_t workspace(const fsc_job *)
{
    return sizeof(Findings);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_normalize_cuda = {launch_normalize, workspace};
