/* The device that filters, and its route to the window. */
#ifndef VIEWER_RENDER_DEVICE_H
#define VIEWER_RENDER_DEVICE_H

#include "io/devices/device_opening.h"
#include "viewer/common/worker.h"
#include "viewer/model/task.h"

#include <filterscope/gl.h>
#include <filterscope/measure.h>

/* A picture, and its copy on a GPU. */
typedef struct uploaded_picture {
    picture *original;
    fsc_frame frame;
} uploaded_picture;

typedef struct filter_device {
    device_opening *opening; /* until its context is taken */
    char devices[256];       /* as fsc_context_options takes them */
    fsc_route wanted_route;

    fsc_context *context; /* filters; it belongs to the worker, if there is one */
    fsc_timer *timer;
    fsc_context *main_context; /* the main thread's own, if there is a worker */
    fsc_gl *gl;
    uploaded_picture uploads[1 + FSC_MAX_INPUTS]; /* the source, then each input */
    char reason[FSC_MESSAGE_SIZE];                /* why the route is not interop; empty if it is */
} filter_device;

/* Starts the device on a thread, since a GPU takes as long as opening a window does. With
 * `cpu_first`, "auto" gives the CPU, and a GPU is left to the functions below. The request's
 * text must last until the process ends. */
fsc_status device_start(filter_device *device, device_request request, const char *route,
                        bool cpu_first, worker_wake wake, fsc_error *error);
fsc_status device_wait(filter_device *device, fsc_error *error);
/* Joins the device to the current GL context. "auto" moves to the GPU that draws it. */
fsc_status device_connect(filter_device *device, fsc_gl_loader loader, fsc_error *error);
/* Prints why the route is not interop, unless it is, or a GPU may yet be found. */
void device_explain_route(const filter_device *device);

/* Starts a GPU in the background, if that was left for later. */
void device_look_for_gpu(filter_device *device);
/* Whether that has given a GPU to move to. If it has ended with none, this says why, once. */
bool device_has_found_gpu(filter_device *device);
/* Gives up the CPU, and every image made with `gl`. After a failure, it must move back. */
fsc_status device_move_to_gpu(filter_device *device, fsc_gl_loader loader, fsc_error *error);
/* Gives up the GPU, and every image made with `gl`. */
fsc_status device_move_to_cpu(filter_device *device, fsc_gl_loader loader, const char *reason,
                              fsc_error *error);
void device_destroy(filter_device *device);

bool device_on_cpu(const filter_device *device);
/* Whether chains run off the main thread. Only CUDA's are sure to be brief: the CPU takes its time,
 * and OpenCL compiles each filter as it meets it. */
bool device_has_worker(const filter_device *device);
/* The context that the main thread may use at any time. */
fsc_context *device_main_context(const filter_device *device);

/* Runs and times a chain. With `warm`, a first launch that had to load code or allocate is
 * repeated, so that the time is the chain's own. */
fsc_status device_run(filter_device *device, const fsc_chain *chain, const fsc_frame *source,
                      fsc_frame *destination, fsc_run_options options, bool warm,
                      double *milliseconds, fsc_error *error);
/* Makes `frame` one of this size and format in the device's memory, unless it is already. */
fsc_status device_size_frame(filter_device *device, int width, int height, fsc_format format,
                             fsc_frame *frame, fsc_error *error);
/* Gives the source or an input in the device's memory, where it stays until another picture is
 * asked for under that number. The worker must be idle. */
fsc_status device_upload(filter_device *device, const picture_set *pictures, int number,
                         const fsc_frame **frame, fsc_error *error);
/* As task_prepare_run, with the frames in the device's memory. */
fsc_status device_prepare_run(filter_device *device, const frame_task *task, prepared_run *run,
                              fsc_error *error);

#endif
