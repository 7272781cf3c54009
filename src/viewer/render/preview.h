/* Keeps the textures, and the inspector's findings, up to date with a picture and a chain.
 *
 * A GPU runs the fused chain straight into the mapped pixel buffer, on the main thread. The CPU
 * runs it on a worker, so the window answers meanwhile, and only the newest request is ever next.
 * A GPU that is full or lost is given up for the CPU. */
#ifndef VIEWER_RENDER_PREVIEW_H
#define VIEWER_RENDER_PREVIEW_H

#include "viewer/render/sides.h"

typedef struct filter_preview filter_preview;

/* The device is connected, and outlives the preview. */
fsc_status preview_create(filter_device *device, fsc_gl_loader loader, worker_wake wake,
                          notice_set *notices, filter_preview **result, fsc_error *error);
/* Cancels the worker's job. False if it is still running after that long. Only destroy it next. */
bool preview_stop(filter_preview *self, double seconds);
void preview_destroy(filter_preview *self);

/* These two fail only where the viewer cannot go on; other failures go to the notices. The
 * first takes what the worker has finished, and lets the inspector have its turn. */
fsc_status preview_collect(filter_preview *self, const preview_request *request, fsc_error *error);
fsc_status preview_update(filter_preview *self, const preview_request *request, fsc_error *error);
/* Whether it could start on a new frame at once. */
bool preview_ready(const filter_preview *self);

const preview_output *preview_get_output(const filter_preview *self);
/* Follows each drawing. A GPU starts only once a picture is on screen, which it would delay. */
void preview_note_drawn(filter_preview *self);

#endif
