/* Sorts the pixels in which a filter's result differs from a reference, by their likely cause. */
#ifndef CLI_CHECK_COMPARISON_H
#define CLI_CHECK_COMPARISON_H

#include <filterscope/check.h>

typedef enum check_cause {
    CHECK_UNWRITTEN, /* the filter never wrote the pixel */
    CHECK_WRAPPED,   /* it seems to have wrapped around, where the reference stops at white or black
                      */
    CHECK_ROUNDING,  /* by one level, or in a float's last digits */
    CHECK_OTHER,
    CHECK_CAUSES
} check_cause;

typedef struct check_group {
    int64_t count;
    int x; /* the first in reading order */
    int y;
    float value; /* there, in the channel that differs most */
    float expected;
    int left; /* the rectangle that holds them all, inclusive */
    int top;
    int right;
    int bottom;
    int deepest; /* the furthest of them from the image's edge, where 0 is on it */
} check_group;

typedef struct check_comparison {
    check_group all;
    check_group groups[CHECK_CAUSES];
} check_comparison;

/* The frames are in host memory, and have one size, one RGBA format and the nominal range `range`.
 * `faults` is the filter's fsc_findings_map. */
check_comparison check_compare(const fsc_frame *result, const fsc_frame *reference, fsc_range range,
                               const uint8_t *faults);

#endif
