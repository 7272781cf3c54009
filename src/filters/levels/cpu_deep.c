/* levels on deep samples, where a table saves a power for each. */
#include "filters/common/level_table.h"

FSC_TUNED_CPU(levels_deep)
{
    return fsc_map_levels(job, NULL, cpu, error);
}
