/* The chain's time and the frame rate. While frames follow one another, these are shown as means.
 */
#ifndef VIEWER_FRAME_METER_H
#define VIEWER_FRAME_METER_H

#include "viewer/render/title.h"

typedef struct frame_meter {
    double started;
    uint64_t runs;
    int frames;
    double milliseconds;
} frame_meter;

/* Brings the two figures in `status` up to date, and says whether the rate has changed. */
bool frame_meter_update(frame_meter *meter, const workbench *bench, double now,
                        viewer_status *status);

#endif
