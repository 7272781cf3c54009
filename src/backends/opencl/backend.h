/* Any GPU, through OpenCL 1.2. */
#ifndef FSC_BACKENDS_OPENCL_BACKEND_H
#define FSC_BACKENDS_OPENCL_BACKEND_H

#include "base/backend.h"

extern const fsc_backend fsc_opencl_backend;

#endif
