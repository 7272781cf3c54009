/* Opens --device in the background, since CUDA takes as long to start as several images take to
 * decode, and then gives each worker one of its devices. Any thread may call these. */
#ifndef CLI_BATCH_DEVICES_H
#define CLI_BATCH_DEVICES_H

#include "cli/batch/request.h"

typedef struct batch_devices batch_devices;

/* `threads` is for each context on the CPU. */
fsc_status batch_devices_start(const batch_request *request, int workers, int threads,
                               batch_devices **devices, fsc_error *error);
/* Takes NULL. */
void batch_devices_destroy(batch_devices *devices);

/* Whether the CPU may be used in place of a GPU: --device is auto or all, and the chain has no
 * loaded filter, which is tried on one kind of device and may not run on another. */
bool batch_devices_allow_cpu(const batch_devices *devices);
/* These two return at once. */
bool batch_devices_starting(const batch_devices *devices);
bool batch_devices_have_gpu(const batch_devices *devices);
/* Waits for the start, and gives its failure. */
fsc_status batch_devices_wait(batch_devices *devices, fsc_error *error);

/* Waits, says once why `auto` fell back, and gives a worker a context to keep: one on every device
 * if it works alone, and otherwise on one of them. `further` are the request's further inputs where
 * that context reads them. They are uploaded once for each GPU, and last as long as `devices`. */
fsc_status batch_devices_open(batch_devices *devices, int worker, fsc_context **context,
                              const named_images **further, fsc_error *error);
fsc_status batch_devices_open_cpu(const batch_devices *devices, fsc_context **context,
                                  fsc_error *error);

#endif
