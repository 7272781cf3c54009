#include "filters/resize/cpu.h"

FSC_TUNED_CPU(resize_deep)
{
    return fsc_job_is_deep_grey(job) ? fsc_resize_on_cpu(job, cpu, error) : FSC_ERROR_UNSUPPORTED;
}
