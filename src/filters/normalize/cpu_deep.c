/* normalize, in any format but plain 8 bits. */
#include "backends/cpu/portable/definition.h"
#include "filters/common/deep_counts.h"
#include "filters/common/level_table.h"

#define FSC_NAME normalize
#include "kernels/common/entry.h"

FSC_TUNED_CPU(normalize_deep)
{
    const settings *given = job->settings;
    const operands in = operands_on_host(job, fsc_definition_workspace(job, cpu, error));
    fsc_status status = in.workspace ? FSC_OK : FSC_ERROR_MEMORY;
    if (status == FSC_OK && !given->by_value) {
        status = fsc_select_percentiles(job, &in, &given->percentiles, cpu, error);
    }
    return status == FSC_OK ? fsc_map_levels(job, in.workspace, cpu, error) : status;
}
