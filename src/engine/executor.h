/* Runs plans on one device, and keeps the plan and the scratch memory from one run to the next. */
#ifndef FSC_ENGINE_EXECUTOR_H
#define FSC_ENGINE_EXECUTOR_H

#include "base/scratch.h"
#include "engine/buffers.h"
#include "engine/sources.h"

/* Zeroed, but for its first two fields, it is ready for use. */
typedef struct fsc_executor {
    fsc_device *device;
    bool portable; /* as in fsc_request */
    fsc_planner planner;
    uint64_t loaded_generation; /* of the plan whose constants the device has */
    fsc_scratch buffers[FSC_MAX_BUFFERS];
} fsc_executor;

/* Leaves the device open. */
void fsc_executor_free(fsc_executor *executor);
size_t fsc_executor_held_bytes(const fsc_executor *executor);

/* Plans a request for a destination, as a run would. */
fsc_status fsc_executor_plan(fsc_executor *executor, const fsc_request *request,
                             const fsc_value *destination, fsc_error *error);

/* Refuses a destination of another size than the result. A single frame fills any batch. */
fsc_status fsc_check_destination(const fsc_value *result, const fsc_plane *destination,
                                 fsc_error *error);

/* `sources` has a plane for each of the request's. `destination` must have the result's size, and
 * has a range as in fsc_request. Afterwards its units and flags are those of what it holds. */
fsc_status fsc_executor_execute(fsc_executor *executor, const fsc_request *request,
                                const fsc_plane *sources, fsc_plane *destination,
                                const fsc_run_options *options, fsc_error *error);

/* The same for a source and whole options, in which a `stage_count` of 0 means none. */
fsc_status fsc_executor_run(fsc_executor *executor, const fsc_chain *chain, const fsc_plane *source,
                            fsc_plane *destination, const fsc_run_options *options,
                            fsc_error *error);

/* Of RGBA8 in its usual units. */
fsc_status fsc_executor_histogram(fsc_executor *executor, const fsc_plane *plane,
                                  fsc_histogram *histogram, fsc_error *error);
/* Waits for every asynchronous run so far. */
fsc_status fsc_executor_wait(fsc_executor *executor, fsc_error *error);

#endif
