/* Erosions and dilations of a mask, on one bit a pixel. A task packs a band of rows with its halo,
 * makes every step in its cache, and unpacks what is left. An erosion is the dilation of the
 * complement. */
#include "backends/cpu/code.h"
#include "backends/cpu/rows.h"
#include "backends/cpu/streaming.h"
#include "backends/cpu/vector.h"
#include "kernels/mask_morphology/settings.h"

enum { WORD_BITS = 32, WORD_BYTES = 4, USUAL_BAND_ROWS = 128 };
/* Before and after a row's bits: a word for what a step spreads past the frame, and zeros. */
enum { MARGIN = 2 * WORD_BYTES };

/* A task's scratch has two bands of bits, two more rows of them, and a row of bytes. */
typedef struct layout {
    const fsc_job *job;
    int band_rows; /* with the halo */
    int swept;     /* bytes of a row, in whole vectors, from a word before its first pixel */
    size_t pitch;
} layout;

/* Rows `top` to `bottom` of the frame, as bits. */
typedef struct band {
    uint8_t *bits;
    int top;
    int bottom;
} band;

static uint8_t *row_of(const layout *plan, const band *rows, int y)
{
    return rows->bits + (size_t)(y - rows->top) * plan->pitch + MARGIN;
}

/* Copies a row, or its complement, and clears all that lies outside the frame. */
static void keep_row(const layout *plan, uint8_t *to, const uint8_t *from, bool complement)
{
    const int width = plan->job->source.width;
    const uint8_t flipped = complement ? UINT8_MAX : 0;
    for (int x = 0; x <= width / 8; x += FSC_VECTOR_BYTES) {
        fsc_store(to + x, fsc_load(from + x) ^ flipped);
    }
    to[width / 8] &= (uint8_t)((1 << width % 8) - 1);
    memset(to - MARGIN, 0, MARGIN);
    memset(to + width / 8 + 1, 0, plan->pitch - MARGIN - (size_t)(width / 8 + 1));
}

static void pack_row(const uint8_t *levels, int width, uint8_t *bits)
{
    for (int x = 0; x < width; x += FSC_VECTOR_BYTES) {
        const uint64_t tops = fsc_top_bits(fsc_load(levels + x));
        memcpy(bits + x / 8, &tops, FSC_VECTOR_BYTES / 8);
    }
}

/* A multiplication copies eight pixels' bits to eight bytes, and each byte then tests its own. */
static void unpack_row(const uint8_t *bits, int width, uint8_t *levels)
{
    typedef uint64_t octets __attribute__((vector_size(FSC_VECTOR_BYTES)));
    for (int x = 0; x < width; x += FSC_VECTOR_BYTES, bits += FSC_VECTOR_BYTES / 8) {
        octets copies = {0};
        for (int lane = 0; lane < FSC_VECTOR_BYTES / 8; lane++) {
            copies[lane] = bits[lane] * 0x0101010101010101U;
        }
        fsc_store(levels + x, (fsc_u8s)((fsc_u8s)(copies & 0x8040201008040201U) != 0));
    }
}

/* Spreads each bit of `line` by `distance`, in sweeps that each triple the length covered. Returns
 * whichever of the two lines then has the result. */
static uint8_t *widen(const layout *plan, uint8_t *line, uint8_t **spare, int distance)
{
    for (int covered = 0; covered < distance;) {
        const int gain = fsc_min(2 * covered + 1, distance - covered);
        uint8_t *wider = *spare;
        for (int x = -WORD_BYTES; x < plan->swept - WORD_BYTES; x += FSC_VECTOR_BYTES) {
            const fsc_u32s left = (fsc_u32s)fsc_load(line + x - WORD_BYTES);
            const fsc_u32s here = (fsc_u32s)fsc_load(line + x);
            const fsc_u32s right = (fsc_u32s)fsc_load(line + x + WORD_BYTES);
            fsc_store(wider + x, (fsc_u8s)(left >> (WORD_BITS - gain) | here << gain | here |
                                           here >> gain | right << (WORD_BITS - gain)));
        }
        *spare = line;
        line = wider;
        covered += gain;
    }
    return line;
}

/* From the middle row outwards: what has been gathered is widened by as much as the shape narrows,
 * and the next two rows join it. Returns one of the two `lines`. */
static const uint8_t *dilate_row(const layout *plan, const fsc_mask_step *shape, const band *from,
                                 int y, uint8_t *lines)
{
    uint8_t *line = lines + MARGIN;
    uint8_t *spare = line + plan->pitch;
    memcpy(line - MARGIN, row_of(plan, from, y) - MARGIN, plan->pitch);
    for (int dy = 1; dy <= shape->rows; dy++) {
        line = widen(plan, line, &spare, shape->half_widths[dy - 1] - shape->half_widths[dy]);
        const uint8_t *above = row_of(plan, from, fsc_max(y - dy, from->top));
        const uint8_t *below = row_of(plan, from, fsc_min(y + dy, from->bottom - 1));
        for (int x = -WORD_BYTES; x < plan->swept - WORD_BYTES; x += FSC_VECTOR_BYTES) {
            fsc_store(line + x, fsc_load(line + x) | fsc_load(above + x) | fsc_load(below + x));
        }
    }
    return widen(plan, line, &spare, shape->half_widths[shape->rows]);
}

static void run_band(const fsc_task *task)
{
    const layout *plan = task->data;
    const fsc_mask_steps *given = plan->job->settings;
    const int width = plan->job->source.width;
    const int height = plan->job->source.height;
    const int top = fsc_part_start(height, task->index, task->count);
    const int bottom = fsc_part_start(height, task->index + 1, task->count);
    const size_t band_bytes = (size_t)plan->band_rows * plan->pitch;
    uint8_t *lines = memset(task->scratch + 2 * band_bytes, 0, 2 * plan->pitch);
    const fsc_row row = {.planes = lines + 2 * plan->pitch, .colours = 1};

    int halo = given->reach_y;
    band from = {task->scratch, fsc_max(top - halo, 0), fsc_min(bottom + halo, height)};
    for (int y = from.top; y < from.bottom; y++) {
        uint8_t *bits = row_of(plan, &from, y);
        fsc_row_load(plan->job, &row, 0, y, width);
        pack_row(row.planes, width, bits);
        keep_row(plan, bits, bits, given->steps[0].erode);
    }
    for (int step = 0; step < given->count; step++) {
        const fsc_mask_step *shape = &given->steps[step];
        const bool next_erodes = step + 1 < given->count && shape[1].erode;
        halo -= shape->rows;
        const band to = {task->scratch + (step % 2 ? 0 : band_bytes), fsc_max(top - halo, 0),
                         fsc_min(bottom + halo, height)};
        for (int y = to.top; y < to.bottom; y++) {
            keep_row(plan, row_of(plan, &to, y), dilate_row(plan, shape, &from, y, lines),
                     shape->erode != next_erodes);
        }
        from = to;
    }
    for (int y = top; y < bottom; y++) {
        unpack_row(row_of(plan, &from, y), width, row.planes);
        fsc_row_store(plan->job, &row, 0, y, width);
    }
    fsc_finish_streaming();
}

FSC_TUNED_CPU(mask_morphology)
{
    const int width = job->source.width;
    const int height = job->source.height;
    const int halo = ((const fsc_mask_steps *)job->settings)->reach_y;
    /* Bands stay in the cache, and are high enough that their halos are the lesser part. */
    const int usual = 1 + height / (USUAL_BAND_ROWS + 8 * halo);
    const int shared = fsc_min(fsc_cpu_band_count(cpu, width, height), fsc_cpu_threads(cpu));
    const int bands = fsc_min((int)fsc_round_up((size_t)usual, (size_t)shared), height);
    layout plan = {.job = job, .band_rows = fsc_min(height / bands + 1 + 2 * halo, height)};
    plan.swept = (int)fsc_round_up((size_t)width / 8 + 1 + MARGIN, FSC_VECTOR_BYTES);
    plan.pitch = fsc_align((size_t)plan.swept + MARGIN);
    const size_t scratch = 2 * ((size_t)plan.band_rows + 1) * plan.pitch + fsc_align((size_t)width);
    return fsc_cpu_run(cpu, bands, scratch, run_band, &plan, error);
}
