/* Runs one setting after another on an image that stays on the device, at its own depth. */
#ifndef CLI_SWEEP_RUNNER_H
#define CLI_SWEEP_RUNNER_H

#include "cli/common/command.h"
#include "cli/common/cpu_first.h"
#include "cli/sweep/grid.h"
#include "io/named_images.h"

typedef struct sweep_runner {
    fsc_context *context;
    cpu_first early;  /* its opening is NULL unless a GPU may yet take over */
    image picture;    /* until the device has it */
    fsc_frame source; /* with no pixels until then */
    fsc_units source_units;
    named_images inputs;
    bool has_own_filters; /* which must run on the device of their trial */
    fsc_result result;    /* describes the setting that was last chosen */
    fsc_chain *chain;     /* that setting's */
    fsc_frame filtered;   /* on the device, in the result's format */
    fsc_frame rgba;       /* on the host, in 8 bits */
} sweep_runner;

/* Reads the image and the settings' further inputs, after which settings can be chosen. `runner`
 * starts zeroed. Destroy it whether this fails or not. */
fsc_status sweep_runner_load(const invocation *call, const sweep_grid *grid, sweep_runner *runner,
                             fsc_error *error);
/* Gives the chain's loaded filters their trial, with settings spread over the grid. It comes before
 * the next. */
fsc_status sweep_runner_try(const invocation *call, sweep_runner *runner, const sweep_grid *grid,
                            fsc_error *error);
/* Starts the device, or for `auto` the CPU, and moves those images to it, after which settings can
 * be filtered. */
fsc_status sweep_runner_open(const invocation *call, sweep_runner *runner, const sweep_grid *grid,
                             fsc_error *error);
void sweep_runner_destroy(sweep_runner *runner);

/* FSC_ERROR_CONFIG means that this setting's values do not go together, or do not suit the image.
 */
fsc_status sweep_runner_choose(sweep_runner *runner, const sweep_grid *grid, int setting,
                               fsc_error *error);
/* Fills `filtered`. */
fsc_status sweep_runner_filter(sweep_runner *runner, fsc_error *error);
/* Fills `rgba` from `filtered`, with the range of `units` from 0 to 255. */
fsc_status sweep_runner_read(sweep_runner *runner, const fsc_units *units, fsc_error *error);

#endif
