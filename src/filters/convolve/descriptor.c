#include "filters/descriptor.h"
#include "kernels/convolve/settings.h"

_Static_assert(FSC_MAX_CONVOLVE_SIDE == FSC_MAX_MATRIX_SIDE, "the settings hold any matrix");

enum { KERNEL, DIVISOR, BIAS, BORDER };
static const fsc_parameter parameters[] = {
    [KERNEL] = {"kernel", "Rows of weights, with odd sides of at most 15", FSC_PARAMETER_MATRIX, 1,
                -1000, 1000, 1, NULL, FSC_SCALE_NONE},
    [DIVISOR] = FSC_REAL("divisor", "Divides every weight; not 0", 1, -1000000, 1000000, 1),
    [BIAS] = FSC_DIFFERENCE("bias", "Added to the sum", 0, -255, 255, 8),
    [BORDER] = FSC_BORDER,
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    if (stage->values[DIVISOR] == 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "divisor must not be 0");
    }
    return FSC_OK;
}

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return fsc_max(stage->matrix.rows, stage->matrix.columns) / 2;
}

/* Within these bounds no sum overflows and no tap is a denormal, whatever the divisor. */
static float bounded_tap(double weight)
{
    return fabs(weight) < 1e-30 ? 0.0F : (float)fmax(-1e30, fmin(weight, 1e30));
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_convolve_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.rows = stage->matrix.rows;
    settings.columns = stage->matrix.columns;
    settings.border = (fsc_border)stage->values[BORDER];
    settings.bias = (float)fsc_lowering_difference(lowering, stage->values[BIAS]);
    double gain = 0;
    for (int index = 0; index < settings.rows * settings.columns; index++) {
        settings.taps[index] = bounded_tap(stage->matrix.values[index] / stage->values[DIVISOR]);
        gain += settings.taps[index];
    }
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
    fsc_lowering_move_black(lowering, gain * fsc_lowering_units(lowering)->range.black + 0.0);
}

const fsc_descriptor fsc_convolve_filter = {
    .filter = {"convolve", "A weighted sum of the neighbours, by a kernel of your own",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 1},
    .group = FSC_GROUP_EDGES,
    .keywords = "convolution custom matrix emboss laplacian sharpen",
    .parameters = parameters,
    .operation = {.kernel = &fsc_convolve_kernel},
    .check = check,
    .halo = halo,
    .lower = lower,
};
