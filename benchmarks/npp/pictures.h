/* What the benchmark filters. */
#ifndef BENCHMARKS_PICTURES_H
#define BENCHMARKS_PICTURES_H

#include <filterscope/frame.h>

/* Fills a packed host frame with `kind`: "photo" (mirrored as often as it takes, so its detail per
 * pixel is the same at every size), "noise", "flat" or "spiral". False for any other kind. */
bool picture_paint(const char *kind, const fsc_frame *photo, fsc_frame *frame);

#endif
