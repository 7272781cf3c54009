/* fsc_frame_percentiles, in any format. */
#include "backends/cpu/portable/definition.h"
#include "filters/common/deep_counts.h"

#define FSC_NAME percentiles
#include "kernels/common/entry.h"

FSC_TUNED_CPU(percentiles_deep)
{
    const operands in = operands_on_host(job, fsc_definition_workspace(job, cpu, error));
    const fsc_status status = in.workspace
                                  ? fsc_select_percentiles(job, &in, job->settings, cpu, error)
                                  : FSC_ERROR_MEMORY;
    return status == FSC_OK ? fsc_run_definition_step(job, in.workspace, FSC_PIXEL_STEP, cpu, error)
                            : status;
}
