/* Checks that a device's results equal the CPU's. */
#ifndef CLI_COMMON_SELF_CHECK_H
#define CLI_COMMON_SELF_CHECK_H

#include <filterscope/context.h>

/* Compares `result`, in host memory, with what `reference` makes of `source` stage by stage. Floats
 * may differ by a millionth of the largest. Any other difference is FSC_ERROR_DEVICE, and names the
 * first pixel. */
fsc_status self_check_result(fsc_context *reference, const fsc_chain *chain,
                             const fsc_frame *source, const fsc_run_options *options,
                             const fsc_frame *result, fsc_error *error);

/* Runs every filter, on grey, opaque and transparent frames of each type of sample. */
fsc_status self_check_filters(fsc_context *context, fsc_error *error);

fsc_status self_check_open_cpu(fsc_context **cpu, fsc_error *error);

#endif
