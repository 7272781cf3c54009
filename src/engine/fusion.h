/* Rewrites that make a plan cheaper and leave its result the same, in the order that they run. */
#ifndef FSC_ENGINE_FUSION_H
#define FSC_ENGINE_FUSION_H

#include "base/plan.h"

/* Drops the passes that the result does not depend on. */
void fsc_drop_unused_passes(fsc_plan *plan);

/* Makes one pass of each line of passes whose operation can `append` the next one's settings. */
void fsc_append_passes(fsc_plan *plan);

/* Replaces each 8-bit pass that `maps_levels` by a copy through a table, which is filled by running
 * its definition on the 256 levels. */
void fsc_make_tables(fsc_plan *plan);

/* Folds each such copy into the store of the pass before it or, failing that, into the load of the
 * one pass that reads it, at either of its inputs. */
void fsc_fuse_tables(fsc_plan *plan);

/* Has a pass whose readers want only the luma take it itself, so as to write one channel. */
void fsc_take_luma_early(fsc_plan *plan);

bool fsc_plan_is_copy(const fsc_plan *plan);

#endif
