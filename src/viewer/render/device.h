/* The device that filters, and its route to the window. */
#ifndef VIEWER_RENDER_DEVICE_H
#define VIEWER_RENDER_DEVICE_H

#include "viewer/model/worker.h"

#include <filterscope/gl.h>
#include <filterscope/measure.h>

typedef struct device_backend {
    worker_job start;
    worker *starter;
    char devices[256]; /* as fsc_context_options takes them */
    fsc_route wanted_route;

    fsc_context *context; /* filters; on the CPU route it belongs to a worker */
    fsc_timer *timer;
    fsc_context *copier; /* the main thread's own, on the CPU route */
    fsc_gl *gl;
    char reason[FSC_MESSAGE_SIZE]; /* why the route is not interop; empty if it is */
} device_backend;

/* Starts the device on a thread, since CUDA takes as long as opening a window does. */
fsc_status backend_start(device_backend *backend, const char *devices, const char *route,
                         fsc_error *error);
fsc_status backend_wait(device_backend *backend, fsc_error *error);
/* Joins the device to the current GL context. "auto" moves to the GPU that draws it. */
fsc_status backend_connect(device_backend *backend, fsc_gl_loader loader, fsc_error *error);
/* Gives up the GPU, and every image made with `gl`. */
fsc_status backend_move_to_cpu(device_backend *backend, fsc_gl_loader loader, const char *reason,
                               fsc_error *error);
void backend_destroy(device_backend *backend);

bool backend_on_cpu(const device_backend *backend);
/* The context that the main thread may use at any time. */
fsc_context *backend_main_context(const device_backend *backend);

/* Runs and times a chain. With `warm`, a first launch that had to load code or allocate is
 * repeated, so that the time is the chain's own. */
fsc_status backend_run(device_backend *backend, const fsc_chain *chain, const fsc_frame *source,
                       fsc_frame *destination, fsc_run_options options, bool warm,
                       double *milliseconds, fsc_error *error);
/* Makes `frame` one of this size in the device's memory, unless it is already. */
fsc_status backend_size_frame(device_backend *backend, int width, int height, fsc_frame *frame,
                              fsc_error *error);

#endif
