/* Finds the faults in a loaded filter that its picture hides. The filter is run several times, with
 * everything changed that a correct one cannot notice, so a correct one is never reported. A fault
 * is found only where it shows on this frame: call again with other sizes, such as 1x1 and some
 * that are not multiples of 16.
 *
 * This runs the filter's code in the calling process, as fsc_run does. */
#ifndef FILTERSCOPE_CHECK_H
#define FILTERSCOPE_CHECK_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

/* Each is one bit of the map. */
typedef enum fsc_fault {
    FSC_FAULT_READS_OUTSIDE = 1,    /* marks the results that depend on memory around the source */
    FSC_FAULT_WRITES_OUTSIDE = 2,   /* marks the image's nearest pixel to each such write */
    FSC_FAULT_WRITES_SOURCE = 4,    /* marks the source's pixels that were changed */
    FSC_FAULT_UNWRITTEN = 8,        /* marks the pixels that were left, wholly or in part */
    FSC_FAULT_UNSTABLE = 16,        /* marks the results that change from run to run */
    FSC_FAULT_READS_PAST_REACH = 32 /* of the portable form; marks the results that do */
} fsc_fault;

/* Such as "reads-outside"; NULL for a value that is not one fault. */
FSC_API const char *fsc_fault_name(fsc_fault fault);

/* It may grow: reach it only through fsc_findings_at. */
typedef struct fsc_finding {
    fsc_fault fault;
    int64_t count; /* of pixels */
    int x;         /* the first in reading order, which for a write may lie outside the image */
    int y;
    const char *summary; /* one sentence, with the count and the place */
    const char *advice;  /* one sentence on the usual cause and its cure */
} fsc_finding;

/* At most one finding for each fault, in the order above. It belongs to no context, and any number
 * of threads may read it. */
typedef struct fsc_findings fsc_findings;

/* Checks the stage of `chain` with that index, with its values, on the context's first device.
 * `source` is that stage's input, in any format and memory, and `units` may be NULL. A stage that
 * is not a loaded filter is FSC_ERROR_ARGUMENT. Finding faults is a success. */
FSC_API fsc_status fsc_filter_check(fsc_context *context, const fsc_chain *chain, int stage,
                                    const fsc_frame *source, const fsc_units *units,
                                    fsc_findings **findings, fsc_error *error);
FSC_API void fsc_findings_destroy(fsc_findings *findings);

FSC_API int fsc_findings_count(const fsc_findings *findings);
/* NULL where there is no such finding. What these two return lives as long as `findings`. */
FSC_API const fsc_finding *fsc_findings_at(const fsc_findings *findings, int index);
/* A byte for each pixel of the source, holding the bits of its faults: top row first, with no gap
 * between rows. */
FSC_API const uint8_t *fsc_findings_map(const fsc_findings *findings);

FSC_END_DECLARATIONS
#endif
