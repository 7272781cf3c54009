/* Vector code is written once and compiled once for each level of vectors; a context picks the
 * widest that its machine has. */
#ifndef FSC_CPU_LEVEL_H
#define FSC_CPU_LEVEL_H

#include "core/pass.h"

typedef enum fsc_level { FSC_LEVEL_BASELINE, FSC_LEVEL_AVX2, FSC_LEVEL_AVX512 } fsc_level;

/* The machine's widest level, or a narrower one if FILTERSCOPE_VECTORS names it. */
fsc_status fsc_level_choose(fsc_level *level, fsc_error *error);
const char *fsc_level_name(fsc_level level);
fsc_level fsc_cpu_level(const fsc_cpu *cpu);

/* FSC_BASELINE guards what a file must define only once, such as a descriptor. */
#if defined(FSC_FOR_AVX512)
#define FSC_PER_LEVEL(name) name##_avx512
#define FSC_BASELINE 0
#elif defined(FSC_FOR_AVX2)
#define FSC_PER_LEVEL(name) name##_avx2
#define FSC_BASELINE 0
#else
#define FSC_PER_LEVEL(name) name##_baseline
#define FSC_BASELINE 1
#endif

typedef fsc_status fsc_cpu_entry(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

#if !FSC_BASELINE
#define FSC_DISPATCHER(name)
#elif defined(__x86_64__)
#define FSC_DISPATCHER(name)                                                                       \
    fsc_cpu_entry name##_baseline, name##_avx2, name##_avx512;                                     \
    static fsc_status name(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)                     \
    {                                                                                              \
        fsc_cpu_entry *const entries[] = {name##_baseline, name##_avx2, name##_avx512};            \
        return entries[fsc_cpu_level(cpu)](job, cpu, error);                                       \
    }
#else
#define FSC_DISPATCHER(name)                                                                       \
    fsc_cpu_entry name##_baseline;                                                                 \
    static fsc_status name(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)                     \
    {                                                                                              \
        return name##_baseline(job, cpu, error);                                                   \
    }
#endif

/* Opens the definition of an operation's CPU function, which takes `job`, `cpu` and `error`.
 * The baseline also gets `name` itself, which calls the context's level. */
#define FSC_CPU_ENTRY(name)                                                                        \
    FSC_DISPATCHER(name)                                                                           \
    fsc_cpu_entry FSC_PER_LEVEL(name);                                                             \
    fsc_status FSC_PER_LEVEL(name)(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)

#endif
