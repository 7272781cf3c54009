/* The inside of a context, for the files of core/ that make up its API. */
#ifndef FSC_CORE_CONTEXT_H
#define FSC_CORE_CONTEXT_H

#include <filterscope/context.h>

#include "core/plan.h"
#include "core/split.h"
#include "cuda/gpu.h"

/* It only grows, so frames of sizes already seen allocate nothing. */
typedef struct fsc_scratch {
    uint8_t *bytes;
    size_t size;
} fsc_scratch;

/* Either one device, with `cpu` or `gpu` set, or a split over members that each are one. */
struct fsc_context {
    int device;
    fsc_cpu *cpu;
    fsc_gpu *gpu;
    fsc_plan plan;
    fsc_scratch scratch[2];

    fsc_split *split;
    fsc_context *members[FSC_MAX_DEVICES];
    int member_count;

    char name[512];
    fsc_error fallback;
};

/* The one-device context in which a context's frames live. */
static inline fsc_context *fsc_context_home(fsc_context *context)
{
    return context->split ? context->members[0] : context;
}

/* The cudaStream_t of runs that name none, or NULL on the CPU. */
void *fsc_context_stream(const fsc_context *context);

/* Makes scratch buffer `slot` hold `size` bytes on the context's one device. */
fsc_status fsc_context_reserve(fsc_context *context, int slot, size_t size, fsc_error *error);

#endif
