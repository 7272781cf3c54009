/* The code for 8 bits takes every other format too. */
#include "backends/cpu/code.h"

fsc_cpu_function FSC_PER_LEVEL(fsc_arithmetic_cpu);

FSC_TUNED_CPU(arithmetic_deep)
{
    return FSC_PER_LEVEL(fsc_arithmetic_cpu)(job, cpu, error);
}
