/* Checks the public API's batches, and makes planes of them. */
#ifndef FSC_ENGINE_BATCH_H
#define FSC_ENGINE_BATCH_H

#include <filterscope/batch.h>

#include "base/plane.h"

/* Extends a run's planes, which are its first frames, over the batch. `sources` are as
 * fsc_source_planes gives them for `options`. */
fsc_status fsc_batch_extend(const fsc_batch *given, const fsc_run_options *options,
                            fsc_plane *sources, fsc_plane *destination, fsc_error *error);

#endif
