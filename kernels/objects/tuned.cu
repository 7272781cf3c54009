// objects and fill_holes. Labelling leaves each component's summary at its root. A thread then
// chooses among the runs of one word, and the tile's threads share out the pixels to store.
#include "kernels/objects/labelling.cuh"

namespace
{

struct ChoiceWork {
    Frames frames;
    Labels labels;
    fsc_objects_settings rule;
};

__global__ __launch_bounds__(TILE_THREADS) void summarise(const Labels labels)
{
    const TileWord word(labels, threadIdx.x);
    if (word.exists) {
        settle_tile_roots(labels, word.index);
    }
}

FSC_DEVICE uint32_t white_bits(const ChoiceWork &work, int word)
{
    const Labels &labels = work.labels;
    const uint32_t *parent = labels.parents + word * MOST_RUNS;
    uint32_t rest = labels.bits[word];
    uint32_t white = work.rule.holes ? ~rest : 0;
    for (; rest; parent++) {
        const uint32_t run = first_run(rest);
        white |= fsc_is_chosen(work.rule, labels.summaries[labels.parents[*parent]]) ? run : 0;
        rest &= ~run;
    }
    return white;
}

__global__ __launch_bounds__(TILE_THREADS) void paint(const ChoiceWork work)
{
    __shared__ uint32_t white[TILE_THREADS];
    const TileWord word(work.labels, threadIdx.x);
    white[threadIdx.x] = word.exists ? white_bits(work, word.index) : 0;
    __syncthreads();
    const int quad = threadIdx.x % TILE_QUADS;
    Quad levels[QUAD_ROWS];
#pragma unroll
    for (int row = 0; row < QUAD_ROWS; row++) {
        const uint32_t bits =
            white[(quad_y() % TILE_ROWS + row) * TILE_COLUMNS + quad / QUADS_IN_WORD] >>
            4 * (quad % QUADS_IN_WORD);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            levels[row].at[index] = bits >> index & 1 ? 255 : 0;
        }
    }
    store_levels<QUAD_ROWS>(work.frames, quad_x(), quad_y(), levels);
}

Labels labels_with_summaries(Workspace &space, const Source &mask)
{
    Labels labels = labels_in(space, mask);
    labels.summaries = space.take<uint32_t>(static_cast<size_t>(labels.words) * MOST_RUNS);
    return labels;
}

size_t objects_workspace(const fsc_job *job)
{
    Workspace space = {};
    labels_with_summaries(space, source_of(job->source, FSC_BORDER_REPLICATE));
    return space.size;
}

int launch_objects(const fsc_cuda_job *job)
{
    Workspace space = {job};
    const Frames frames = frames_of(job);
    ChoiceWork work = {frames, labels_with_summaries(space, frames.source),
                       settings_of<fsc_objects_settings>(job)};
    work.labels.background = work.rule.holes;
    cudaError_t result = launch_labelling(work.labels, job);
    if (result == cudaSuccess) {
        result = launch_tiles(summarise, work.labels, job, work.labels);
    }
    return result == cudaSuccess ? launch_tiles(paint, work.labels, job, work) : result;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_objects_cuda = {launch_objects, objects_workspace};
