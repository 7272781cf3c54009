/* Compiles a definition for the host, and joins it with the rest of its code as fsc_NAME_kernel.
 * This file is compiled once for each definition, and the build says which tuned code there is. */
#include "backends/cpu/code.h"
#include "backends/cuda/code.h"
#include "kernels/common/entry.h"

static fsc_schedule schedule(const fsc_job *job)
{
#ifdef HAS_STEPS
    const operands in = operands_of(job, job->before, job->after, NULL);
    return plan_steps(&in, job->settings);
#else
    (void)job;
    return no_steps();
#endif
}

static void run_row(const fsc_job *job, void *workspace, int step, int y, int width)
{
    const operands in = operands_of(job, job->before, job->after, workspace);
    for (int x = 0; x < width; x++) {
        run_item(&in, job->settings, step, x, y);
    }
}

#define LEVELS_OF(name) FSC_ALL_LEVELS(name)
fsc_cpu_function LEVELS_OF(FSC_SYMBOL(cpu)), LEVELS_OF(FSC_SYMBOL(deep_cpu));
static const fsc_cpu_code cpu = {{
    [FSC_UNTUNED] = {NULL},
#ifdef FSC_HAS_CPU
    [FSC_TUNED_BYTES] = {LEVELS_OF(FSC_SYMBOL(cpu))},
#endif
#ifdef FSC_HAS_DEEP_CPU
    [FSC_TUNED_DEEP] = {LEVELS_OF(FSC_SYMBOL(deep_cpu))},
#endif
}};

fsc_cuda_step FSC_SYMBOL(cuda_step);
extern const fsc_cuda_tuned FSC_SYMBOL(cuda), FSC_SYMBOL(deep_cuda);
static const fsc_cuda_code cuda = {
    .tuned[FSC_UNTUNED] = NULL,
#if FSC_WITH_CUDA
    .launch_step = FSC_SYMBOL(cuda_step),
#ifdef FSC_HAS_CUDA
    .tuned[FSC_TUNED_BYTES] = &FSC_SYMBOL(cuda),
#endif
#ifdef FSC_HAS_DEEP_CUDA
    .tuned[FSC_TUNED_DEEP] = &FSC_SYMBOL(deep_cuda),
#endif
#endif
};

const fsc_kernel FSC_SYMBOL(kernel) = {schedule, run_row, &cpu, &cuda};
