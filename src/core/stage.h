/* A filter as the library sees it, and one use of it in a chain. */
#ifndef FSC_CORE_STAGE_H
#define FSC_CORE_STAGE_H

#include <filterscope/chain.h>

#define FSC_MAX_PARAMETERS 6

typedef struct fsc_descriptor fsc_descriptor;
typedef struct fsc_planner fsc_planner;

typedef struct fsc_stage {
    const fsc_descriptor *descriptor;
    bool enabled;
    double values[FSC_MAX_PARAMETERS]; /* in the order of the descriptor's parameters */
    fsc_matrix matrix;                 /* a filter has at most one */
} fsc_stage;

struct fsc_descriptor {
    fsc_filter filter; /* first, so that a public pointer converts to its descriptor */
    const fsc_parameter *parameters;
    /* Rules that one parameter's range cannot state, as FSC_ERROR_CONFIG. May be NULL. */
    fsc_status (*check)(const fsc_stage *stage, fsc_error *error);
    /* As fsc_chain_halo. NULL is 0, or the whole frame for a filter of that kind. */
    int (*halo)(const fsc_stage *stage);
    /* Tells the planner what the stage does. Emitting nothing is the identity. */
    void (*lower)(const fsc_stage *stage, fsc_planner *planner);
};

struct fsc_chain {
    int length;
    fsc_stage *stages;
};

/* Compares `matrix` only within its rows and columns. */
bool fsc_stage_equal(const fsc_stage *first, const fsc_stage *second);

#endif
