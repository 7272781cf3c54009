// nvcc takes sqrt of an int from the host's <cmath>, and NVRTC has only the versions for floats and
// doubles, between which it cannot choose. These fill that gap, for both forms. Any function whose
// arguments match exactly is preferred to them, a user's own included.
#ifdef __CUDACC_RTC__
// clang-format off
#define FSC_IN_DOUBLES(name)                                                                       \
    template <typename fsc_type>                                                                   \
    __device__ auto name(fsc_type value) -> decltype(value % 1 * 1.0) { return name(1.0 * value); }
#define FSC_BOTH_IN_DOUBLES(name)                                                                  \
    template <typename fsc_first, typename fsc_second>                                             \
    __device__ auto name(fsc_first first, fsc_second second) -> decltype(1.0 * first * second)     \
    { return name(1.0 * first, 1.0 * second); }
#define FSC_IN_COMMON_TYPE(name)                                                                   \
    template <typename fsc_first, typename fsc_second>                                             \
    __device__ auto name(fsc_first first, fsc_second second) -> decltype(first + second)           \
    { return name((decltype(first + second))first, (decltype(first + second))second); }

FSC_IN_DOUBLES(acos) FSC_IN_DOUBLES(asin) FSC_IN_DOUBLES(atan) FSC_IN_DOUBLES(cbrt)
FSC_IN_DOUBLES(ceil) FSC_IN_DOUBLES(cos) FSC_IN_DOUBLES(exp) FSC_IN_DOUBLES(exp2)
FSC_IN_DOUBLES(fabs) FSC_IN_DOUBLES(floor) FSC_IN_DOUBLES(log) FSC_IN_DOUBLES(log10)
FSC_IN_DOUBLES(log2) FSC_IN_DOUBLES(rint) FSC_IN_DOUBLES(round) FSC_IN_DOUBLES(sin)
FSC_IN_DOUBLES(sqrt) FSC_IN_DOUBLES(tan) FSC_IN_DOUBLES(tanh) FSC_IN_DOUBLES(trunc)
FSC_BOTH_IN_DOUBLES(atan2) FSC_BOTH_IN_DOUBLES(fmax) FSC_BOTH_IN_DOUBLES(fmin)
FSC_BOTH_IN_DOUBLES(fmod) FSC_BOTH_IN_DOUBLES(hypot) FSC_BOTH_IN_DOUBLES(pow)
FSC_IN_COMMON_TYPE(max) FSC_IN_COMMON_TYPE(min)
// clang-format on
#endif
