/* Decides where each of a plan's values is kept. A buffer is free again once its value has been
 * read for the last time, so memory follows the widest point of a chain and not its length. */
#ifndef FSC_ENGINE_BUFFERS_H
#define FSC_ENGINE_BUFFERS_H

#include <filterscope/chain.h>

#include "base/plan.h"

/* A value's `buffer` is one of the caller's planes, or else the number of a scratch buffer. */
enum { FSC_IN_SOURCE = -1, FSC_IN_DESTINATION = -2 };

/* Enough to keep the sources, every stage's output, and a few more values within a stage. */
enum { FSC_MAX_BUFFERS = FSC_MAX_SOURCES + FSC_MAX_STAGES + 8 };

/* The caller's planes, and whether the device's kernels can use each where it is. */
typedef struct fsc_run_planes {
    const fsc_plane *sources;
    fsc_plane destination;
    bool source_accessible[FSC_MAX_SOURCES];
    bool destination_accessible;
} fsc_run_planes;

/* Sets each value's `buffer`, and the bytes that each scratch buffer needs. Returns their number.
 */
int fsc_assign_buffers(fsc_plan *plan, const fsc_run_planes *planes, size_t sizes[FSC_MAX_BUFFERS]);

/* In a scratch buffer: from one row to the next, and in all. */
size_t fsc_scratch_stride(const fsc_value *value);
size_t fsc_scratch_size(const fsc_value *value);

#endif
