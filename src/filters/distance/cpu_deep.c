/* The distance transform on the CPU. Strips of columns are swept down and up for their gaps. Then
 * each row is searched a few pixels each way in vectors, which settles all of a dense mask, and the
 * definition's envelope fills the runs that are further than that from a zero. */
#include "backends/cpu/code.h"
#include "backends/cpu/streaming.h"
#include "backends/cpu/vector_deep.h"

#define FSC_NAME distance
#include "kernels/common/entry.h"

enum {
    REACH = 16, /* of the search */
    BEYOND = REACH + 1,
    STRIP_GRANULE = 64, /* so that no two strips share a cache line */
    ROWS_BETWEEN_CANCELS = 64
};

typedef struct transform {
    operands in;
    uint16_t *gaps;
    size_t pitch; /* of the gaps, in samples: whole granules */
    bool streaming;
} transform;

/* A grey row, whose type of sample is a constant. */
FSC_INLINE void mark_grey_zeros(image source, fsc_sample sample, int left, int y, int count,
                                uint8_t *restrict zeros)
{
    source.sample = sample;
    source.offsets[0] = 0;
    const uint8_t *start = start_of_pixel(&source, left, y);
    for (ptrdiff_t x = 0; x < count; x++) {
        const float level = read_sample(&source, start + x * fsc_sample_bytes(sample), 0);
        zeros[x] = !islessgreater(level, source.black);
    }
}

static void mark_zeros(image source, int left, int y, int count, uint8_t *restrict zeros)
{
    if (source.channels > 1) {
        for (int x = 0; x < count; x++) {
            zeros[x] = !is_foreground(&source, left + x, y);
        }
    } else if (source.sample == FSC_SAMPLE_U8) {
        mark_grey_zeros(source, FSC_SAMPLE_U8, left, y, count, zeros);
    } else if (source.sample == FSC_SAMPLE_U16) {
        mark_grey_zeros(source, FSC_SAMPLE_U16, left, y, count, zeros);
    } else {
        mark_grey_zeros(source, FSC_SAMPLE_F32, left, y, count, zeros);
    }
}

static void sweep_strip(const fsc_task *task)
{
    const transform *work = task->data;
    const image *source = &work->in.source;
    const int granules = (int)(work->pitch / STRIP_GRANULE);
    const int left = STRIP_GRANULE * fsc_part_start(granules, task->index, task->count);
    const int count = STRIP_GRANULE * fsc_part_start(granules, task->index + 1, task->count) - left;
    uint16_t *restrict nones = (uint16_t *)task->scratch;
    uint8_t *restrict zeros = task->scratch + sizeof *nones * work->pitch;
    memset(nones, 0xFF, sizeof *nones * (size_t)count);
    memset(zeros, 0, (size_t)count);

    const uint16_t *above = nones;
    uint16_t *row = work->gaps + left;
    for (int y = 0; y < source->height; y++, above = row, row += work->pitch) {
        if (y % ROWS_BETWEEN_CANCELS == 0 && fsc_cpu_cancelled(task->cpu)) {
            return;
        }
        mark_zeros(*source, left, y, fsc_min(count, source->width - left), zeros);
        for (int x = 0; x < count; x++) {
            row[x] = next_gap(above[x], zeros[x]);
        }
    }
    for (int y = source->height - 2; y >= 0; y--) {
        row = work->gaps + (size_t)y * work->pitch + left;
        for (int x = 0; x < count; x += FSC_LANES_16) {
            const fsc_u16s below = fsc_load_u16(row + work->pitch + x);
            const fsc_u16s by_below = below - (fsc_u16s)(below != NO_ZERO);
            fsc_store_u16(row + x, fsc_min_u16(fsc_load_u16(row + x), by_below));
        }
    }
}

/* A thread's own rows. */
typedef struct row_buffers {
    float *distances;
    uint16_t *envelope;
    uint16_t *owners;
    uint16_t *squares; /* of the gaps, as far as BEYOND; the search may read past both ends */
} row_buffers;

/* Finds a vector of distances, and returns whether they are all within the search's reach. */
static bool search_nearby(const uint16_t *squares, int wanted, float *distances)
{
    enum { STEPS_BETWEEN_CHECKS = 4 };
    const uint64_t lanes = wanted < FSC_LANES_16 ? (1ULL << 2 * wanted) - 1 : ~0ULL;
    fsc_u16s best = fsc_load_u16(squares);
#pragma GCC unroll 16
    for (int step = 1; step <= REACH; step++) {
        const fsc_u16s nearer =
            fsc_min_u16(fsc_load_u16(squares - step), fsc_load_u16(squares + step));
        best = fsc_min_u16(best, nearer + (uint16_t)(step * step));
        const int16_t unseen = (int16_t)((step + 1) * (step + 1));
        if (step % STEPS_BETWEEN_CHECKS == 0 &&
            !(fsc_top_bits((fsc_u8s)((fsc_i16s)best >= unseen)) & lanes)) {
            for (size_t half = 0; half < 2; half++) {
                const fsc_u32s wide = fsc_load_widened_u16((uint16_t *)&best + half * FSC_LANES_32);
                fsc_store_floats(distances + half * FSC_LANES_32,
                                 fsc_square_root(fsc_to_floats(wide)));
            }
            return true;
        }
    }
    return false;
}

/* The pixels on both sides of the run have their nearest zeros within reach. Nearest columns never
 * cross along a row, so the run's own lie between those. */
static void fill_run(const uint16_t *gaps, int width, int first, int end, const row_buffers *own)
{
    const int count = find_envelope(gaps, fsc_max(first - BEYOND, 0), fsc_min(end + BEYOND, width),
                                    own->envelope);
    if (count == 0) {
        for (int x = first; x < end; x++) {
            own->distances[x] = INFINITY;
        }
        return;
    }
    find_owners(gaps, own->envelope, count, first, end, own->owners);
    /* The gaps are gathered apart, so that the roots are taken in vectors. */
    uint16_t *owners_gaps = own->envelope;
    for (int x = first; x < end; x++) {
        owners_gaps[x] = gaps[own->owners[x]];
    }
    for (int x = first; x < end; x++) {
        own->distances[x] = hypotenuse(x - own->owners[x], owners_gaps[x]);
    }
}

static void transform_row(const uint16_t *gaps, int width, const row_buffers *own)
{
    for (int x = 0; x < width; x += FSC_LANES_16) {
        const fsc_u16s limited = fsc_min_u16(fsc_load_u16(gaps + x), (fsc_u16s){0} + BEYOND);
        fsc_store_u16(own->squares + x, limited * limited);
    }
    int unsettled = 0;
    for (int x = 0; x < width; x += FSC_LANES_16) {
        if (search_nearby(own->squares + x, width - x, own->distances + x)) {
            if (unsettled < x) {
                fill_run(gaps, width, unsettled, x, own);
            }
            unsettled = x + FSC_LANES_16;
        }
    }
    if (unsettled < width) {
        fill_run(gaps, width, unsettled, width, own);
    }
}

static void store_row(const transform *work, int y, const float *distances)
{
    const operands in = work->in;
    if (in.result.channels == 1) {
        fsc_copy_out(start_of_pixel(&in.result, 0, y), (const uint8_t *)distances,
                     sizeof *distances * (size_t)in.result.width, work->streaming);
        return;
    }
    for (int x = 0; x < in.result.width; x++) {
        put(&in, x, y, grey(distances[x], inside(&in.source, x, y).a));
    }
}

static size_t scratch_bytes(size_t pitch)
{
    return (sizeof(float) + 3 * sizeof(uint16_t)) * pitch + 2 * sizeof(uint16_t) * STRIP_GRANULE;
}

static void transform_band(const fsc_task *task)
{
    const transform *work = task->data;
    const image *source = &work->in.source;
    row_buffers own = {.distances = (float *)task->scratch};
    own.envelope = (uint16_t *)(own.distances + work->pitch);
    own.owners = own.envelope + work->pitch;
    own.squares = own.owners + work->pitch + STRIP_GRANULE;
    for (int x = -STRIP_GRANULE; x < (int)work->pitch + STRIP_GRANULE; x++) {
        own.squares[x] = BEYOND * BEYOND;
    }
    const int bottom = fsc_part_start(source->height, task->index + 1, task->count);
    for (int y = fsc_part_start(source->height, task->index, task->count); y < bottom; y++) {
        if (y % ROWS_BETWEEN_CANCELS == 0 && fsc_cpu_cancelled(task->cpu)) {
            break;
        }
        transform_row(work->gaps + (size_t)y * work->pitch, source->width, &own);
        store_row(work, y, own.distances);
    }
    fsc_finish_streaming();
}

FSC_TUNED_CPU(distance_deep)
{
    const fsc_plane *frame = &job->source;
    const size_t pitch = fsc_round_up((size_t)frame->width, STRIP_GRANULE);
    uint16_t *gaps = fsc_cpu_workspace(cpu, sizeof *gaps * pitch * (size_t)frame->height, error);
    if (!gaps) {
        return FSC_ERROR_MEMORY;
    }
    const transform work = {operands_on_host(job, NULL), gaps, pitch,
                            fsc_worth_streaming(&job->destination)};
    const int bands = fsc_cpu_band_count(cpu, frame->width, frame->height);
    const int strips = fsc_min(fsc_min(bands, fsc_cpu_threads(cpu)), (int)(pitch / STRIP_GRANULE));
    const fsc_status status =
        fsc_cpu_run(cpu, strips, scratch_bytes(pitch), sweep_strip, &work, error);
    return status == FSC_OK
               ? fsc_cpu_run(cpu, bands, scratch_bytes(pitch), transform_band, &work, error)
               : status;
}
