/* Opens --device in the background, or for `auto` only once that will be repaid, and then gives
 * each worker one of its devices. Any thread may call these. */
#ifndef CLI_BATCH_DEVICES_H
#define CLI_BATCH_DEVICES_H

#include "cli/batch/request.h"
#include "cli/common/cpu_first.h"

typedef struct batch_devices batch_devices;

/* `threads` is for each context on the CPU. `images` is how many are known to come. */
fsc_status batch_devices_start(const batch_request *request, int workers, int threads,
                               size_t images, batch_devices **devices, fsc_error *error);
/* Has `auto` start a GPU now, in the background. */
void batch_devices_begin(batch_devices *devices);
/* Does not wait for a device that is still starting. Takes NULL. */
void batch_devices_destroy(batch_devices *devices);

/* Whether the CPU may be used in place of a GPU: --device is auto or all, and the chain has no
 * loaded filter, which is tried on one kind of device and may not run on another. */
bool batch_devices_allow_cpu(const batch_devices *devices);
/* While the devices are not open and the CPU should work in their place, this gives the record of
 * its runs. Otherwise NULL. */
cpu_first *batch_devices_cpu_first(batch_devices *devices);
/* Gives the failure to open the devices. It waits only if the CPU cannot stand in for them. */
fsc_status batch_devices_wait(batch_devices *devices, fsc_error *error);

/* Waits, says once why `auto` fell back, and gives a worker a context to keep: one on every device
 * if it works alone, and otherwise on one of them. `further` are the request's further inputs where
 * that context reads them. They are uploaded once for each GPU, and last as long as `devices`. */
fsc_status batch_devices_open(batch_devices *devices, int worker, fsc_context **context,
                              const named_images **further, fsc_error *error);
fsc_status batch_devices_open_cpu(const batch_devices *devices, fsc_context **context,
                                  fsc_error *error);

#endif
