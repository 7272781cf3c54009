/* The linear resize. Each row of the source that counts is mixed across, once, and two such rows
 * are mixed down. */
#include "backends/cpu/vector_blocks.h"
#include "backends/cpu/vector_deep.h"
#include "filters/resize/cpu.h"

enum { PER_BLOCK = FSC_BLOCK_BYTES / 4, AT_ONCE = 8 };

/* How to mix a vector of whole samples: load blocks, pick pairs of samples from each, and weigh
 * them.
 */
typedef struct recipe {
    fsc_u8s picks;
    uint32_t weights[FSC_LANES_32]; /* on 16 bits, the shares as floats */
    int offsets[FSC_BLOCKS];
} recipe;

typedef struct mixing {
    fsc_plain_rows plain;
    const fsc_resize_settings *settings;
    int count;         /* of the samples in a row of the result */
    fsc_pair *columns; /* of each pixel */
    recipe *recipes;   /* on whole samples, unless some block's pairs are too far apart */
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
    const int pixel_bytes = work->plain.pixel_bytes;
    const bool wide = work->plain.job->source.sample == FSC_SAMPLE_U16;
    const int row_bytes = work->settings->across.length * pixel_bytes;
    recipe *made = &work->recipes[block / FSC_BLOCKS];
    int offset = 0;
    bool fits = true;
    for (int lane = 0; lane < PER_BLOCK; lane++) {
        const int sample = fsc_min(block * PER_BLOCK + lane, work->count - 1);
        const fsc_pair pair = work->columns[sample >> shift];
        const int channel = sample & (work->plain.channels - 1);
        const int first = pair.first * pixel_bytes + channel;
        const int second = pair.second * pixel_bytes + channel;
        const int at = block % FSC_BLOCKS * PER_BLOCK + lane;
        offset = lane == 0 ? fsc_min(first, row_bytes - FSC_BLOCK_BYTES) : offset;
        fits &= offset >= 0 && second - offset < FSC_BLOCK_BYTES;
        const uint8_t picks[4] = {first - offset, wide ? first - offset + 1 : FSC_PICK_ZERO,
                                  second - offset, wide ? second - offset + 1 : FSC_PICK_ZERO};
        memcpy((uint8_t *)&made->picks + 4 * at, picks, sizeof picks);
        made->weights[at] = wide ? (fsc_float_bits){pair.share}.bits : pair.weights;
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
    if (frame->sample != FSC_SAMPLE_F32) {
        work->recipes = (recipe *)(memory + pairs);
        for (int block = 0; work->recipes && block < vectors * FSC_BLOCKS; block++) {
            work->recipes = plan_block(work, block) ? work->recipes : NULL;
        }
    }
    if (work->recipes || frame->sample == FSC_SAMPLE_U8) {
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

FSC_INLINE fsc_u8s pairs_by(const recipe *how, const uint8_t *row, ptrdiff_t ahead)
{
    __builtin_prefetch(row + ahead + how->offsets[0]);
    return fsc_pick_bytes(fsc_load_blocks(row, how->offsets), how->picks);
}

FSC_INLINE fsc_u32s sums_by(const recipe *how, const uint8_t *row, ptrdiff_t ahead)
{
    return fsc_dot_each_pair((fsc_u16s)pairs_by(how, row, ahead), fsc_load_u16(how->weights)) >> 4;
}

static void mix_words_across(const mixing *work, const uint8_t *row, ptrdiff_t ahead, float *mixes)
{
    const int count = work->count;
    const recipe *how = work->recipes;
    for (int x = 0; x < count; x += FSC_LANES_32, how++) {
        const fsc_u32s pairs = (fsc_u32s)pairs_by(how, row, ahead);
        const fsc_floats shares = fsc_load_floats(how->weights);
        fsc_store_floats(mixes + x, fsc_to_floats(pairs & 0xFFFF) * (1 - shares) +
                                        fsc_to_floats(pairs >> 16) * shares);
    }
}

static void mix_bytes_across(const mixing *work, const uint8_t *row, ptrdiff_t ahead,
                             uint16_t *sums)
{
    const int count = work->count;
    const recipe *how = work->recipes;
    if (how) {
        for (int x = 0; x < count; x += FSC_LANES_16, how += 2) {
            fsc_store_u16(sums + x, fsc_narrow_to_u16(sums_by(how, row, ahead),
                                                      sums_by(how + 1, row, ahead)));
        }
        return;
    }
    const fsc_pair *pair = work->columns;
    for (int x = 0; work->plain.channels == 1 && x < count; x++, pair++) {
        sums[x] = (uint16_t)fsc_mix_across(row[pair->first], row[pair->second], pair->weights);
    }
    for (int x = 0; work->plain.channels == 4 && x < count; x++) {
        const uint8_t *channel = row + x % 4;
        sums[x] = (uint16_t)fsc_mix_across(channel[4 * pair[x / 4].first],
                                           channel[4 * pair[x / 4].second], pair[x / 4].weights);
    }
}

/* As fsc_mix_down, in 16 bits throughout. */
static void mix_bytes_down(const uint16_t *upper, const uint16_t *lower, uint32_t weights,
                           int count, uint8_t *result)
{
    const fsc_u16s of_upper = (fsc_u16s){0} + (uint16_t)weights;
    const fsc_u16s of_lower = (fsc_u16s){0} + (uint16_t)(weights >> 16);
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        fsc_u16s halves[2];
        for (int half = 0; half < 2; half++) {
            const int at = x + half * FSC_LANES_16;
            halves[half] = (fsc_multiply_high_u16(fsc_load_u16(upper + at), of_upper) +
                            fsc_multiply_high_u16(fsc_load_u16(lower + at), of_lower) + 2) >>
                           2;
        }
        fsc_store(result + x, fsc_narrow_to_bytes(halves[0], halves[1]));
    }
}

static void mix_words_down(const float *upper, const float *lower, float share, int count,
                           uint16_t *result)
{
    for (int x = 0; x < count; x += FSC_LANES_16) {
        fsc_u32s halves[2];
        for (int half = 0; half < 2; half++) {
            const int at = x + half * FSC_LANES_32;
            halves[half] = fsc_round(fsc_load_floats(upper + at) * (1 - share) +
                                     fsc_load_floats(lower + at) * share);
        }
        fsc_store_u16(result + x, fsc_narrow_to_u16(halves[0], halves[1]));
    }
}

static void mix_floats_down(const float *upper, const float *lower, float share, int count,
                            float *restrict result)
{
    for (int x = 0; x < count; x++) {
        result[x] = fsc_blend(upper[x], lower[x], share, true);
    }
}

/* Each pair is fetched as one word, into `pairs`, so that mixing them is a loop of vectors. */
FSC_INLINE void mix_deep_across(const mixing *work, const uint8_t *row, ptrdiff_t ahead,
                                uint8_t *restrict pairs, float *restrict mixes, bool floats)
{
    const size_t size = floats ? sizeof(float) : sizeof(uint16_t);
    const int *firsts = work->firsts;
    const float *shares = work->shares;
    const int inner = work->inner;
    const int count = work->count;
    int done = 0;
    for (; done + AT_ONCE <= inner; done += AT_ONCE) {
        __builtin_prefetch(row + ahead + size * firsts[done]);
#pragma GCC unroll 8
        for (int x = done; x < done + AT_ONCE; x++) {
            memcpy(pairs + 2 * size * x, row + size * firsts[x], 2 * size);
        }
    }
    for (int x = done; x < inner; x++) {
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

/* Meanwhile the row `next` is fetched into the cache. */
static void mix_across(const mixing *work, int y, int next, uint8_t *scratch, void *mixes)
{
    const uint8_t *row = fsc_plain_read(&work->plain, y, scratch);
    const ptrdiff_t ahead =
        work->plain.reads_in_place ? (next - y) * work->plain.job->source.stride : 0;
    if (work->plain.job->source.sample == FSC_SAMPLE_U8) {
        mix_bytes_across(work, row, ahead, mixes);
    } else if (work->recipes) {
        mix_words_across(work, row, ahead, mixes);
    } else if (work->plain.job->source.sample == FSC_SAMPLE_U16) {
        mix_deep_across(work, row, ahead, scratch, mixes, false);
    } else {
        mix_deep_across(work, row, ahead, scratch, mixes, true);
    }
}

static void mix_down(const mixing *work, int y, fsc_pair pair, const void *upper, const void *lower,
                     void *restrict result)
{
    const fsc_sample sample = work->plain.job->source.sample;
    if (sample == FSC_SAMPLE_U8) {
        mix_bytes_down(upper, lower, pair.weights, work->count, result);
    } else if (sample == FSC_SAMPLE_U16) {
        mix_words_down(upper, lower, pair.share, work->count, result);
    } else {
        mix_floats_down(upper, lower, pair.share, work->count, result);
    }
    fsc_plain_write(&work->plain, y, result);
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
        const fsc_pair later = fsc_resize_pair(work->settings->down, y + 1, false);
        for (int row = pair.first; row <= pair.second; row++) {
            if (held[row % 2] != row) {
                const int next = row < pair.second ? pair.second : fsc_max(later.first, row + 1);
                mix_across(work, row, next, task->scratch, mixes[row % 2]);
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
