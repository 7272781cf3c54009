/* What a fast form is written with. A form gives a definition's bytes with less work, in the same
 * portable subset, and OpenCL runs it in the definition's place. It gives:
 *
 *     typedef ... settings;                            as in the definition
 *     fsc_form_schedule plan_form(in, given, facts)    its steps, or none if it declines the job
 *     void run_step(in, given, step, x, y)             one item of a step; the last writes pixels
 *
 * An item mostly makes a run of pixels, which share their loads. Its arrays must stay in registers,
 * so a form is compiled for each kind of job, with these known:
 *
 *     FSC_VARIANT          the number that plan_form chose, such as a small radius
 *     FSC_CHANNELS         1 if the pixels are grey and opaque, 3 if opaque, and otherwise 4
 *     FSC_PLAIN_BYTES      as in portable.h
 *     FSC_SOURCE_LAYOUT, FSC_SOURCE_SAMPLE, FSC_SOURCE_POINT     for kernels/opencl/entry.cl
 *
 * plan_form runs on the host, where they are not yet known. */
#ifndef FSC_KERNELS_COMMON_FORMS_FORM_H
#define FSC_KERNELS_COMMON_FORMS_FORM_H

#include "kernels/common/alpha.h"

#define FSC_IS_FORM

#ifndef FSC_VARIANT
#define FSC_VARIANT 1
#define FSC_CHANNELS 4
#define FSC_SOURCE_SAMPLE 0
#endif
/* For the preprocessor, which knows no enums. */
#define SOURCE_IS_BYTES (FSC_SOURCE_SAMPLE == 0)
#define SOURCE_IS_FLOATS (FSC_SOURCE_SAMPLE == 2)

#ifdef __OPENCL_C_VERSION__
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED
#endif

enum { RUN = 8, COLOURS = FSC_CHANNELS == 1 ? 1 : 3, ALPHA = 3 };

typedef struct form_facts {
    bool plain_bytes;
    int channels;
} form_facts;

FUNCTION fsc_form_schedule declined(void)
{
    const fsc_form_schedule none = {0, 0, {{0, 0}}};
    return none;
}

FUNCTION int divided_up(int count, int size)
{
    return (count + size - 1) / size;
}

/* An item for each run down a column. */
FUNCTION fsc_extent column_runs(const image *of)
{
    const fsc_extent runs = {of->width, divided_up(of->height, RUN)};
    return runs;
}

/* Whether `folded` serves a window of this radius. */
FUNCTION bool folds_once(const image *of, int radius, fsc_border border)
{
    return border == FSC_BORDER_REPLICATE || (radius < of->width && radius < of->height);
}

/* fsc_border_index with no branch, for an index that needs at most one reflection. Any other, as
 * for the unused end of the last run, gives some place inside. */
FUNCTION int folded(int index, int length, fsc_border border)
{
    const int mirror = border == FSC_BORDER_REFLECT;
    const int last = length - 1;
    const int positive = fsc_max(index, -mirror * index);
    return fsc_max(fsc_min(positive, last + mirror * (last - positive)), 0);
}

#endif
