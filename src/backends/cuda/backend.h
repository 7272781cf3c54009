/* NVIDIA's GPUs as a back end. In a build without CUDA, absent.c gives one that has no devices. */
#ifndef FSC_BACKENDS_CUDA_BACKEND_H
#define FSC_BACKENDS_CUDA_BACKEND_H

#include "base/backend.h"

extern const fsc_backend fsc_cuda_backend;

#endif
