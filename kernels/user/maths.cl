/* Gives OpenCL C the meanings that C has with <tgmath.h>. Its own functions take no mixed or whole
 * arguments, and have no names that end in f. scripts/opencl-names follows this with lines
 * that define each function, and give the user's text those in place of OpenCL's. */
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;
#define FSC_GLOBAL __global
#define FSC_TABLE __constant

// clang-format off
#define FSC_OF_ONE(name, call)                                                                     \
    float fsc_##name##f(float a) { return call(a); }                                               \
    double fsc_##name(double a) { return call(a); }
#define FSC_OF_TWO(name, call)                                                                     \
    float fsc_##name##f(float a, float b) { return call(a, b); }                                   \
    double fsc_##name(double a, double b) { return call(a, b); }
#define FSC_OF_THREE(name, call)                                                                   \
    float fsc_##name##f(float a, float b, float c) { return call(a, b, c); }                       \
    double fsc_##name(double a, double b, double c) { return call(a, b, c); }
#define FSC_TO_WHOLE(name, call)                                                                   \
    long fsc_##name##f(float a) { return (long)call(a); }                                          \
    long fsc_##name(double a) { return (long)call(a); }

/* OpenCL C cannot name a function without calling it, so each choice is a whole call. The arguments
 * are first given names, or nested calls would multiply their text. */
#define FSC_NAMING_1(a, call) ({ __auto_type fsc_a = +(a); call; })
#define FSC_NAMING_2(a, b, call) FSC_NAMING_1(a, __auto_type fsc_b = +(b); call)
#define FSC_NAMING_3(a, b, c, call) FSC_NAMING_2(a, b, __auto_type fsc_c = +(c); call)

/* Not _Generic: to clang 8 and before, NVIDIA's among them, a variable's address space is part of
 * its type there, and no case would match. */
#define FSC_IS(type, value) __builtin_types_compatible_p(__typeof__(value), type)
#define FSC_IF __builtin_choose_expr

/* A function of floats if all its arguments are floats, and otherwise of doubles. */
#define FSC_BY_REALS(name, are_floats, arguments)                                                  \
    FSC_IF(are_floats, fsc_##name##f arguments, fsc_##name arguments)
#define FSC_CALL_1(name, a) FSC_NAMING_1(a, FSC_BY_REALS(name, FSC_IS(float, fsc_a), (fsc_a)))
#define FSC_CALL_2(name, a, b)                                                                     \
    FSC_NAMING_2(a, b, FSC_BY_REALS(name, FSC_IS(float, fsc_a) && FSC_IS(float, fsc_b),            \
                                    (fsc_a, fsc_b)))
#define FSC_CALL_3(name, a, b, c)                                                                  \
    FSC_NAMING_3(a, b, c, FSC_BY_REALS(name, FSC_IS(float, fsc_a) && FSC_IS(float, fsc_b) &&       \
                                       FSC_IS(float, fsc_c), (fsc_a, fsc_b, fsc_c)))

/* The prelude's abs, min and max, which take any number. */
#define FSC_BY_TYPE(name, value, arguments)                                                        \
    FSC_IF(FSC_IS(int, value), fsc_##name##_int arguments,                                         \
    FSC_IF(FSC_IS(float, value), fsc_##name##_float arguments,                                     \
    FSC_IF(FSC_IS(double, value), fsc_##name##_double arguments, fsc_##name##_long arguments)))
#undef abs
#undef min
#undef max
#define abs(a) FSC_NAMING_1(a, FSC_BY_TYPE(abs, fsc_a, (fsc_a)))
#define min(a, b) FSC_NAMING_2(a, b, FSC_BY_TYPE(min, fsc_a + fsc_b, (fsc_a, fsc_b)))
#define max(a, b) FSC_NAMING_2(a, b, FSC_BY_TYPE(max, fsc_a + fsc_b, (fsc_a, fsc_b)))
// clang-format on

/* A compiler that chose wrongly above would give wrong pixels, so it is stopped here. */
void fsc_check_choices(float real)
{
    FSC_NAMING_1(real, _Static_assert(FSC_IS(float, fsc_a) && FSC_IS(float, fsc_a + 1),
                                      "this compiler cannot tell a float from other numbers"));
}

#define frexpf frexp
#define ldexpf ldexp
#define modff modf
/* OpenCL 1.2 has no static variables in functions, and a constant one means the same without. */
#define static
#define inline
