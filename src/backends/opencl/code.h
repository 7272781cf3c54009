/* What this back end builds a filter from: texts from kernels/, which the device's own compiler is
 * given when they are first used. */
#ifndef FSC_BACKENDS_OPENCL_CODE_H
#define FSC_BACKENDS_OPENCL_CODE_H

#include "base/pass.h"

/* A fast form, as kernels/common/forms/form.h explains. */
typedef struct fsc_form {
    const unsigned char *text;
    fsc_form_schedule (*schedule)(const fsc_job *job);
} fsc_form;

typedef struct fsc_opencl_code {
    const unsigned char *definition;
    const fsc_form *const *forms; /* tried in order, up to a NULL */
} fsc_opencl_code;

/* How many of a pixel's channels a form must work out. */
static inline int fsc_form_channels(const fsc_job *job)
{
    if (job->grey) {
        return 1;
    }
    return job->opaque ? 3 : 4;
}

#endif
