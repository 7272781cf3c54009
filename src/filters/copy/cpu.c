/* Any run of per-pixel stages. A stencil with no filter applies them as it loads and stores. */
#include "backends/cpu/stencil.h"

FSC_TUNED_CPU(copy)
{
    if (fsc_point_is_identity(job->before) && fsc_point_is_identity(job->after) &&
        job->source.channels == job->destination.channels) {
        return fsc_cpu_copy(cpu, &job->source, &job->destination, error);
    }
    const fsc_stencil stencil = {.input = FSC_INPUT_COLOURS};
    return fsc_stencil_run(&stencil, job, cpu, error);
}
