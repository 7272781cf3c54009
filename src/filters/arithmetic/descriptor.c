#include "filters/descriptor.h"
#include "filters/arithmetic/lower.h"

static const char *const modes[] = {"add", "subtract", "difference", "multiply", "divide", "min",
                                    "max", "and",      "or",         "xor",      NULL};
static const fsc_parameter combine_parameters[] = {
    FSC_CHOICE("mode", "What to do with the input and the second image", modes),
};
static const fsc_parameter blend_parameters[] = {
    FSC_REAL("amount", "The second image's share", 0.5, 0, 1, 0.05),
};

static double span_of(fsc_range range)
{
    return (double)range.white - range.black;
}

/* Floats whose ranges are equally wide are in the same units, wherever their blacks are. Signed
 * samples and their gradient are such a pair, and scaling one to the other would offset a sum. */
static bool have_same_scale(const fsc_value *first, const fsc_value *second)
{
    return first->sample == FSC_SAMPLE_F32 && second->sample == FSC_SAMPLE_F32 &&
           span_of(first->units.range) == span_of(second->units.range);
}

void fsc_lower_combination(fsc_lowering *lowering, fsc_combination mode)
{
    const fsc_operation operation = fsc_combine_filter.operation;
    const fsc_value first = fsc_lowering_input(lowering);
    const fsc_value second = fsc_lowering_second(lowering);
    const bool as_they_are = mode <= FSC_COMBINE_SUBTRACT && have_same_scale(&first, &second);
    const fsc_value output = as_they_are ? fsc_lowering_output(lowering, operation)
                                         : fsc_lower_pair(lowering, operation);
    if (mode >= FSC_COMBINE_AND && output.sample == FSC_SAMPLE_F32 &&
        lowering->failure.status == FSC_OK) {
        fsc_fail(&lowering->failure, FSC_ERROR_CONFIG,
                 "mode %s needs whole numbers, and an input has floats; convert it first, or use "
                 "min or max",
                 modes[mode]);
    }
    const fsc_range range = output.units.range;
    const double span = span_of(range);
    const double second_black = fsc_lowering_second(lowering).units.range.black;
    const fsc_arithmetic_settings settings = {
        .mode = mode,
        .black = range.black,
        .scale = (float)(mode == FSC_COMBINE_MULTIPLY ? 1 / span : span)};
    fsc_lower_pass_to(lowering, operation, &settings, sizeof settings, &output);
    if (mode <= FSC_COMBINE_DIFFERENCE) {
        fsc_lowering_move_black(
            lowering, range.black + (mode == FSC_COMBINE_ADD ? second_black : -second_black));
    }
}

static void lower_combine(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_lower_combination(lowering, (fsc_combination)stage->values[0]);
}

static void lower_blend(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_arithmetic_settings settings = {.mode = FSC_COMBINE_BLEND,
                                              .first_weight = (float)(1 - stage->values[0]),
                                              .second_weight = (float)stage->values[0]};
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_combine_filter = {
    .filter = {"combine", "Add, subtract, multiply or compare two images", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(combine_parameters), 0},
    .group = FSC_GROUP_PAIRS,
    .keywords = "arithmetic difference divide minimum maximum flat background",
    .parameters = combine_parameters,
    .operation = {.kernel = &fsc_arithmetic_kernel,
                  .two_inputs = true,
                  .in_place = true,
                  .keeps_mask = true},
    .lower = lower_combine,
};

const fsc_descriptor fsc_blend_filter = {
    .filter = {"blend", "Mix two images", FSC_FILTER_PER_PIXEL, FSC_COUNT(blend_parameters), 1},
    .group = FSC_GROUP_PAIRS,
    .keywords = "fade opacity average",
    .parameters = blend_parameters,
    .operation = {.kernel = &fsc_arithmetic_kernel, .two_inputs = true, .in_place = true},
    .lower = lower_blend,
};
