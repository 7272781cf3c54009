/* The JPEG engines of a large GPU, which are fast only when one call gives them several files. So
 * threads queue their files, and whichever finds a slot free decodes all that are waiting. With two
 * slots, one batch is copied to the GPU while the engines work on the other. */
#ifndef IO_NVJPEG_HARDWARE_DECODER_H
#define IO_NVJPEG_HARDWARE_DECODER_H

#include "io/nvjpeg/functions.h"
#include "platform/thread.h"

typedef struct hardware_request {
    const uint8_t *bytes;
    size_t size;
    nvjpegOutputFormat_t format;
    nvjpegImage_t image;
    /* The rest starts zeroed. */
    struct hardware_request *next;
    bool taken;
    bool done;
    bool decoded;
} hardware_request;

enum { HARDWARE_SLOTS = 2 };

typedef struct hardware_slot {
    nvjpegJpegState_t state; /* made at first use, which takes 0.1 s */
    CUevent finished;
    bool busy;
} hardware_slot;

/* Starts with all but the first two fields zero. */
typedef struct hardware_decoder {
    const nvjpeg_functions *call;
    nvjpegHandle_t handle;
    hardware_slot slots[HARDWARE_SLOTS];
    os_mutex lock;
    os_condition changed;
    hardware_request *waiting; /* the oldest first */
} hardware_decoder;

/* Any thread may call this, with a stream of its own. False if the file's batch failed, for which
 * another file may be to blame. */
bool hardware_decoder_run(hardware_decoder *decoder, hardware_request *request, CUstream stream);

#endif
