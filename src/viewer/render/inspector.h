/* Runs a chain one stage at a time, to learn what each costs and does. It keeps each stage's output
 * where the device made it: whole if that fits a fixed budget, and else the part round the pointer.
 * Only single pixels and the histogram's counts are read back. */
#ifndef VIEWER_RENDER_INSPECTOR_H
#define VIEWER_RENDER_INSPECTOR_H

#include "viewer/display/display.h"
#include "viewer/display/view.h"
#include "viewer/images/picture.h"
#include "viewer/render/device.h"

typedef struct inspection_subject {
    picture *source;
    const fsc_chain *chain;
    int viewed_count; /* the result's histogram is of the frame after this many stages */
    bool has_pixel;
    int x;
    int y;
} inspection_subject;

typedef struct side_histogram {
    fsc_histogram counts;
    fsc_range axis;     /* the values of the first bin and the last */
    double pixel_count; /* 0 until it is counted */
} side_histogram;

/* The results of the last inspection. Unless `current`, they are of an earlier chain or frame. */
typedef struct inspection_findings {
    bool current;
    int stage_count;
    const fsc_filter *filters[FSC_MAX_STAGES]; /* NULL for a stage that was off */
    double milliseconds[FSC_MAX_STAGES];
    side_histogram histograms[SIDE_COUNT];
    /* The source, then each stage's output. They have extremes where a slider needs them. */
    value_summary frames[FSC_MAX_STAGES + 1];
    bool has_values;
    int x;
    int y;
    float values[FSC_MAX_STAGES + 1][4]; /* in each of those, as RGBA in its own units */
} inspection_findings;

typedef struct stage_inspector {
    worker_job job;
    filter_device *device;
    const fsc_frame *input; /* the source, in the device's memory */
    picture *source;
    fsc_chain *chain;
    int viewed_count;
    view_area region;
    fsc_frame outputs[FSC_MAX_STAGES]; /* one for each stage that is on */
    inspection_findings working;
    atomic_bool cancelled;
    bool readable; /* the outputs are complete, and no job is writing them */
    bool values_read;
    double started;
    double next_video_run; /* so that video loses little time to inspection */
    inspection_findings findings;
} stage_inspector;

/* Whether the last job was, or the running one is, for this chain. */
bool inspector_has_chain(const stage_inspector *inspector, const inspection_subject *subject);
bool inspector_wants_run(const stage_inspector *inspector, const inspection_subject *subject);

/* Makes `job` ready to run, on any thread; call inspector_finish after it. */
fsc_status inspector_prepare(stage_inspector *inspector, const inspection_subject *subject,
                             const fsc_frame *input, const value_summary shown[SIDE_COUNT],
                             fsc_error *error);
void inspector_finish(stage_inspector *inspector);

/* Brings the findings' values up to date if it can, and sets `*changed` if it did. */
fsc_status inspector_read_pixel(stage_inspector *inspector, const inspection_subject *subject,
                                bool *changed, fsc_error *error);
/* Frees what it holds, and keeps the findings. It may be used again. */
void inspector_clear(stage_inspector *inspector);

#endif
