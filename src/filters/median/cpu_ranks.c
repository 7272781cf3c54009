/* The median of a large square of 16 bits or floats, at a cost that hardly grows with the radius.
 *
 * A tile's samples, halo included, are sorted once and cut into buckets of 64. A square then slides
 * down each column, and keeps a count of its samples that are below one bucket, the pivot. Vectors
 * of the sorted samples' positions tell which of a bucket's samples are in the square, so the pivot
 * moves a bucket at a time until it holds the median, which is seldom far from the last one. */
#include "filters/median/cpu_deep.h"

/* A tile with its halo is at most SIDE on a side, so a byte numbers its buckets. */
enum { SIDE = 128, SAMPLES = SIDE * SIDE, BUCKET = 64, LONGEST_RUN = 32, DIGITS = 256 };

typedef struct tile {
    uint8_t xs[SAMPLES]; /* these two are in sorted order */
    uint8_t ys[SAMPLES];
    uint8_t buckets[SAMPLES + BUCKET]; /* by position */
    uint64_t entries[2][SAMPLES];      /* an unsigned key above a position */
} tile;

/* Larger squares have larger halos to pay for. Smaller ones are lost among a large tile's samples.
 */
static int tile_side(int radius)
{
    return fsc_min(16 + 4 * radius, fsc_min(FSC_MOST_ROWS_AT_ONCE, SIDE - 2 * radius));
}

/* A radix sort, which passes over the bytes of the keys in which `differing` has bits. */
static const uint64_t *sort_entries(tile *work, int count, uint32_t differing)
{
    uint64_t *from = work->entries[0];
    uint64_t *to = work->entries[1];
    for (int shift = 32; differing; shift += 8, differing >>= 8) {
        if (differing % DIGITS == 0) {
            continue;
        }
        uint32_t starts[DIGITS] = {0};
        for (int at = 0; at < count; at++) {
            starts[(uint8_t)(from[at] >> shift)]++;
        }
        for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
            const uint32_t own = starts[digit];
            starts[digit] = total;
            total += own;
        }
        for (int at = 0; at < count; at++) {
            to[starts[(uint8_t)(from[at] >> shift)]++] = from[at];
        }
        uint64_t *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

FSC_INLINE uint32_t unsigned_key(const uint8_t *row, int x, fsc_sample sample)
{
    uint32_t key = 0;
    memcpy(&key, row + x * fsc_sample_bytes(sample), (size_t)fsc_sample_bytes(sample));
    return sample == FSC_SAMPLE_F32 ? key ^ FSC_SIGN_BIT : key;
}

/* Returns the sorted entries of the `width` by `height` samples that start at column `left`. */
FSC_INLINE const uint64_t *rank_tile(tile *work, uint8_t *const *rows, int left, int width,
                                     int height, fsc_sample sample)
{
    const uint32_t first = unsigned_key(rows[0], left, sample);
    uint32_t differing = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = rows[y];
        for (int x = 0; x < width; x++) {
            const uint32_t key = unsigned_key(row, left + x, sample);
            differing |= key ^ first;
            work->entries[0][y * width + x] = (uint64_t)key << 32 | (uint32_t)(y * SIDE + x);
        }
    }
    const int count = width * height;
    const uint64_t *sorted = sort_entries(work, count, differing);
    for (int rank = 0; rank < count; rank++) {
        work->xs[rank] = (uint8_t)(sorted[rank] % SIDE);
        work->ys[rank] = (uint8_t)((uint32_t)sorted[rank] / SIDE);
    }
    for (int rank = 0; rank < count; rank++) {
        work->buckets[(uint32_t)sorted[rank]] = (uint8_t)(rank / BUCKET);
    }
    /* No square holds the rest of the last bucket. */
    memset(work->xs + count, SIDE, (size_t)(-count & (BUCKET - 1)));
    return sorted;
}

/* How many of a run's `side` buckets are below the pivot. */
FSC_INLINE int count_below(const uint8_t *run, int side, int pivot)
{
    uint64_t below = 0;
    for (int at = 0; at < LONGEST_RUN; at += FSC_VECTOR_BYTES) {
        below |= fsc_top_bits((fsc_u8s)(fsc_load(run + at) < (uint8_t)pivot)) << at;
    }
    return __builtin_popcountll(below << (64 - side));
}

/* A bit for each of a bucket's samples, set if it is in the square whose top left is (x, y). */
FSC_INLINE uint64_t in_square(const tile *work, int bucket, int x, int y, int side)
{
    uint64_t inside = 0;
    for (int at = 0; at < BUCKET; at += FSC_VECTOR_BYTES) {
        const int rank = bucket * BUCKET + at;
        const fsc_u8s distance = fsc_max_u8(fsc_load(work->xs + rank) - (uint8_t)x,
                                            fsc_load(work->ys + rank) - (uint8_t)y);
        inside |= fsc_top_bits((fsc_u8s)(distance < (uint8_t)side)) << at;
    }
    return inside;
}

/* The place of the set bit that has `count` others below it, by a search with no branches. */
FSC_INLINE int nth_set_bit(uint64_t bits, int count)
{
    int place = 0;
#pragma GCC unroll 6
    for (int half = 32; half > 0; half /= 2) {
        place += half & -(__builtin_popcountll(bits << (64 - place - half)) <= count);
    }
    return place;
}

typedef struct square {
    int pivot;
    int below; /* its samples in the buckets before the pivot */
} square;

/* Moves the pivot to the median of the square at (x, y), and returns the median's rank. */
FSC_INLINE int find_median(const tile *work, square *at, int x, int y, int side)
{
    const int half = side * side / 2;
    uint64_t inside;
    if (at->below > half) {
        do {
            inside = in_square(work, --at->pivot, x, y, side);
            at->below -= __builtin_popcountll(inside);
        } while (at->below > half);
    } else {
        inside = in_square(work, at->pivot, x, y, side);
        while (at->below + __builtin_popcountll(inside) <= half) {
            at->below += __builtin_popcountll(inside);
            inside = in_square(work, ++at->pivot, x, y, side);
        }
    }
    return at->pivot * BUCKET + nth_set_bit(inside, half - at->below);
}

FSC_INLINE void store_key(uint8_t *to, uint32_t key, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        *(float *)to = fsc_float_of_key(key);
    } else {
        *(uint16_t *)to = (uint16_t)key;
    }
}

FSC_INLINE void filter_tiles(fsc_window window, int radius, fsc_sample sample)
{
    tile *work = (tile *)window.state;
    const int side = 2 * radius + 1;
    const int height = tile_side(radius);
    for (int left = 0; left < window.width; left += height) {
        const int width = fsc_min(height, window.width - left);
        const uint64_t *sorted =
            rank_tile(work, window.rows, left, width + side - 1, height + side - 1, sample);
        int top_pivot = 0;
        for (int x = 0; x < width; x++) {
            const uint8_t *runs = work->buckets + x;
            uint8_t *result = window.result + (left + x) * fsc_sample_bytes(sample);
            square at = {top_pivot, 0};
            for (int y = 0; y < side - 1; y++) {
                at.below += count_below(runs + y * SIDE, side, at.pivot);
            }
            for (int y = 0; y < height; y++, result += window.pitch) {
                at.below += count_below(runs + (y + side - 1) * SIDE, side, at.pivot);
                store_key(result, (uint32_t)(sorted[find_median(work, &at, x, y, side)] >> 32),
                          sample);
                at.below -= count_below(runs + y * SIDE, side, at.pivot);
                top_pivot = y == 0 ? at.pivot : top_pivot;
            }
        }
    }
}

static void filter_band(const fsc_window *window, const fsc_output *outputs)
{
    (void)outputs;
    const fsc_deep_median *median = window->data;
    if (median->sample == FSC_SAMPLE_F32) {
        filter_tiles(*window, median->radius, FSC_SAMPLE_F32);
    } else {
        filter_tiles(*window, median->radius, FSC_SAMPLE_U16);
    }
}

void fsc_median_by_ranks(fsc_deep_stencil *stencil)
{
    stencil->filter = filter_band;
    stencil->fills_rows = true;
    stencil->rows_at_once = tile_side(stencil->radius);
    stencil->state_bytes = sizeof(tile);
}
