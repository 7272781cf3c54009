/* The form of mask that the tuned code for objects takes. */
#ifndef FSC_FILTERS_OBJECTS_FOREGROUND_H
#define FSC_FILTERS_OBJECTS_FOREGROUND_H

#include "filters/lowering.h"

/* Makes the value 8-bit grey or RGBA whose luma is 0 just where it is black or NaN, if it is not
 * that already. Definitions take any value as it is. */
void fsc_lower_foreground(fsc_lowering *lowering);

#endif
