// Measuring. After labelling and numbering, one launch gathers each object's sums in its slot of
// the table (and another the totals of floats), and the last turns the sums into entries. The count
// stays on the device throughout.
#include <type_traits>

#include "kernels/measure/numbering.cuh"

namespace
{

// A uint32_t is a pixel of RGBA8. What is not data becomes NaN.
template <typename Sample>
FSC_DEVICE float value_of(Sample sample, float no_data)
{
    float value = sample;
    if constexpr (std::is_same_v<Sample, uint32_t>) {
        value = luma_of(sample);
    }
    return isfinite(value) && value != no_data ? value : NAN;
}

// With an odd gap between words, both a warp's lanes along one word and its lanes in 32 words are
// in different banks.
using TileValues = float[TILE_THREADS][WORD_BITS + 1];

// A warp loads the values under its own 32 words, a word at a time and a pixel to a lane.
template <typename Sample>
FSC_DEVICE void load_values(const MeasureWork &work, uint32_t bits, TileValues &values)
{
    __shared__ uint32_t tile_bits[TILE_THREADS];
    constexpr int at_once = 2 * TILE_COLUMNS;
    const int lane = threadIdx.x % LANES;
    const int warp_first = threadIdx.x - lane;
    tile_bits[threadIdx.x] = bits;
    __syncwarp();
    if (!__any_sync(ALL_LANES, bits != 0)) {
        return;
    }
#pragma unroll
    for (int first = 0; first < LANES; first += at_once) {
        const TileWord corner(work.labels, warp_first + first);
        const uint8_t *start = work.values + corner.y * work.values_stride +
                               (corner.column * WORD_BITS + lane) * sizeof(Sample);
        Sample samples[at_once];
#pragma unroll
        for (int index = 0; index < at_once; index++) {
            const uint8_t *address = start + index / TILE_COLUMNS * work.values_stride +
                                     index % TILE_COLUMNS * WORD_BITS * sizeof(Sample);
            const bool wanted = tile_bits[warp_first + first + index] >> lane & 1;
            samples[index] = wanted ? read<Sample>(address) : 0;
        }
#pragma unroll
        for (int index = 0; index < at_once; index++) {
            values[warp_first + first + index][lane] = value_of(samples[index], work.no_data);
        }
    }
    __syncwarp();
}

// Floats take a launch for each of the last two.
enum class Gather { Everything, AllButTotal, Total };

// `values` are those of one run. A float holds the total of its whole numbers exactly.
template <Gather What>
FSC_DEVICE void add_values(object_sums &part, const float *values, int length, double scale)
{
    constexpr bool whole = What == Gather::Everything;
    float low = INFINITY;
    float high = -INFINITY;
    float total = 0;
    for (int index = 0; index < length; index++) {
        const float value = values[index];
        const float counted = isnan(value) ? 0 : value;
        low = fminf(low, value);
        high = fmaxf(high, value);
        total += counted;
        part.missing += isnan(value);
        part.total.whole += What == Gather::Total ? fixed_point(counted, scale) : 0;
    }
    part.total.whole += whole ? static_cast<uint32_t>(total) : 0;
    if (low <= high) {
        add_range(&part, key_of(low, whole), key_of(high, whole));
    }
}

template <Gather What>
FSC_DEVICE void merge(object_sums *sums, const object_sums &part)
{
    if (What == Gather::Total) {
        shared_add_wide(&sums->total, part.total);
    } else {
        shared_merge(sums, &part);
    }
}

// A hash table of the sums of a tile's objects. It spares a large object's slot in the table from
// taking an update for each of its runs. An object that finds no place here goes straight there.
struct TileSums {
    static constexpr int PLACES = 128;
    static constexpr int TRIES = 4;
    static constexpr uint32_t FREE = ~0U;
    object_sums sums[PLACES];
    uint32_t numbers[PLACES];

    template <Gather What>
    FSC_DEVICE void add(table_slot *slots, uint32_t number, const object_sums &part)
    {
        // Lanes' numbers may be MOST_RUNS apart, and should still fall in different banks.
        int found = -1;
        for (int tries = 0; tries < TRIES && found < 0; tries++) {
            const int place = ((number ^ number / MOST_RUNS) + tries) % PLACES;
            const uint32_t owner = atomicCAS(numbers + place, FREE, number);
            found = owner == FREE || owner == number ? place : -1;
        }
        if (found >= 0) {
            merge<What>(sums + found, part);
        } else {
            merge<What>(&slots[number].sums, part);
        }
    }
};

// A thread goes along its word, and keeps the sums in registers for as long as the object is the
// same.
template <typename Sample, Gather What>
__global__ __launch_bounds__(TILE_THREADS) void gather(const MeasureWork work)
{
    __shared__ TileValues values;
    __shared__ TileSums tile;
    if (*work.count > work.capacity) {
        return;
    }
    const TileWord word(work.labels, threadIdx.x);
    uint32_t rest = word.exists ? work.labels.bits[word.index] : 0;
    uint32_t node = word.index * MOST_RUNS;
    uint32_t number = rest ? number_of(work.labels, node) : 0;
    const bool keeps_place = threadIdx.x < TileSums::PLACES;
    if (keeps_place) {
        tile.numbers[threadIdx.x] = TileSums::FREE;
        tile.sums[threadIdx.x] = no_sums();
    }
    load_values<Sample>(work, rest, values);
    __syncthreads();
    object_sums part = no_sums();
    while (rest) {
        const int start = __ffs(rest) - 1;
        const uint32_t run = first_run(rest);
        rest &= ~run;
        const uint32_t next = rest ? number_of(work.labels, ++node) : TileSums::FREE;
        const double scale =
            What == Gather::Total ? fixed_point_scale(&work.slots[number].sums) : 1;
        add_run(&part, word.column * WORD_BITS + start, word.y, __popc(run));
        add_values<What>(part, values[threadIdx.x] + start, __popc(run), scale);
        if (next != number) {
            tile.add<What>(work.slots, number, part);
            part = no_sums();
            number = next;
        }
    }
    __syncthreads();
    if (keeps_place && tile.numbers[threadIdx.x] != TileSums::FREE) {
        merge<What>(&work.slots[tile.numbers[threadIdx.x]].sums, tile.sums[threadIdx.x]);
    }
}

__global__ __launch_bounds__(TILE_THREADS) void write_entries(const MeasureWork work)
{
    const uint32_t count = *work.count <= work.capacity ? *work.count : 0;
    for (uint32_t object = blockIdx.x * blockDim.x + threadIdx.x; object < count;
         object += gridDim.x * blockDim.x) {
        const object_sums sums = work.slots[object].sums;
        work.slots[object].entry = entry_of(&sums, work.whole_values);
    }
}

MeasureWork work_in(Workspace &space, const fsc_job &job)
{
    const auto &table = *static_cast<const fsc_object_table *>(job.settings);
    const fsc_plane &values = job.second;
    uint8_t *bytes = job.destination.pixels;
    MeasureWork work = {labels_in(space, source_of(job.source, FSC_BORDER_REPLICATE)),
                        nullptr,
                        values.pixels,
                        values.stride,
                        values.units.has_no_data ? values.units.no_data : NAN,
                        values.sample != FSC_SAMPLE_F32,
                        reinterpret_cast<uint32_t *>(bytes),
                        reinterpret_cast<table_slot *>(bytes + table.objects_offset),
                        table.capacity};
    work.chunk_counts = space.take<uint32_t>(divide_up(work.labels.words, CHUNK_WORDS)).first;
    if (table.mask_columns > 0) {
        work.labels.bits = {reinterpret_cast<uint32_t *>(bytes + FSC_TABLE_MASK_OFFSET), 0};
    }
    return work;
}

size_t measure_workspace(const fsc_job *job)
{
    Workspace space = {};
    work_in(space, *job);
    return space.size;
}

cudaError_t launch_gathering(const MeasureWork &work, const fsc_cuda_job *job)
{
    const fsc_plane &values = job->job.second;
    auto kernel = gather<float, Gather::AllButTotal>;
    if (values.sample == FSC_SAMPLE_U16) {
        kernel = gather<uint16_t, Gather::Everything>;
    } else if (values.sample == FSC_SAMPLE_U8) {
        kernel = values.channels == 1 ? gather<uint8_t, Gather::Everything>
                                      : gather<uint32_t, Gather::Everything>;
    }
    const cudaError_t result = launch_tiles(kernel, work.labels, job, work);
    return result == cudaSuccess && !work.whole_values
               ? launch_tiles(gather<float, Gather::Total>, work.labels, job, work)
               : result;
}

int launch_measure(const fsc_cuda_job *job)
{
    Workspace space = {job};
    const MeasureWork work = work_in(space, job->job);
    const dim3 chunks(divide_up(work.labels.words, CHUNK_WORDS));
    const dim3 everywhere(job->multiprocessors * blocks_at_once(TILE_THREADS));
    cudaError_t result = launch_labelling(work.labels, job);
    if (result == cudaSuccess) {
        result = launch(count_roots, chunks, dim3(CHUNK_WORDS), 0, job->stream, work);
    }
    if (result == cudaSuccess) {
        result = launch(number_roots, chunks, dim3(CHUNK_WORDS), 0, job->stream, work);
    }
    if (result == cudaSuccess) {
        result = launch_gathering(work, job);
    }
    return result == cudaSuccess
               ? launch(write_entries, everywhere, dim3(TILE_THREADS), 0, job->stream, work)
               : result;
}

} // namespace

// Only fsc_find_objects plans this pass, so it is never given a batch.
extern "C" const fsc_cuda_tuned fsc_measure_deep_cuda = {launch_measure, measure_workspace};
