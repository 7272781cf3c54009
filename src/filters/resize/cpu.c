#include "filters/resize/cpu.h"

FSC_TUNED_CPU(resize)
{
    return fsc_resize_on_cpu(job, cpu, error);
}
