/* What lets one text compile as C, as CUDA and as OpenCL C. A header that includes only this, or
 * others like it, is called portable: the filters' definitions may use it.
 *
 * Every compiler has contraction off, so a multiply and an add fuse only where fmaf is written.
 * Sums, products, quotients and roots then have the same bits on every device. */
#ifndef FSC_BASE_DIALECT_H
#define FSC_BASE_DIALECT_H

#ifdef __OPENCL_C_VERSION__
#pragma OPENCL FP_CONTRACT OFF
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef long int64_t;
#define UINT32_MAX UINT_MAX
#define fabsf fabs
#define floorf floor
#define fmaf fma
#define fmaxf fmax
#define fminf fmin
#define rintf rint
#define sqrtf sqrt
/* Marks a pointer to a device's main memory. */
#define FSC_GLOBAL __global
#else
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#define FSC_GLOBAL
#endif

/* Opens a function that both the host and a device may call. */
#ifdef __CUDACC__
#define FSC_SHARED __host__ __device__ static inline
#else
#define FSC_SHARED static inline
#endif

#endif
