/* Every combination of the values that --vary gives. The last axis changes fastest. */
#ifndef CLI_SWEEP_GRID_H
#define CLI_SWEEP_GRID_H

#include <filterscope/chain.h>

#include "cli/common/arguments.h"

enum { SWEEP_MOST_AXES = 8, SWEEP_MOST_SETTINGS = 100000 };

typedef struct sweep_axis {
    int stage;
    const char *parameter;
    char label[80]; /* "canny.low", or "2.radius" where the chain has two of that filter */
    char *text;     /* holds the values */
    const char **values;
    int count;
} sweep_axis;

typedef struct sweep_grid {
    const fsc_chain *base; /* the caller's */
    sweep_axis axes[SWEEP_MOST_AXES];
    int axis_count;
    int count; /* of settings */
} sweep_grid;

/* Refuses a value that is valid in no combination. Destroy the grid whether this fails or not. */
fsc_status sweep_grid_read(const arguments *given, const fsc_chain *base, sweep_grid *grid,
                           fsc_error *error);
void sweep_grid_destroy(sweep_grid *grid);

/* FSC_ERROR_CONFIG means that this setting's values do not go together. */
fsc_status sweep_grid_chain(const sweep_grid *grid, int setting, fsc_chain **chain,
                            fsc_error *error);

typedef struct sweep_label {
    char text[64];
} sweep_label;

/* Such as "canny.low=20". */
sweep_label sweep_grid_label(const sweep_grid *grid, int setting, int axis);

#endif
