#include "filters/descriptor.h"

enum { LEVEL, OTSU };
static const fsc_parameter parameters[] = {
    [LEVEL] = FSC_INTEGER("level", "A luma above this becomes white", 127, 0, 255, 4),
    [OTSU] = FSC_BOOLEAN("otsu", "Choose the level from the histogram instead"),
};

static int halo(const fsc_stage *stage)
{
    return stage->values[OTSU] != 0 ? FSC_HALO_WHOLE_FRAME : 0;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_operation operation = stage->descriptor->operation;
    operation.maps_levels = stage->values[OTSU] == 0;
    fsc_lower_with_parameters(lowering, operation, stage);
}

const fsc_descriptor fsc_threshold_filter = {
    .filter = {"threshold", "Black or white, by the luma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .operation = {.kernel = &fsc_threshold_kernel, .reads_luma = true, .in_place = true},
    .halo = halo,
    .lower = lower,
};
