#ifndef FSC_FILTERS_ARITHMETIC_LOWER_H
#define FSC_FILTERS_ARITHMETIC_LOWER_H

#include "filters/lowering.h"
#include "kernels/arithmetic/settings.h"

/* Adds combine's passes, for a filter that ends in one of its modes. */
void fsc_lower_combination(fsc_lowering *lowering, fsc_combination mode);

#endif
