/* The list of back ends, and choosing devices from them. */
#ifndef FSC_BACKENDS_DEVICES_H
#define FSC_BACKENDS_DEVICES_H

#include "base/backend.h"

typedef struct fsc_devices {
    fsc_device *list[FSC_MAX_DEVICES]; /* the first has memory of its own, if any has */
    int count;
    fsc_error fallback; /* why "auto" or "all" gave the CPU */
} fsc_devices;

/* Opens what `options->devices` names. After a failure none is open. */
fsc_status fsc_devices_open(const fsc_context_options *options, fsc_devices *devices,
                            fsc_error *error);
void fsc_devices_close(fsc_devices *devices);

/* The back end that allocates and releases a kind of memory. */
const fsc_backend *fsc_backend_of_memory(fsc_memory memory);

/* As fsc_frame_create_as, for a device that may be NULL. */
fsc_status fsc_device_create_frame(fsc_device *device, int width, int height, fsc_format format,
                                   fsc_memory memory, fsc_frame *frame, fsc_error *error);

/* The back end and number of the device that draws the current GL context. */
fsc_status fsc_find_gl_device(const char *renderer, const fsc_backend **backend, int *number,
                              fsc_error *error);

#endif
