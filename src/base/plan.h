/* A plan is a list of passes over values. Each value but the sources is written by one pass, which
 * comes before all that read it. This file only stores plans: engine/ makes and runs them. */
#ifndef FSC_BASE_PLAN_H
#define FSC_BASE_PLAN_H

#include <filterscope/chain.h>

#include "base/pass.h"

/* The first values are the sources: the image, and any others that the caller supplies. */
enum { FSC_SOURCE_VALUE = 0, FSC_MAX_SOURCES = 1 + FSC_MAX_INPUTS };

/* A value, and the notes that the engine keeps on it. */
typedef struct fsc_plan_value {
    fsc_value value;
    bool mask;        /* it is known to be 8-bit grey, with only black and white */
    int writer;       /* the index of its pass */
    int readers;      /* the passes that read it, and the caller if it is the result */
    int luma_readers; /* those of them that read only its luma */
    int last_reader;  /* the index of the last pass that reads it */
    int buffer;       /* where the current run keeps it */
} fsc_plan_value;

/* A zeroed plan is empty. Its memory only grows, so planning again seldom allocates. */
typedef struct fsc_plan {
    fsc_pass *passes;
    int pass_count;
    fsc_plan_value *values;
    int value_count;
    int source_count;
    int result;
    /* Every pass's points and settings in one block, so that one transfer takes them to a GPU. */
    uint8_t *constants;
    size_t constants_size;

    size_t passes_capacity; /* all in bytes */
    size_t values_capacity;
    size_t constants_capacity;
} fsc_plan;

/* These two return false if memory runs out. The first empties the plan but for its sources. */
bool fsc_plan_start(fsc_plan *plan, const fsc_value *sources, int count);
/* Appends `pass`, with a copy of its settings, identities for its points, and a new `output`. */
bool fsc_plan_add(fsc_plan *plan, fsc_pass pass, const fsc_value *output, const void *settings,
                  size_t size);
void fsc_plan_free(fsc_plan *plan);

/* `offset` is that of one of a pass's points. */
static inline fsc_point *fsc_plan_point(const fsc_plan *plan, size_t offset)
{
    return (fsc_point *)(plan->constants + offset);
}

/* A job for `pass` that lacks only its planes. */
fsc_job fsc_plan_job(const fsc_plan *plan, const fsc_pass *pass);

#endif
