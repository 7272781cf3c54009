#include "filters/descriptor.h"

enum { MODE, AXIS, BORDER };
static const char *const modes[] = {"luma", "rgb", NULL};
static const char *const axes[] = {"both", "x", "y", NULL};
static const fsc_parameter parameters[] = {
    [MODE] = FSC_CHOICE("mode", "Grey edges of the luma, or each colour's own", modes),
    [AXIS] = FSC_CHOICE("axis", "The direction of change to measure", axes),
    [BORDER] = FSC_BORDER,
};

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)stage, (void)sample;
    return 1;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_operation operation = stage->descriptor->operation;
    operation.reads_luma = stage->values[MODE] == 0;
    operation.per_channel = !operation.reads_luma;
    fsc_lower_with_parameters(lowering, operation, stage);
    fsc_lowering_move_black(lowering, 0);
}

const fsc_descriptor fsc_sobel_filter = {
    .filter = {"sobel", "Edge strength, from the 3x3 Sobel gradient", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_EDGES,
    .keywords = "gradient derivative outline contour detect",
    .parameters = parameters,
    .operation = {.kernel = &fsc_sobel_kernel},
    .halo = halo,
    .lower = lower,
};
