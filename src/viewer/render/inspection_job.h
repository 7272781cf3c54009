/* One run of a chain, a stage at a time, on any thread. The inspector prepares it. */
#ifndef VIEWER_RENDER_INSPECTION_JOB_H
#define VIEWER_RENDER_INSPECTION_JOB_H

#include "viewer/display/display.h"
#include "viewer/render/device.h"

typedef struct side_histogram {
    fsc_histogram counts;
    fsc_range axis;     /* the values of the first bin and the last */
    double pixel_count; /* 0 until it is counted */
} side_histogram;

/* Where the subject's pixel is in one frame. */
typedef struct found_pixel {
    bool inside; /* the rest is known */
    int x;
    int y;
    float value[4]; /* as RGBA in the frame's own units */
} found_pixel;

/* The results of the last inspection. Unless `current`, they are of an earlier chain or frame. */
typedef struct inspection_findings {
    bool current;
    int stage_count;                           /* up to the first that refuses its input */
    const fsc_filter *filters[FSC_MAX_STAGES]; /* NULL for a stage that was off */
    double milliseconds[FSC_MAX_STAGES];
    double copy_milliseconds[FSC_MAX_STAGES]; /* for a user's own filter, and else 0 */
    /* What a stage chose for a parameter, as Otsu's method does, in its input's units; or NaN. */
    double chosen[FSC_MAX_STAGES];
    side_histogram histograms[SIDE_COUNT];
    value_summary frames[FRAME_NUMBERS]; /* they have extremes where a slider needs them */
    bool has_pixels;
    found_pixel pixels[FRAME_NUMBERS];
} inspection_findings;

typedef struct inspected_frame {
    int holder;      /* the frame with its pixels: itself, unless its stage is off */
    int last_reader; /* the last stage that needs those, or -1 */
    bool needs_extremes;
    const fsc_frame *whole; /* in the device's memory, while a stage needs it */
    view_area region;       /* of a stage's output, that is in `kept` */
    fsc_frame kept;
} inspected_frame;

typedef struct inspection_job {
    worker_job job;
    filter_device *device;
    frame_task task; /* the whole chain */
    int shown[SIDE_COUNT];
    inspected_frame frames[FRAME_NUMBERS];
    inspection_findings found; /* its frames are described before the run */
    atomic_bool cancelled;
} inspection_job;

fsc_status inspection_job_run(worker_job *job, fsc_error *error);
/* Copies a rectangle of a frame, wherever the two are. */
fsc_status inspection_copy_part(fsc_context *context, const fsc_frame *frame, view_area part,
                                fsc_frame *copy, fsc_error *error);

#endif
