/* How `bench --all` and `doctor` try each filter. */
#ifndef CLI_COMMON_TRIAL_SPECS_H
#define CLI_COMMON_TRIAL_SPECS_H

#include <filterscope/context.h>

typedef struct trial_spec {
    char text[160];
} trial_spec;

/* A chain that ends in the filter, and gives it real work on a photograph like `frame`. For most
 * that is the filter alone, with its defaults. */
trial_spec trial_spec_for(const fsc_filter *filter, const fsc_frame *frame);

#endif
