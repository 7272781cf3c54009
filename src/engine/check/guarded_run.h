/* Runs a raw kernel between guard bands whose bytes are chosen, and marks each write to those bands
 * or to the source. */
#ifndef FSC_ENGINE_CHECK_GUARDED_RUN_H
#define FSC_ENGINE_CHECK_GUARDED_RUN_H

#include "base/guard_bands.h"
#include "base/scratch.h"
#include "engine/check/subject.h"

/* Noise is the surest to change a sum, and the other two a minimum, a maximum or a threshold. */
typedef enum fsc_pattern { FSC_ZEROS, FSC_ONES, FSC_NOISE } fsc_pattern;

typedef struct fsc_conditions {
    fsc_thread_order order;
    fsc_pattern bands;
    uint8_t destination; /* each of its bytes starts as this */
} fsc_conditions;

typedef struct fsc_guarded_run {
    const fsc_subject *subject;
    fsc_findings *findings;
    fsc_guard_bands layout;
    fsc_scratch on_device;
    uint8_t *before; /* the whole block, on the host */
    uint8_t *after;
    const uint8_t *result; /* the latest, within `after` */
    uint8_t *kept;         /* room for a copy of one */
    size_t result_bytes;
    size_t result_pixel_bytes;
} fsc_guarded_run;

/* The image has the size of the findings, and is `pixels`, or noise for NULL. Whatever the result,
 * fsc_guarded_run_free must follow. */
fsc_status fsc_guarded_run_prepare(fsc_guarded_run *test, const fsc_subject *subject,
                                   const uint8_t *pixels, fsc_findings *findings, fsc_error *error);
void fsc_guarded_run_free(fsc_guarded_run *test);

fsc_status fsc_guarded_run_once(const fsc_guarded_run *test, fsc_conditions given,
                                fsc_error *error);

#endif
