/* What is gathered over an object's pixels. Each field is a sum or a maximum of whole numbers, so
 * parts may be merged in any order, and every device gets the same bits. Portable. */
#ifndef FSC_KERNELS_MEASURE_SUMS_H
#define FSC_KERNELS_MEASURE_SUMS_H

#include "kernels/common/portable.h"
#include "kernels/measure/table.h"

/* Not every device adds 64 bits at once. */
typedef union wide_sum {
    uint64_t whole;
    uint32_t halves[2];
} wide_sum;

/* A least value is kept as the greatest of its complement, so that all zeros mean no pixels. */
enum { FIRST_PIXEL, LEFT, RIGHT, BOTTOM, LOWEST, HIGHEST, EXTREMES };

typedef struct object_sums {
    uint32_t area;
    uint32_t missing; /* pixels whose value is not data */
    uint32_t extremes[EXTREMES];
    wide_sum x;
    wide_sum y;
    wide_sum total; /* of the values; for floats, of fixed_point's */
} object_sums;

/* Tuned code gathers the sums where their entry will be. */
typedef union table_slot {
    object_sums sums;
    fsc_table_entry entry;
} table_slot;

FUNCTION object_sums no_sums(void)
{
    const object_sums none = {0, 0, {0}, {0}, {0}, {0}};
    return none;
}

FUNCTION void keep_greater(uint32_t *greatest, uint32_t value)
{
    *greatest = value > *greatest ? value : *greatest;
}

/* The positions of `area` pixels of a row, the first at `left` and the last at `right`. */
FUNCTION void add_row(object_sums *sums, uint32_t left, uint32_t right, uint32_t y, uint32_t area,
                      uint32_t sum_of_x)
{
    sums->area += area;
    keep_greater(sums->extremes + FIRST_PIXEL, ~(y << 16 | left));
    keep_greater(sums->extremes + LEFT, ~left);
    keep_greater(sums->extremes + RIGHT, right);
    keep_greater(sums->extremes + BOTTOM, y);
    sums->x.whole += sum_of_x;
    sums->y.whole += (uint64_t)y * area;
}

/* The same for pixels side by side. */
FUNCTION void add_run(object_sums *sums, uint32_t x, uint32_t y, uint32_t length)
{
    add_row(sums, x, x + length - 1, y, length, x * length + length * (length - 1) / 2);
}

/* A whole number that sorts as a value does. Adding zero turns -0 into 0. */
FUNCTION uint32_t key_of(float value, bool whole)
{
    return whole ? (uint32_t)value : fsc_order_key(value + 0.0F);
}

FUNCTION float value_of_key(uint32_t key, bool whole)
{
    return whole ? (float)key : fsc_float_of_key(key);
}

/* The least and the greatest key of some values that are data. */
FUNCTION void add_range(object_sums *sums, uint32_t low, uint32_t high)
{
    keep_greater(sums->extremes + LOWEST, ~low);
    keep_greater(sums->extremes + HIGHEST, high);
}

/* The power of two that is the first above a magnitude. */
FUNCTION int bits_for(float magnitude)
{
    const fsc_float_bits both = {magnitude};
    return (int)(both.bits >> 23 & 255) - 126;
}

/* Floats are summed in fixed point, once the object's area and range are known. This is the largest
 * power of two with which its total cannot overflow: its largest value keeps 33 bits at least. */
FUNCTION double fixed_point_scale(GLOBAL const object_sums *sums)
{
    const int value_bits = fsc_max(bits_for(fsc_float_of_key(~sums->extremes[LOWEST])),
                                   bits_for(fsc_float_of_key(sums->extremes[HIGHEST])));
    union {
        uint64_t bits;
        double value;
    } power = {(uint64_t)(1023 + 62 - value_bits - bits_for((float)sums->area)) << 52};
    return power.value;
}

FUNCTION uint64_t fixed_point(float value, double scale)
{
    return (uint64_t)(int64_t)(value * scale);
}

/* Whichever call wraps the low half round carries into the high one. */
FUNCTION void shared_add_wide(GLOBAL wide_sum *sum, wide_sum part)
{
    const uint32_t low = part.halves[0];
    const uint32_t high = part.halves[1] + (low != 0 && shared_add(sum->halves, low) > ~low);
    if (high != 0) {
        shared_add(sum->halves + 1, high);
    }
}

FUNCTION void shared_keep_greater(GLOBAL uint32_t *greatest, uint32_t value)
{
#ifdef __cplusplus
    atomicMax(greatest, value);
#else
    for (uint32_t seen = shared_read(greatest); seen < value;) {
        seen = shared_swap(greatest, seen, value);
    }
#endif
}

/* Adds a part of an object to sums that other calls may be adding to. */
FUNCTION void shared_merge(GLOBAL object_sums *sums, const object_sums *part)
{
    shared_add(&sums->area, part->area);
    if (part->missing > 0) {
        shared_add(&sums->missing, part->missing);
    }
    for (int index = 0; index < EXTREMES; index++) {
        shared_keep_greater(sums->extremes + index, part->extremes[index]);
    }
    shared_add_wide(&sums->x, part->x);
    shared_add_wide(&sums->y, part->y);
    shared_add_wide(&sums->total, part->total);
}

FUNCTION fsc_table_entry entry_of(GLOBAL const object_sums *sums, bool whole_values)
{
    const uint32_t counted = sums->area - sums->missing;
    const float none = fsc_float_of_bits(FSC_NAN_BITS);
    const double total = (double)(int64_t)sums->total.whole;
    fsc_table_entry entry;
    entry.area = (int)sums->area;
    entry.x = (int)~sums->extremes[LEFT];
    entry.y = (int)(~sums->extremes[FIRST_PIXEL] >> 16);
    entry.width = (int)sums->extremes[RIGHT] - entry.x + 1;
    entry.height = (int)sums->extremes[BOTTOM] - entry.y + 1;
    entry.first_x = (int)(~sums->extremes[FIRST_PIXEL] & 0xFFFF);
    entry.centroid_x = (double)(int64_t)sums->x.whole / entry.area;
    entry.centroid_y = (double)(int64_t)sums->y.whole / entry.area;
    entry.mean =
        counted ? total / (whole_values ? counted : counted * fixed_point_scale(sums)) : none;
    entry.min = counted ? value_of_key(~sums->extremes[LOWEST], whole_values) : none;
    entry.max = counted ? value_of_key(sums->extremes[HIGHEST], whole_values) : none;
    return entry;
}

#endif
