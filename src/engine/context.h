/* The inside of a context, for the files that make up its API. */
#ifndef FSC_ENGINE_CONTEXT_H
#define FSC_ENGINE_CONTEXT_H

#include <filterscope/context.h>

#include "backends/devices.h"
#include "engine/executor.h"
#include "engine/split.h"

struct fsc_context {
    fsc_devices devices;
    char name[512];
    fsc_split *split;         /* NULL with one device */
    fsc_scratch object_table; /* on the first device, if that has memory of its own */
    fsc_executor executors[]; /* one for each device; the context's frames live on the first */
};

#endif
