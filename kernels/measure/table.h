/* The block of bytes that measuring writes. Portable.
 *
 *     the number of objects     a uint32_t, even where they do not all fit
 *     the mask, if it is wanted one bit a pixel, in rows of 32-bit words, with zeros past the width
 *     `capacity` fsc_objects    undefined past their number, and altogether if they do not fit
 */
#ifndef FSC_KERNELS_MEASURE_TABLE_H
#define FSC_KERNELS_MEASURE_TABLE_H

#include "base/dialect.h"

enum { FSC_TABLE_MASK_OFFSET = 64 };

typedef struct fsc_object_table {
    int width; /* of the mask */
    int height;
    int mask_columns; /* words in each of its rows, or 0 if the table has none */
    uint32_t objects_offset;
    uint32_t capacity;
} fsc_object_table;

/* An fsc_object, whose own header is not portable. */
typedef struct fsc_table_entry {
    int area;
    int x;
    int y;
    int width;
    int height;
    int first_x;
    double centroid_x;
    double centroid_y;
    double mean;
    float min;
    float max;
} fsc_table_entry;

#endif
