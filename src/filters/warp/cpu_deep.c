#include "filters/warp/cpu.h"

FSC_TUNED_CPU(warp_deep)
{
    return fsc_job_is_deep_grey(job) ? FSC_PER_LEVEL(fsc_warp_cpu)(job, cpu, error)
                                     : FSC_ERROR_UNSUPPORTED;
}
