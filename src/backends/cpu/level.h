/* Levels of vectors. A device picks the widest that its machine has. */
#ifndef FSC_BACKENDS_CPU_LEVEL_H
#define FSC_BACKENDS_CPU_LEVEL_H

#include <filterscope/error.h>

typedef enum fsc_level {
    FSC_LEVEL_BASELINE,
    FSC_LEVEL_AVX2,
    FSC_LEVEL_AVX512,
    FSC_LEVEL_COUNT
} fsc_level;

/* The machine's widest level, or a narrower one if FILTERSCOPE_VECTORS names it. */
fsc_status fsc_level_choose(fsc_level *level, fsc_error *error);
const char *fsc_level_name(fsc_level level);

/* A function that is compiled once for each level needs a name for each. */
#if defined(FSC_FOR_AVX512)
#define FSC_PER_LEVEL(name) name##_avx512
#elif defined(FSC_FOR_AVX2)
#define FSC_PER_LEVEL(name) name##_avx2
#else
#define FSC_PER_LEVEL(name) name##_baseline
#endif

/* Those names with commas between, for the levels that are built on this architecture. */
#ifdef __x86_64__
#define FSC_ALL_LEVELS(name) name##_baseline, name##_avx2, name##_avx512
#else
#define FSC_ALL_LEVELS(name) name##_baseline
#endif

#endif
