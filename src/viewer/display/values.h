/* What is known of a frame: its geometry, and its values' type, units and spread. */
#ifndef VIEWER_DISPLAY_VALUES_H
#define VIEWER_DISPLAY_VALUES_H

#include "viewer/display/transform.h"

#include <filterscope/measure.h>

typedef struct value_summary {
    fsc_format format; /* grey or RGBA */
    fsc_units units;   /* with its range stated */
    frame_geometry geometry;
    bool opaque;
    bool graded;   /* made to be seen in its nominal range, as a video in colour is */
    bool measured; /* the rest is known */
    fsc_range extremes;
    fsc_range bulk; /* all but a quarter of a percent of the values at each end */
    float median;
    float highlight; /* all but the brightest fiftieth of the values are at most this */
} value_summary;

/* A summary that is not yet measured. `units` may be NULL. */
value_summary values_describe(fsc_format format, const fsc_units *units);
/* The same with the geometry of a frame that is a chain's source, or of a chain's result. */
value_summary values_of_source(const fsc_frame *frame, const fsc_units *units);
value_summary values_of_result(const fsc_result *result);
/* Takes the extremes from the whole frame. In a large one the rest come from evenly spaced rows,
 * with about a million pixels in all, since the result is not shown until they are known. */
fsc_status values_measure(fsc_context *context, const fsc_frame *frame, value_summary *summary,
                          fsc_error *error);

fsc_sample values_sample(const value_summary *summary);
bool values_are_grey(const value_summary *summary);
/* Whether a number means the same in both. */
bool values_comparable(const value_summary *first, const value_summary *second);

/* Of a pixel as RGBA. Grey gives exactly its own value. */
double values_luma(const float pixel[4]);

double range_span(fsc_range range);
bool range_equal(fsc_range first, fsc_range second);
/* 0 at the range's black and 1 at its white, and the reverse. */
double range_share_of(fsc_range range, double value);
double range_value_at(fsc_range range, double share);

#endif
