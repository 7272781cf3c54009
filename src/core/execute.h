/* Runs stages on a context with one device. */
#ifndef FSC_CORE_EXECUTE_H
#define FSC_CORE_EXECUTE_H

#include "core/context.h"

/* The frames are checked already. */
fsc_status fsc_execute(fsc_context *context, const fsc_plan_request *request,
                       const fsc_frame *source, const fsc_frame *destination,
                       const fsc_run_options *options, fsc_error *error);

#endif
