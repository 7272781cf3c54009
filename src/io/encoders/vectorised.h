/* Marks a function to be compiled for AVX2 as well, and chosen when the program starts. */
#ifndef IO_ENCODERS_VECTORISED_H
#define IO_ENCODERS_VECTORISED_H

#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

#endif
