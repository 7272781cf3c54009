#ifndef FSC_BACKENDS_OPENCL_EVENTS_H
#define FSC_BACKENDS_OPENCL_EVENTS_H

#include "base/backend.h"

extern const fsc_events fsc_opencl_events;

#endif
