/* Shares a frame among several devices, in bands with halos. */
#ifndef FSC_CORE_SPLIT_H
#define FSC_CORE_SPLIT_H

#include <filterscope/context.h>

typedef struct fsc_split fsc_split;

/* Each of the two or more `members` is a context with one device, and outlives the split. The
 * first holds the whole frame between stages; it is a GPU if any is. */
fsc_status fsc_split_create(fsc_context *const *members, int count, fsc_split **split,
                            fsc_error *error);
void fsc_split_destroy(fsc_split *split);

/* As fsc_run, with arguments that are already checked, whole options, and a `stage_count` of at
 * least 1. It finishes before it returns. */
fsc_status fsc_split_run(fsc_split *split, const fsc_chain *chain, const fsc_frame *source,
                         fsc_frame *destination, const fsc_run_options *options, fsc_error *error);

#endif
