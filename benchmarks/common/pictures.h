/* What the benchmarks filter: RGBA8, GREY16 or GREY32F. */
#ifndef BENCHMARKS_PICTURES_H
#define BENCHMARKS_PICTURES_H

#include <filterscope/frame.h>

/* Fills a packed host frame with `kind`: "photo" (mirrored as often as it takes, so its detail per
 * pixel is the same at every size), "transparent" (that, under a diagonal ramp of alpha), "noise",
 * "flat", "spiral", "chequers" or "dots", which is the most objects that fit. False for any other
 * kind. */
bool picture_paint(const char *kind, const fsc_frame *photo, fsc_frame *frame);

/* The largest difference between two such frames, `margin` pixels or more from their edges, as a
 * part of the nominal range. For 8 bits it is 1 if any byte differs. */
double picture_difference(const fsc_frame *first, const fsc_frame *second, int margin);
/* The mean difference of colours, in levels for RGBA8, and in their own units for floats. */
double picture_mean_difference(const fsc_frame *first, const fsc_frame *second);
/* For RGBA8, the share of colours, as far from the edges, that differ by more than `levels`. */
double picture_share_beyond(const fsc_frame *first, const fsc_frame *second, int margin,
                            int levels);

#endif
