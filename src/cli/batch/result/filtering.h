/* Turns a decoded page into the frame that is saved, on one worker's device. */
#ifndef CLI_BATCH_RESULT_FILTERING_H
#define CLI_BATCH_RESULT_FILTERING_H

#include "cli/batch/devices.h"
#include "cli/batch/result/depth.h"
#include "cli/batch/result/frames.h"

/* Starts with all but the first four fields zero. */
typedef struct batch_filtering {
    const fsc_chain *chain;
    batch_devices *devices;
    int worker;
    bool several;         /* there is more than one image */
    fsc_context *context; /* on this worker's device */
    fsc_context *cpu;     /* for while the GPU is starting or cannot be used */
    bool gpu_failed;
    batch_frames frames;
} batch_filtering;

/* May overwrite the picture. `saved` is good until the picture is destroyed or the frames are used
 * again. `lost` gets a note if the target cannot hold the whole result. */
fsc_status batch_filtering_run(batch_filtering *filtering, image *picture,
                               const batch_target *target, fsc_frame *saved, notes *lost,
                               fsc_error *error);

/* Closes the worker's device. Later runs are on the CPU. */
void batch_filtering_leave_device(batch_filtering *filtering);
/* Frees the frames, and contexts on the CPU, which keep scratch as large as their largest image. */
void batch_filtering_release_host_memory(batch_filtering *filtering);

#endif
