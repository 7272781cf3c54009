/* One version of a user's own filter: a descriptor that is made at run time, and all that it points
 * to. It is counted by references. Whatever keeps a stage keeps one, a planner included, so no new
 * version can take the address of one that is still remembered. */
#ifndef FSC_FILTERS_USER_FILTER_H
#define FSC_FILTERS_USER_FILTER_H

#include <stdatomic.h>

#include "base/user_code.h"
#include "filters/stage.h"

enum { FSC_USER_HELP_SIZE = 160, FSC_LARGEST_REACH = 65535 };

typedef struct fsc_user_filter {
    fsc_descriptor descriptor; /* first, so that a public pointer converts to this */
    atomic_int references;
    fsc_kernel kernel;
    fsc_user_code code;
    /* The reader of its file fills the rest, and the code's form, parameter_count and raw. */
    fsc_label name;
    char help[FSC_USER_HELP_SIZE];
    int reach;           /* or FSC_HALO_WHOLE_FRAME */
    int reach_parameter; /* the one whose value is the reach instead, or -1 */
    fsc_parameter parameters[FSC_MAX_PARAMETERS];
    fsc_label parameter_names[FSC_MAX_PARAMETERS];
    char parameter_help[FSC_MAX_PARAMETERS][FSC_USER_HELP_SIZE];
    /* These are from malloc, and are freed with it. */
    char *file;
    char *text;
    char *device_text;
    char *kernel_name;
    char *cache_folder;
} fsc_user_filter;

/* Makes an empty one, with one reference. NULL if memory ran out. */
fsc_user_filter *fsc_user_filter_create(void);
/* Completes its descriptor and its code, once its file is read. */
void fsc_user_filter_finish(fsc_user_filter *filter);

/* NULL for a built-in filter, or for NULL. */
fsc_user_code *fsc_user_code_of(const fsc_filter *filter);

/* A stage's values as its code takes them. */
void fsc_user_values_of(const fsc_stage *stage, fsc_user_value values[FSC_USER_PARAMETERS]);

/* These take and give up a reference to each stage's filter. */
void fsc_stages_retain(const fsc_stage *stages, int count);
void fsc_stages_release(const fsc_stage *stages, int count);

#endif
