/* One worker's contexts: on its own device, and on the CPU until a GPU starts or once it has
 * failed. */
#ifndef CLI_BATCH_CONTEXTS_H
#define CLI_BATCH_CONTEXTS_H

#include "cli/batch/device/devices.h"

/* Starts with all but the first three fields zero. */
typedef struct batch_contexts {
    const batch_request *request;
    batch_devices *devices;
    int worker;
    fsc_context *own;
    const named_images *own_inputs; /* the further inputs, on that device */
    fsc_context *cpu;
    bool gpu_failed;
} batch_contexts;

/* `options` have the further inputs. If they have `cancelled`, it may be called again on another
 * context, and so must leave its source whole. */
typedef fsc_status batch_context_user(void *data, fsc_context *context, fsc_run_options options,
                                      fsc_error *error);
/* `source` is the frame that the user will filter. */
fsc_status batch_contexts_use(batch_contexts *contexts, const fsc_frame *source,
                              batch_context_user *user, void *data, fsc_error *error);

/* Sets `own`, and waits for the device to start if need be. */
fsc_status batch_contexts_open_device(batch_contexts *contexts, fsc_error *error);
/* Closes the worker's device. Later work is on the CPU. */
void batch_contexts_leave_device(batch_contexts *contexts);
/* Closes those on the CPU, which keep scratch as large as their largest image. */
void batch_contexts_release_host_memory(batch_contexts *contexts);

#endif
