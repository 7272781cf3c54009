#include "filters/objects/labelling.h"

#include "backends/cpu/rows.h"
#include "backends/cpu/vector.h"
#include "kernels/objects/contacts.h"

enum { WORD_BITS = 64 };

static uint64_t *row_bits(const fsc_labelling *labels, int y)
{
    return labels->bits + (size_t)y * (size_t)labels->columns;
}

/* Each pixel's left neighbour. */
FSC_INLINE uint64_t left_neighbours(const uint64_t *row, int column)
{
    return row[column] << 1 | (column > 0 ? row[column - 1] >> (WORD_BITS - 1) : 0);
}

FSC_INLINE uint32_t count_bits(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}

/* Leaves each row's number of runs in the next row's `first_run`. */
static void pack_band(const fsc_task *task)
{
    const fsc_labelling *labels = task->data;
    const int width = labels->job->source.width;
    const fsc_row row = {.planes = task->scratch, .colours = 1};
    const uint64_t flipped = labels->background ? 0 : UINT64_MAX;
    for (int y = fsc_band_top(labels, task->index); y < fsc_band_top(labels, task->index + 1);
         y++) {
        uint64_t *bits = row_bits(labels, y);
        const uint8_t *levels = row.planes;
        uint32_t runs = 0;
        fsc_row_load(labels->job, &row, 0, y, width);
        for (int column = 0; column < labels->columns; column++) {
            const int pixels = width - column * WORD_BITS;
            uint64_t zeros = 0;
            for (int bit = 0; bit < WORD_BITS;
                 bit += FSC_VECTOR_BYTES, levels += FSC_VECTOR_BYTES) {
                zeros |= fsc_top_bits((fsc_u8s)(fsc_load(levels) == 0)) << bit;
            }
            bits[column] = (zeros ^ flipped) & ~(pixels < WORD_BITS ? UINT64_MAX << pixels : 0);
            runs += count_bits(bits[column] & ~left_neighbours(bits, column));
        }
        labels->first_run[y + 1] = runs;
    }
}

static void list_ends(const fsc_labelling *labels, int y)
{
    const uint64_t *bits = row_bits(labels, y);
    uint16_t *end = labels->ends + 2 * (size_t)labels->first_run[y];
    for (int column = 0; column < labels->columns; column++) {
        for (uint64_t changes = bits[column] ^ left_neighbours(bits, column); changes;
             changes &= changes - 1) {
            *end++ = (uint16_t)(column * WORD_BITS + __builtin_ctzll(changes));
        }
    }
}

/* Union-find for one thread. A parent is never after its child. */
FSC_INLINE uint32_t root_of(uint32_t *parents, uint32_t node)
{
    while (parents[node] != node) {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    return node;
}

static uint32_t unite(uint32_t *parents, uint32_t first, uint32_t second)
{
    first = root_of(parents, first);
    second = root_of(parents, second);
    const uint32_t root = first < second ? first : second;
    parents[first] = parents[second] = root;
    return root;
}

/* Most contacts are a run's first, or lead to the set that it is in already. Neither takes a
 * search, nor a branch between them. */
FSC_INLINE void join_runs(const fsc_labelling *labels, int band, uint32_t upper, uint32_t lower)
{
    (void)band;
    uint32_t *parents = labels->piece;
    const uint32_t theirs = parents[parents[upper]];
    const uint32_t ours = parents[lower] == lower ? theirs : parents[lower];
    parents[lower] = ours == theirs ? ours : unite(parents, ours, theirs);
}

/* The lower run is in the first row of `band`. */
FSC_INLINE void join_pieces(const fsc_labelling *labels, int band, uint32_t upper, uint32_t lower)
{
    const uint32_t theirs = labels->first_piece[band - 1] + labels->piece[upper];
    const uint32_t ours = labels->first_piece[band] + labels->piece[lower];
    if (labels->root[ours] != labels->root[theirs]) {
        unite(labels->root, ours, theirs);
    }
}

/* Calls `join` for the runs of row `y` and those that they touch in the row above. */
FSC_INLINE void join_rows(const fsc_labelling *labels, int band, int y,
                          void (*join)(const fsc_labelling *, int, uint32_t, uint32_t))
{
    const uint64_t *upper = row_bits(labels, y - 1);
    const uint64_t *lower = row_bits(labels, y);
    /* The last run that started in an earlier word. */
    uint32_t upper_run = labels->first_run[y - 1] - 1;
    uint32_t lower_run = labels->first_run[y] - 1;
    for (int column = 0; column < labels->columns; column++) {
        const uint64_t upper_left = left_neighbours(upper, column);
        const uint64_t lower_left = left_neighbours(lower, column);
        const uint64_t upper_starts = upper[column] & ~upper_left;
        const uint64_t lower_starts = lower[column] & ~lower_left;
        uint64_t contacts =
            fsc_contacts(upper[column], upper_left, lower[column], lower_left, !labels->background);
        if (y >= 2 && !labels->background) {
            /* Two upper runs are joined already if the gap between them is one pixel, with one
             * set above it. A run under the gap then need join only the first. */
            const uint64_t gaps = upper_starts >> 1 & upper_left;
            contacts &= ~((gaps & lower[column] & upper[column - labels->columns]) << 1);
        }
        for (; contacts; contacts &= contacts - 1) {
            const uint64_t through = contacts ^ (contacts - 1);
            join(labels, band, upper_run + count_bits(upper_starts & through),
                 lower_run + count_bits(lower_starts & through));
        }
        upper_run += count_bits(upper_starts);
        lower_run += count_bits(lower_starts);
    }
}

/* `piece` first serves as a union-find of the runs. Leaves the band's number of pieces in the next
 * band's `first_piece`. */
static void label_band(const fsc_task *task)
{
    const fsc_labelling labels = *(const fsc_labelling *)task->data;
    const int top = fsc_band_top(&labels, task->index);
    const int bottom = fsc_band_top(&labels, task->index + 1);
    for (int y = top; y < bottom; y++) {
        list_ends(&labels, y);
        for (uint32_t run = labels.first_run[y], end = labels.first_run[y + 1]; run < end; run++) {
            labels.piece[run] = run;
        }
        if (y > top) {
            join_rows(&labels, task->index, y, join_runs);
        }
    }
    /* A parent has been given its piece by the time that its child is reached. */
    uint32_t pieces = 0;
    for (uint32_t run = labels.first_run[top], end = labels.first_run[bottom]; run < end; run++) {
        const uint32_t parent = labels.piece[run];
        labels.piece[run] = pieces;
        labels.piece[run] = labels.piece[parent];
        pieces += parent == run;
    }
    labels.first_piece[task->index + 1] = pieces;
}

/* Turns counts, from the second place on, into starts. Returns their total. */
static uint32_t accumulate(uint32_t *starts, int count)
{
    starts[0] = 0;
    for (int index = 0; index < count; index++) {
        starts[index + 1] += starts[index];
    }
    return starts[count];
}

static void join_bands(const fsc_labelling *labels)
{
    const uint32_t pieces = accumulate(labels->first_piece, labels->bands);
    for (uint32_t piece = 0; piece < pieces; piece++) {
        labels->root[piece] = piece;
    }
    for (int band = 1; band < labels->bands; band++) {
        join_rows(labels, band, fsc_band_top(labels, band), join_pieces);
    }
    for (uint32_t piece = 0; piece < pieces; piece++) {
        labels->root[piece] = labels->root[labels->root[piece]];
    }
}

static bool reserve_bits(fsc_labelling *labels, fsc_cpu *cpu, fsc_error *error)
{
    const size_t height = (size_t)labels->job->source.height;
    const size_t words = height * (size_t)labels->columns;
    const size_t starts = height + 1 + (size_t)labels->bands + 1;
    labels->bits = fsc_cpu_table(cpu, words * sizeof(uint64_t) + starts * sizeof(uint32_t), error);
    if (labels->bits) {
        labels->first_run = (uint32_t *)(labels->bits + words);
        labels->first_piece = labels->first_run + height + 1;
    }
    return labels->bits != NULL;
}

/* There are no more pieces than runs, and fewer joins between two bands than pixels in a row. */
static bool reserve_runs(fsc_labelling *labels, size_t runs, fsc_cpu *cpu, fsc_error *error)
{
    const size_t joins = (size_t)(labels->bands - 1) * (size_t)labels->job->source.width;
    const size_t spare = fsc_align((joins < runs ? joins : runs) * labels->spare_size);
    uint8_t *space = fsc_cpu_workspace(cpu, spare + 4 * runs * sizeof(uint32_t), error);
    if (space) {
        labels->spare = space;
        labels->piece = (uint32_t *)(space + spare);
        labels->root = labels->piece + runs;
        labels->notes = labels->root + runs;
        labels->ends = (uint16_t *)(labels->notes + runs);
    }
    return space != NULL;
}

fsc_status fsc_label_runs(fsc_labelling *labels, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_plane *mask = &labels->job->source;
    labels->bands = fsc_cpu_band_count(cpu, mask->width, mask->height);
    labels->columns = mask->width / WORD_BITS + 1;
    if (!reserve_bits(labels, cpu, error)) {
        return FSC_ERROR_MEMORY;
    }
    fsc_status status = fsc_cpu_run(cpu, labels->bands, (size_t)labels->columns * WORD_BITS,
                                    pack_band, labels, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!reserve_runs(labels, accumulate(labels->first_run, mask->height), cpu, error)) {
        return FSC_ERROR_MEMORY;
    }
    status = fsc_cpu_run(cpu, labels->bands, 0, label_band, labels, error);
    if (status == FSC_OK) {
        join_bands(labels);
    }
    return status;
}
