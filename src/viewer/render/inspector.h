/* Runs a chain one stage at a time, to learn what each costs and does. It keeps each stage's output
 * where the device made it: whole if that fits a fixed budget, and else the part round the pointer.
 * Only single pixels and the histogram's counts are read back. */
#ifndef VIEWER_RENDER_INSPECTOR_H
#define VIEWER_RENDER_INSPECTOR_H

#include "viewer/render/inspection_job.h"

typedef struct inspection_subject {
    picture_set pictures;
    const fsc_chain *chain;
    int shown[SIDE_COUNT]; /* the numbers of the frames on show, which get histograms */
    bool has_pixel;
    view_point position; /* of that, in the source */
} inspection_subject;

typedef struct stage_inspector {
    inspection_job run;
    bool readable; /* the outputs are complete, and no job is writing them */
    bool pixels_read;
    view_point position; /* where they were */
    double started;
    double next_video_run; /* so that video loses little time to inspection */
    inspection_findings findings;
} stage_inspector;

/* Whether the last job was, or the running one is, for this chain and these pictures. */
bool inspector_has_subject(const stage_inspector *inspector, const inspection_subject *subject);
bool inspector_wants_run(const stage_inspector *inspector, const inspection_subject *subject);

/* Makes `run` ready to run, on any thread; call inspector_finish after it. */
fsc_status inspector_prepare(stage_inspector *inspector, const inspection_subject *subject,
                             const value_summary shown[SIDE_COUNT], fsc_error *error);
void inspector_finish(stage_inspector *inspector);

/* Brings the findings' pixels up to date if it can, and sets `*changed` if it did. */
fsc_status inspector_read_pixel(stage_inspector *inspector, const inspection_subject *subject,
                                bool *changed, fsc_error *error);
/* Frees what it holds, and keeps the findings. It may be used again. */
void inspector_clear(stage_inspector *inspector);

#endif
