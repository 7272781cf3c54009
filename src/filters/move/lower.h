/* For the stages that copy samples to other places: crop and flip, and some of rotate and resize.
 */
#ifndef FSC_FILTERS_MOVE_LOWER_H
#define FSC_FILTERS_MOVE_LOWER_H

#include "filters/lowering.h"

/* Lowers a stage whose placement takes each pixel's centre to another's. */
void fsc_lower_exact_move(const fsc_stage *stage, fsc_lowering *lowering);

/* Lowers a stage that takes every so many columns and rows, from the first. */
void fsc_lower_nearest(fsc_lowering *lowering, double column_step, double row_step);

#endif
