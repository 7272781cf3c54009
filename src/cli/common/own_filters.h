/* A user's own filters in the commands: each is tried in a child process before it runs here. */
#ifndef CLI_COMMON_OWN_FILTERS_H
#define CLI_COMMON_OWN_FILTERS_H

#include "cli/common/command.h"
#include "io/named_images.h"
#include "io/user_filters/trial.h"
#include "platform/thread.h"

/* The request for a trial under --time-limit. `further` may be NULL. */
trial_request own_filters_request(const invocation *call, const fsc_chain *chain,
                                  const fsc_frame *source, const fsc_units *units,
                                  const named_images *further);

/* Prints what the compiler said in a trial, to standard error. */
void own_filters_print_messages(const trial *runner);

/* Tries the loaded filters of each request's chain, if it has any, in one child. From then on, a
 * crash of this process is a message that names them, and exits with 1. */
fsc_status own_filters_try(const invocation *call, const trial_request *requests, int count,
                           fsc_error *error);

/* For the threads of a batch. It starts zeroed. */
typedef struct own_filters_gate {
    os_mutex lock;
    uint32_t formats; /* a bit for each that has been tried */
    fsc_error failure;
} own_filters_gate;

/* Tries the first image of each format, which is compiled apart, while other threads wait. After a
 * failure, every call gives that. */
fsc_status own_filters_pass_gate(own_filters_gate *gate, const invocation *call,
                                 const trial_request *request, fsc_error *error);
bool own_filters_gate_failed(own_filters_gate *gate);

/* Adds the names of the filters that were tried to a failure that they may have caused. */
void own_filters_blame(fsc_error *error);

#endif
