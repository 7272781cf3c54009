/* The end of a plan: giving the result the format of the caller's frame. */
#ifndef FSC_ENGINE_DELIVERY_H
#define FSC_ENGINE_DELIVERY_H

#include "filters/lowering.h"

/* Adds what gives the value `destination`'s layout, type and range. A zeroed range is as in
 * fsc_run_options. Afterwards the value is never a source itself. */
void fsc_lower_delivery(fsc_lowering *lowering, const fsc_value *destination);

#endif
