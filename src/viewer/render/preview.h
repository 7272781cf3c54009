/* Keeps the textures, and the inspector's findings, up to date with a picture and a chain.
 *
 * A GPU runs the fused chain straight into the mapped pixel buffer, on the main thread. The CPU
 * runs it on a worker, so the window answers meanwhile, and only the newest request is ever next.
 * A GPU that is full or lost is given up for the CPU. */
#ifndef VIEWER_RENDER_PREVIEW_H
#define VIEWER_RENDER_PREVIEW_H

#include "viewer/model/messages.h"
#include "viewer/render/inspector.h"

typedef struct filter_engine filter_engine;

typedef struct engine_request {
    inspection_subject subject; /* the result is of its first `viewed_count` stages */
    bool continuous;
    bool needs_original;
    bool needs_findings;
} engine_request;

typedef struct engine_output {
    const device_backend *backend;
    picture *shown;               /* what the textures were made from; NULL at first */
    const fsc_gl_image *result;   /* NULL while a slow first run goes on, or after a failure */
    const fsc_gl_image *original; /* NULL unless it is needed */
    const inspection_findings *findings;
    bool current; /* the result is the last request's */
    double milliseconds;
    uint64_t runs;
    uint64_t texture_revision;
    uint64_t revision; /* grows with any change here */
} engine_output;

/* The backend is connected, and outlives the engine. */
fsc_status engine_create(device_backend *backend, fsc_gl_loader loader, worker_wake wake,
                         message_board *board, filter_engine **result, fsc_error *error);
void engine_destroy(filter_engine *self);

/* These two fail only where the viewer cannot go on; other failures go to the message board. The
 * first takes what the worker has finished, and lets the inspector have its turn. */
fsc_status engine_collect(filter_engine *self, const engine_request *request, fsc_error *error);
fsc_status engine_update(filter_engine *self, const engine_request *request, fsc_error *error);
/* Whether it could start on a new frame at once. */
bool engine_ready(const filter_engine *self);

const engine_output *engine_look(const filter_engine *self);

#endif
