#ifndef FSC_KERNELS_ARITHMETIC_MODES_CUH
#define FSC_KERNELS_ARITHMETIC_MODES_CUH

#include <hardware.cuh>

#include "kernels/arithmetic/combined.h"

// Calls `work` with settings whose mode the compiler knows. One kernel then serves every mode, and
// chooses among them once for all of a thread's samples.
template <int Mode = 0, typename Work>
FSC_DEVICE void with_known_mode(fsc_arithmetic_settings given, const Work &work)
{
    if (given.mode == Mode) {
        given.mode = static_cast<fsc_combination>(Mode);
        work(given);
    } else if constexpr (Mode < FSC_COMBINE_BLEND) {
        with_known_mode<Mode + 1>(given, work);
    }
}

#endif
