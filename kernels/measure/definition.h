/* fsc_find_objects. The source is the mask, and the second input holds the values. The result is
 * the bytes of a table (table.h), as rows of 16-bit samples. */
#include "kernels/common/tally.h"
#include "kernels/measure/sums.h"
#include "kernels/objects/components.h"

#define HAS_STEPS

typedef fsc_object_table settings;

enum { RANK_ROOTS = LABELLING_STEPS, COUNT_EARLIER, GATHER, SUM_FLOATS };

/* The workspace, after the union-find. Two roots are never side by side, so they share a rank's
 * place. An object's number is its rank in its first row, plus the objects of earlier rows. */
typedef struct findings {
    GLOBAL object_sums *sums;
    GLOBAL uint32_t *earlier; /* for each row, and for one after the last */
    GLOBAL uint16_t *ranks;
} findings;

FUNCTION size_t union_find_bytes(const image *mask)
{
    return fsc_round_up(pixel_count(mask) * sizeof(uint32_t), sizeof(uint64_t));
}

FUNCTION size_t rank_place(const image *mask, int x, int y)
{
    return (size_t)y * (size_t)((mask->width + 1) / 2) + (size_t)(x / 2);
}

FUNCTION findings findings_in(const operands *in, GLOBAL const settings *given)
{
    findings found;
    found.sums =
        (GLOBAL object_sums *)((GLOBAL uint8_t *)in->workspace + union_find_bytes(&in->source));
    found.earlier = (GLOBAL uint32_t *)(found.sums + given->capacity);
    found.ranks = (GLOBAL uint16_t *)(found.earlier + given->height + 1);
    return found;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const image *mask = &in->source;
    const fsc_extent frame = {mask->width, mask->height};
    const fsc_extent rows = {1, mask->height};
    const fsc_extent once = {1, 1};
    const fsc_extent runs = runs_of(mask->width, mask->height);
    const fsc_extent float_runs = {runs.width, has_whole_samples(&in->second) ? 0 : runs.height};
    const fsc_schedule schedule = {union_find_bytes(mask) + given->capacity * sizeof(object_sums) +
                                       (size_t)(mask->height + 1) * sizeof(uint32_t) +
                                       rank_place(mask, 0, mask->height) * sizeof(uint16_t),
                                   {frame, frame, rows, once, runs, float_runs}};
    return schedule;
}

FUNCTION void rank_roots(const operands *in, findings found, int y)
{
    uint32_t count = 0;
    for (int x = 0; x < in->source.width; x++) {
        if (parents_in(in)[node_of(in, x, y)] == node_of(in, x, y)) {
            found.ranks[rank_place(&in->source, x, y)] = (uint16_t)count++;
        }
    }
    found.earlier[y + 1] = count;
}

FUNCTION GLOBAL object_sums *sums_at(const operands *in, findings found, int x, int y)
{
    const int root = (int)component_at(in, x, y);
    const int root_x = root % in->source.width;
    const int root_y = root / in->source.width;
    return found.sums + found.earlier[root_y] +
           found.ranks[rank_place(&in->source, root_x, root_y)];
}

/* Adds pixels of one object, from `start` up to `end`, to its sums. */
FUNCTION void gather(const image *values, GLOBAL object_sums *sums, int step, int start, int end,
                     int y)
{
    const bool whole = has_whole_samples(values);
    const double scale = step == SUM_FLOATS ? fixed_point_scale(sums) : (whole ? 1 : 0);
    object_sums part = no_sums();
    add_run(&part, (uint32_t)start, (uint32_t)y, (uint32_t)(end - start));
    for (int x = start; x < end; x++) {
        const float value = luma(values, inside(values, x, y));
        if (is_data(values, value)) {
            add_range(&part, key_of(value, whole), key_of(value, whole));
            part.total.whole += fixed_point(value, scale);
        } else {
            part.missing++;
        }
    }
    if (step == GATHER) {
        shared_merge(sums, &part);
    } else {
        shared_add_wide(&sums->total, part.total);
    }
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    const findings found = findings_in(in, given);
    if (step < LABELLING_STEPS) {
        label_pixel(in, false, step, x, y);
    } else if (step == RANK_ROOTS) {
        rank_roots(in, found, y);
    } else if (step == COUNT_EARLIER) {
        for (int row = 0; row < given->height; row++) {
            found.earlier[row + 1] += found.earlier[row];
        }
    } else if (found.earlier[given->height] <= given->capacity) {
        const int limit = end_of_run(x, given->width);
        for (int start = x * RUN_LENGTH, end = start; start < limit; start = ++end) {
            while (end < limit && has_node(in, end, y)) {
                end++;
            }
            if (end > start) {
                gather(&in->second, sums_at(in, found, start, y), step, start, end, y);
            }
        }
    }
}

FUNCTION uint32_t mask_word(const operands *in, GLOBAL const settings *given, int word)
{
    const int y = word / given->mask_columns;
    uint32_t bits = 0;
    for (int bit = 0; bit < 32 && y < given->height; bit++) {
        bits |= (uint32_t)has_node(in, word % given->mask_columns * 32 + bit, y) << bit;
    }
    return bits;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const findings found = findings_in(in, given);
    const uint32_t count = found.earlier[given->height];
    const size_t offset = index_of(&in->result, x, y) * sizeof(uint16_t);
    union {
        uint32_t word;
        fsc_table_entry entry;
        uint16_t halves[sizeof(fsc_table_entry) / sizeof(uint16_t)];
    } part = {count};
    if (offset < given->objects_offset) {
        if (offset >= FSC_TABLE_MASK_OFFSET) {
            part.word = mask_word(in, given, (int)((offset - FSC_TABLE_MASK_OFFSET) / 4));
        }
        return grey(part.halves[x % 2], 0);
    }
    const size_t object = (offset - given->objects_offset) / sizeof part;
    if (object >= count || count > given->capacity) {
        return grey(0, 0);
    }
    part.entry = entry_of(found.sums + object, has_whole_samples(&in->second));
    const size_t half_word = (offset - given->objects_offset) % sizeof part / 2;
    return grey(part.halves[half_word], 0);
}
