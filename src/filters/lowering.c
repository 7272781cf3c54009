#include "filters/lowering.h"

extern const fsc_kernel fsc_copy_kernel;

const fsc_operation fsc_copy_operation = {
    .kernel = &fsc_copy_kernel, .in_place = true, .any_sample = true};

void fsc_lower_stage(fsc_lowering *lowering, const fsc_stage *stage)
{
    if (stage->descriptor->lower) {
        stage->descriptor->lower(stage, lowering);
    } else {
        fsc_lower_with_parameters(lowering, stage->descriptor->operation, stage);
    }
}

fsc_value fsc_lowering_input(const fsc_lowering *lowering)
{
    return lowering->plan->values[lowering->value].value;
}

/* A definition trusts its inputs to be what it was written for, and would otherwise stray. */
static fsc_status check_inputs(fsc_lowering *lowering, fsc_operation operation)
{
    const fsc_value first = fsc_lowering_input(lowering);
    const fsc_value second =
        operation.two_inputs ? lowering->plan->values[lowering->second].value : first;
    if (first.width != second.width || first.height != second.height) {
        return fsc_fail(&lowering->failure, FSC_ERROR_ARGUMENT, "its inputs are %dx%d and %dx%d",
                        first.width, first.height, second.width, second.height);
    }
    if (second.frames != first.frames && second.frames != 1) {
        return fsc_fail(&lowering->failure, FSC_ERROR_ARGUMENT, "its inputs have %d and %d frames",
                        first.frames, second.frames);
    }
    if (!operation.any_sample &&
        (first.sample != FSC_SAMPLE_U8 || second.sample != FSC_SAMPLE_U8)) {
        return fsc_fail(&lowering->failure, FSC_ERROR_UNSUPPORTED, "it takes only 8-bit samples");
    }
    return lowering->failure.status;
}

void fsc_lower_pass_to(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                       size_t size, const fsc_value *output)
{
    if (check_inputs(lowering, operation) != FSC_OK) {
        return;
    }
    const fsc_value input = fsc_lowering_input(lowering);
    const fsc_pass pass = {.operation = operation,
                           .input = lowering->value,
                           .second = operation.two_inputs ? lowering->second : FSC_NO_VALUE,
                           .stages = lowering->stages,
                           .grey = input.grey && input.opaque};
    if (fsc_plan_add(lowering->plan, pass, output, settings, size)) {
        lowering->value = lowering->plan->value_count - 1;
    } else {
        fsc_fail(&lowering->failure, FSC_ERROR_MEMORY, "there is not enough memory to plan it");
    }
}

void fsc_lower_pass(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                    size_t size)
{
    fsc_value output = fsc_lowering_input(lowering);
    if (operation.two_inputs) {
        const fsc_value *second = &lowering->plan->values[lowering->second].value;
        output.opaque &= second->opaque;
        output.grey &= second->grey;
    }
    output.grey |= operation.reads_luma || operation.writes_grey;
    output.channels = output.grey ? output.channels : 4;
    fsc_lower_pass_to(lowering, operation, settings, size, &output);
}

void fsc_lower_with_parameters(fsc_lowering *lowering, fsc_operation operation,
                               const fsc_stage *stage)
{
    union {
        int whole;
        float real;
    } settings[FSC_MAX_PARAMETERS];
    const int count = stage->descriptor->filter.parameter_count;
    for (int index = 0; index < count; index++) {
        if (stage->descriptor->parameters[index].type == FSC_PARAMETER_REAL) {
            settings[index].real = (float)stage->values[index];
        } else {
            settings[index].whole = (int)stage->values[index];
        }
    }
    fsc_lower_pass(lowering, operation, settings, (size_t)count * sizeof *settings);
}
