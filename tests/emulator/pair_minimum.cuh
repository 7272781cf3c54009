// The emulator's version of kernels/hardware/pair_minimum.cuh.
#ifndef EMULATOR_PAIR_MINIMUM_CUH
#define EMULATOR_PAIR_MINIMUM_CUH

constexpr bool HAS_PAIR_MINIMUM = true;

template <typename Work>
bool has_pair_minimum(void (*)(Work))
{
    return true;
}

#endif
