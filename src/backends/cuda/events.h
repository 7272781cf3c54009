/* Timing by CUDA events. */
#ifndef FSC_BACKENDS_CUDA_EVENTS_H
#define FSC_BACKENDS_CUDA_EVENTS_H

#include "base/backend.h"

extern const fsc_events fsc_cuda_events;

#endif
