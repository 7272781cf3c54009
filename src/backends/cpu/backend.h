/* The host's processor as a back end. */
#ifndef FSC_BACKENDS_CPU_BACKEND_H
#define FSC_BACKENDS_CPU_BACKEND_H

#include "base/backend.h"

extern const fsc_backend fsc_cpu_backend;

#endif
