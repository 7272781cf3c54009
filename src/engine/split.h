/* Shares a frame among several devices, in bands with halos; or a batch, in whole frames. */
#ifndef FSC_ENGINE_SPLIT_H
#define FSC_ENGINE_SPLIT_H

#include "engine/executor.h"

typedef struct fsc_split fsc_split;

/* The two or more `executors` outlive the split. The first holds the whole frame between stages. */
fsc_status fsc_split_create(fsc_executor *executors, int count, fsc_split **split,
                            fsc_error *error);
void fsc_split_destroy(fsc_split *split);

/* As fsc_executor_run, with a `stage_count` of at least 1, and `sources` as fsc_source_planes gives
 * them. It finishes before it returns. */
fsc_status fsc_split_run(fsc_split *split, const fsc_chain *chain, const fsc_plane *sources,
                         fsc_plane *destination, const fsc_run_options *options, fsc_error *error);

#endif
