#include "backends/cpu/level.h"

#include <stdlib.h>

#include "platform/text.h"

static fsc_level widest_level(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        const bool avx512 = __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vl");
        return avx512 ? FSC_LEVEL_AVX512 : FSC_LEVEL_AVX2;
    }
#endif
    return FSC_LEVEL_BASELINE;
}

fsc_status fsc_level_choose(fsc_level *level, fsc_error *error)
{
    static const char *const caps[] = {"baseline", "avx2", "avx512"};
    const char *cap = getenv("FILTERSCOPE_VECTORS");
    *level = widest_level();
    if (!cap || !*cap) {
        return FSC_OK;
    }
    for (fsc_level named = FSC_LEVEL_BASELINE; named <= FSC_LEVEL_AVX512; named++) {
        if (os_compare_ignoring_case(caps[named], cap) == 0) {
            *level = named < *level ? named : *level;
            return FSC_OK;
        }
    }
    return fsc_fail(error, FSC_ERROR_CONFIG,
                    "FILTERSCOPE_VECTORS is \"%.40s\"; expected baseline, avx2 or avx512", cap);
}

const char *fsc_level_name(fsc_level level)
{
    static const char *const names[] = {
#if defined(__x86_64__)
        "SSE2",
#elif defined(__aarch64__)
        "NEON",
#else
        "portable",
#endif
        "AVX2",
        "AVX-512"
    };
    return names[level];
}
