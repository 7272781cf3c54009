/* A filter as the library sees it, and one use of it in a chain. */
#ifndef FSC_FILTERS_STAGE_H
#define FSC_FILTERS_STAGE_H

#include <filterscope/chain.h>

#include "base/pass.h"

#define FSC_MAX_PARAMETERS 16

/* The name of a stage's output, or of an input. It is empty if there is none. */
typedef struct fsc_label {
    char text[FSC_MAX_NAME_LENGTH + 1];
} fsc_label;

/* Where a stage that moves pixels puts them. */
typedef struct fsc_placement {
    int64_t width; /* of its result, which lowering holds to the limits */
    int64_t height;
    double to_input[9]; /* as fsc_result's `to_source` */
} fsc_placement;

typedef struct fsc_descriptor fsc_descriptor;
typedef struct fsc_lowering fsc_lowering;

typedef struct fsc_stage {
    const fsc_descriptor *descriptor;
    bool enabled;
    fsc_label as;
    fsc_label from;                    /* empty for the stage before */
    fsc_label with;                    /* for a filter with two inputs; empty for the source */
    double values[FSC_MAX_PARAMETERS]; /* in the order of the descriptor's parameters */
    fsc_matrix matrix;                 /* a filter has at most one */
} fsc_stage;

/* A stage reaches its filter only through this, so one can be made at run time too. */
struct fsc_descriptor {
    fsc_filter filter; /* first, so that a public pointer converts to its descriptor */
    fsc_filter_group group;
    const char *keywords; /* as fsc_filter_keywords; may be NULL */
    const fsc_parameter *parameters;
    fsc_operation operation;
    /* Rules that one parameter's range cannot state, as FSC_ERROR_CONFIG. May be NULL. */
    fsc_status (*check)(const fsc_stage *stage, fsc_error *error);
    /* As fsc_chain_parameter, where that depends on the stage's other values. May be NULL. */
    const fsc_parameter *(*parameter_in_use)(const fsc_stage *stage, int index);
    /* As fsc_chain_parameter_use. NULL if every parameter always counts. */
    fsc_parameter_use (*use)(const fsc_stage *stage, int index);
    /* For a parameter that is FSC_USE_CHOSEN: changes the stage into one whose greatest output is
     * the value that it chooses. So every back end can tell that, with the code that it has. */
    void (*reveal_choice)(fsc_stage *stage, int index);
    /* The type of sample that it writes, unless that is the one it reads or a mask's. May be NULL.
     */
    fsc_sample (*writes)(const fsc_stage *stage, fsc_sample reads);
    /* For a filter that moves pixels, on an input of this size. NULL for every other. */
    fsc_status (*place)(const fsc_stage *stage, int width, int height, fsc_placement *placement,
                        fsc_error *error);
    /* As fsc_stage_halo. NULL is 0, or the whole frame for a filter of that kind. */
    int (*halo)(const fsc_stage *stage, fsc_sample sample);
    /* Adds the stage's passes; with none it is the identity. NULL is one pass of `operation`, whose
     * settings are the parameters. */
    void (*lower)(const fsc_stage *stage, fsc_lowering *lowering);
};

/* As fsc_chain_halo, where the stage's own input has this type of sample. */
int fsc_stage_halo(const fsc_stage *stage, fsc_sample sample);
/* The type that it then writes. */
fsc_sample fsc_stage_sample(const fsc_stage *stage, fsc_sample sample);

struct fsc_chain {
    int length;
    fsc_stage *stages;
};

#endif
