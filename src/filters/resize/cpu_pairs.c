/* The linear resize. Each row of the source that counts is mixed across, once, and two such rows
 * are mixed down. */
#include "backends/cpu/vector_blocks.h"
#include "backends/cpu/vector_deep.h"
#include "filters/resize/cpu.h"

enum { PER_BLOCK = FSC_BLOCK_BYTES / 4 };

/* How to make a vector of 8-bit sums: load blocks, pick pairs of samples from each, and weigh them.
 */
typedef struct recipe {
    fsc_u8s picks;
    uint32_t weights[FSC_LANES_32];
    int offsets[FSC_BLOCKS];
} recipe;

typedef struct mixing {
    fsc_plain_rows plain;
    const fsc_resize_settings *settings;
    int count;         /* of the samples in a row of the result */
    fsc_pair *columns; /* of each pixel */
    recipe *recipes;   /* on 8 bits, unless some block's pairs are too far apart */
    int *firsts;       /* on deep samples, the columns' `first` and `share` again, side by side */
    float *shares;
    int inner; /* how many pixels come before any whose pair starts in the last column */
    size_t source_room;
    size_t row_room;
} mixing;

/* Returns false if the block's samples do not lie within 16 bytes of the row. */
static bool plan_block(const mixing *work, int block)
{
    const int shift = work->plain.channels / 2; /* from samples to pixels: 0 or 2 */
    const int row_bytes = work->settings->across.length << shift;
    recipe *made = &work->recipes[block / FSC_BLOCKS];
    int offset = 0;
    bool fits = true;
    for (int lane = 0; lane < PER_BLOCK; lane++) {
        const int sample = fsc_min(block * PER_BLOCK + lane, work->count - 1);
        const fsc_pair pair = work->columns[sample >> shift];
        const int channel = sample & (work->plain.channels - 1);
        const int first = (pair.first << shift) + channel;
        const int second = (pair.second << shift) + channel;
        const int at = block % FSC_BLOCKS * PER_BLOCK + lane;
        offset = lane == 0 ? fsc_min(first, row_bytes - FSC_BLOCK_BYTES) : offset;
        fits &= offset >= 0 && second - offset < FSC_BLOCK_BYTES;
        const uint8_t picks[4] = {first - offset, FSC_PICK_ZERO, second - offset, FSC_PICK_ZERO};
        memcpy((uint8_t *)&made->picks + 4 * at, picks, sizeof picks);
        made->weights[at] = pair.weights;
    }
    made->offsets[block % FSC_BLOCKS] = offset;
    return fits;
}

static bool plan_columns(mixing *work, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_plane *frame = &work->plain.job->destination;
    const int vectors = 2 * ((work->count + FSC_LANES_16 - 1) / FSC_LANES_16);
    const size_t pairs = fsc_align((size_t)frame->width * sizeof(fsc_pair));
    uint8_t *memory = fsc_cpu_workspace(cpu, pairs + (size_t)vectors * sizeof(recipe), error);
    if (!memory) {
        return false;
    }
    work->columns = (fsc_pair *)memory;
    for (int x = 0; x < frame->width; x++) {
        work->columns[x] = fsc_resize_pair(work->settings->across, x, true);
    }
    if (frame->sample == FSC_SAMPLE_U8) {
        work->recipes = (recipe *)(memory + pairs);
        for (int block = 0; work->recipes && block < vectors * FSC_BLOCKS; block++) {
            work->recipes = plan_block(work, block) ? work->recipes : NULL;
        }
        return true;
    }
    work->firsts = (int *)(memory + pairs);
    work->shares = (float *)(work->firsts + frame->width);
    for (int x = 0; x < frame->width; x++) {
        work->firsts[x] = work->columns[x].first;
        work->shares[x] = work->columns[x].share;
        work->inner += work->firsts[x] + 1 < work->settings->across.length;
    }
    return true;
}

FSC_INLINE fsc_u32s sums_by(const recipe *how, const uint8_t *row)
{
    const fsc_u8s pairs = fsc_pick_bytes(fsc_load_blocks(row, how->offsets), how->picks);
    return fsc_dot_each_pair((fsc_u16s)pairs, fsc_load_u16(how->weights)) >> 4;
}

static void mix_bytes_across(const mixing *work, const uint8_t *row, uint16_t *sums)
{
    const int count = work->count;
    const recipe *how = work->recipes;
    if (how) {
        for (int x = 0; x < count; x += FSC_LANES_16, how += 2) {
            fsc_store_u16(sums + x, fsc_narrow_to_u16(sums_by(how, row), sums_by(how + 1, row)));
        }
        return;
    }
    const int channels = work->plain.channels;
    for (int channel = 0; channel < channels; channel++) {
        const fsc_pair *pair = work->columns;
        for (int x = channel; x < count; x += channels, pair++) {
            sums[x] =
                (uint16_t)fsc_mix_across(row[pair->first * channels + channel],
                                         row[pair->second * channels + channel], pair->weights);
        }
    }
}

/* As fsc_mix_down, in 16 bits throughout. */
static void mix_bytes_down(const uint16_t *upper, const uint16_t *lower, uint32_t weights,
                           int count, uint8_t *restrict result)
{
    const uint16_t of_upper = (uint16_t)weights;
    const uint16_t of_lower = (uint16_t)(weights >> 16);
    uint16_t *sums = (uint16_t *)result + count;
    for (int x = 0; x < count; x += FSC_LANES_16) {
        fsc_store_u16(sums + x,
                      (fsc_multiply_high_u16(fsc_load_u16(upper + x), (fsc_u16s){0} + of_upper) +
                       fsc_multiply_high_u16(fsc_load_u16(lower + x), (fsc_u16s){0} + of_lower) +
                       2) >>
                          2);
    }
    for (int x = 0; x < count; x++) {
        result[x] = (uint8_t)sums[x];
    }
}

/* Each pair is fetched as one word, into `pairs`, so that mixing them is a loop of vectors. */
FSC_INLINE void mix_deep_across(const mixing *work, const uint8_t *row, uint8_t *restrict pairs,
                                float *restrict mixes, bool floats)
{
    const size_t size = floats ? sizeof(float) : sizeof(uint16_t);
    const int *firsts = work->firsts;
    const float *shares = work->shares;
    const int inner = work->inner;
    const int count = work->count;
#pragma GCC unroll 4
    for (int x = 0; x < inner; x++) {
        memcpy(pairs + 2 * size * x, row + size * firsts[x], 2 * size);
    }
    for (int x = inner; x < count; x++) {
        memcpy(pairs + 2 * size * x, row + size * firsts[x], size);
        memset(pairs + 2 * size * x + size, 0, size);
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        const float first = floats ? ((float *)pairs)[2 * x] : ((uint16_t *)pairs)[2 * x];
        const float second = floats ? ((float *)pairs)[2 * x + 1] : ((uint16_t *)pairs)[2 * x + 1];
        mixes[x] = fsc_blend(first, second, shares[x], floats);
    }
}

static void mix_across(const mixing *work, int y, uint8_t *scratch, void *mixes)
{
    const uint8_t *row = fsc_plain_read(&work->plain, y, scratch);
    if (work->plain.job->source.sample == FSC_SAMPLE_U8) {
        mix_bytes_across(work, row, mixes);
    } else if (work->plain.job->source.sample == FSC_SAMPLE_U16) {
        mix_deep_across(work, row, scratch, mixes, false);
    } else {
        mix_deep_across(work, row, scratch, mixes, true);
    }
}

static void mix_down(const mixing *work, int y, fsc_pair pair, const void *upper, const void *lower,
                     void *restrict result)
{
    const fsc_sample sample = work->plain.job->source.sample;
    const int count = work->count;
    if (sample == FSC_SAMPLE_U8) {
        mix_bytes_down(upper, lower, pair.weights, count, result);
        fsc_plain_write(&work->plain, y, result);
        return;
    }
    const float tie_break = work->settings->tie_break;
    const float *first = upper;
    const float *second = lower;
    float *mixes = result;
    for (int x = 0; sample == FSC_SAMPLE_U16 && x < count; x++) {
        mixes[x] = fsc_blend(first[x], second[x], pair.share, false) + tie_break;
    }
    for (int x = 0; sample == FSC_SAMPLE_F32 && x < count; x++) {
        mixes[x] = fsc_blend(first[x], second[x], pair.share, true);
    }
    fsc_plain_write_floats(&work->plain, y, mixes);
}

/* Of the two rows that are kept, one is for the source's even rows and one for its odd. */
static void mix_band(const fsc_task *task)
{
    const mixing *work = task->data;
    const int height = work->plain.job->destination.height;
    uint8_t *result = task->scratch + work->source_room;
    uint8_t *const mixes[2] = {result + work->row_room, result + 2 * work->row_room};
    int held[2] = {-1, -1};
    const int bottom = fsc_part_start(height, task->index + 1, task->count);
    for (int y = fsc_part_start(height, task->index, task->count); y < bottom; y++) {
        const fsc_pair pair = fsc_resize_pair(work->settings->down, y, false);
        for (int row = pair.first; row <= pair.second; row++) {
            if (held[row % 2] != row) {
                mix_across(work, row, task->scratch, mixes[row % 2]);
                held[row % 2] = row;
            }
        }
        mix_down(work, y, pair, mixes[pair.first % 2], mixes[pair.second % 2], result);
    }
    fsc_finish_streaming();
}

fsc_status fsc_resize_by_pairs(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_resize_settings *settings = job->settings;
    mixing work = {.plain = fsc_plain_for_mixing(job, settings->weigh), .settings = settings};
    work.count = job->destination.width * work.plain.channels;
    work.row_room = fsc_plain_room(work.count, sizeof(float));
    work.source_room = fsc_plain_room(fsc_max(job->source.width, 2 * job->destination.width),
                                      (size_t)work.plain.pixel_bytes);
    if (!plan_columns(&work, cpu, error)) {
        return FSC_ERROR_MEMORY;
    }
    return fsc_cpu_run(cpu, fsc_resize_band_count(job, cpu), work.source_room + 3 * work.row_room,
                       mix_band, &work, error);
}
