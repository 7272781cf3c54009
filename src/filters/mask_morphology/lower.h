/* Morphology of a value that is known to be a mask. */
#ifndef FSC_FILTERS_MASK_MORPHOLOGY_LOWER_H
#define FSC_FILTERS_MASK_MORPHOLOGY_LOWER_H

#include "filters/lowering.h"
#include "kernels/mask_morphology/settings.h"
#include "kernels/morphology/settings.h"

/* Adds a pass that works on bits, and can take in others like it that follow. The radius is at most
 * FSC_MAX_MASK_RADIUS. */
void fsc_lower_mask_morphology(fsc_lowering *lowering, const fsc_morphology_settings *settings);

#endif
