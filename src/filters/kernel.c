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

#if FSC_HAS_TUNED_CPU
#define LEVELS_OF(name) FSC_ALL_LEVELS(name)
fsc_cpu_function LEVELS_OF(FSC_SYMBOL(cpu));
static const fsc_cpu_code cpu = {{LEVELS_OF(FSC_SYMBOL(cpu))}};
#else
static const fsc_cpu_code cpu = {{NULL}};
#endif

fsc_cuda_step FSC_SYMBOL(cuda_step);
#if !FSC_WITH_CUDA
static const fsc_cuda_code cuda = {NULL, NULL};
#elif FSC_HAS_TUNED_CUDA
extern const fsc_cuda_tuned FSC_SYMBOL(cuda);
static const fsc_cuda_code cuda = {FSC_SYMBOL(cuda_step), &FSC_SYMBOL(cuda)};
#else
static const fsc_cuda_code cuda = {FSC_SYMBOL(cuda_step), NULL};
#endif

const fsc_kernel FSC_SYMBOL(kernel) = {schedule, run_row, &cpu, &cuda};
