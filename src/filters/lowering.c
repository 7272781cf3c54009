/* Besides its own pass, an operation may get one before it that puts its input in the form that
 * tuned code takes: grey or RGBA for 8 bits, and one channel at a time for deeper samples. 8-bit
 * planar frames are in that second form already. */
#include "filters/lowering.h"

#include "base/arithmetic.h"

extern const fsc_kernel fsc_copy_kernel;
extern const fsc_descriptor fsc_convert_filter, fsc_grayscale_filter;

const fsc_operation fsc_copy_operation = {
    .kernel = &fsc_copy_kernel, .in_place = true, .keeps_mask = true};

void fsc_lower_stage(fsc_lowering *lowering, const fsc_stage *stage)
{
    const fsc_value input = fsc_lowering_input(lowering);
    fsc_placement *placement = &lowering->placement;
    if (stage->descriptor->place &&
        (stage->descriptor->place(stage, input.width, input.height, placement,
                                  &lowering->failure) ||
         fsc_frame_check_size(placement->width, placement->height, &lowering->failure))) {
        return;
    }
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

fsc_value fsc_lowering_second(const fsc_lowering *lowering)
{
    return lowering->plan->values[lowering->second].value;
}

fsc_units *fsc_lowering_units(const fsc_lowering *lowering)
{
    return &lowering->plan->values[lowering->value].value.units;
}

void fsc_lowering_move_black(const fsc_lowering *lowering, double black)
{
    fsc_range *range = &fsc_lowering_units(lowering)->range;
    const fsc_range moved = {(float)black, (float)(black + range->white - range->black)};
    *range = moved.black < moved.white && isfinite(moved.white - moved.black) ? moved : *range;
}

double fsc_lowering_difference(const fsc_lowering *lowering, double difference)
{
    const fsc_range range = fsc_lowering_input(lowering).units.range;
    return difference * ((double)range.white - range.black) / 255;
}

double fsc_lowering_level(const fsc_lowering *lowering, double level)
{
    return fsc_lowering_input(lowering).units.range.black +
           fsc_lowering_difference(lowering, level);
}

bool fsc_lowering_is_whole(const fsc_lowering *lowering)
{
    return fsc_lowering_input(lowering).sample != FSC_SAMPLE_F32;
}

bool fsc_lowering_is_mask(const fsc_lowering *lowering)
{
    return lowering->plan->values[lowering->value].mask;
}

static fsc_value second_input(const fsc_lowering *lowering, fsc_operation operation)
{
    return operation.two_inputs ? fsc_lowering_second(lowering) : fsc_lowering_input(lowering);
}

/* A definition trusts its inputs to be what it was written for, and would otherwise stray. */
static fsc_status check_inputs(fsc_lowering *lowering, fsc_operation operation)
{
    const fsc_value first = fsc_lowering_input(lowering);
    const fsc_value second = second_input(lowering, operation);
    if (lowering->failure.status != FSC_OK) {
        return lowering->failure.status;
    }
    if (first.width != second.width || first.height != second.height) {
        return fsc_fail(&lowering->failure, FSC_ERROR_CONFIG,
                        "its inputs are %dx%d and %dx%d, but must have one size", first.width,
                        first.height, second.width, second.height);
    }
    if (second.frames != first.frames && second.frames != 1 && first.frames != 1) {
        return fsc_fail(&lowering->failure, FSC_ERROR_CONFIG, "its inputs have %d and %d frames",
                        first.frames, second.frames);
    }
    return FSC_OK;
}

static bool is_plain_bytes(const fsc_value *value)
{
    return value->sample == FSC_SAMPLE_U8 &&
           (value->layout == FSC_LAYOUT_RGBA || value->layout == FSC_LAYOUT_GREY);
}

fsc_tuning fsc_lowering_tuning(const fsc_lowering *lowering, fsc_operation operation,
                               const fsc_value *input, const fsc_value *second,
                               const fsc_value *output)
{
    const bool bytes = is_plain_bytes(input) && is_plain_bytes(second) && is_plain_bytes(output) &&
                       (input->opaque || output->layout == FSC_LAYOUT_RGBA) &&
                       (!operation.counts || fsc_units_are_usual(&input->units, input->sample));
    if (lowering->portable || operation.kernel->user) {
        return FSC_UNTUNED;
    }
    return bytes ? FSC_TUNED_BYTES : FSC_TUNED_DEEP;
}

void fsc_lower_pass_to(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                       size_t size, const fsc_value *output)
{
    if (check_inputs(lowering, operation) != FSC_OK) {
        return;
    }
    const fsc_value input = fsc_lowering_input(lowering);
    const fsc_value second = second_input(lowering, operation);
    const bool by_channel = operation.per_channel && fsc_layout_is_planar(output->layout);
    const fsc_value channel = fsc_value_in_layout(input, FSC_LAYOUT_GREY);
    const fsc_pass pass = {
        .operation = operation,
        .input = lowering->value,
        .second = operation.two_inputs ? lowering->second : FSC_NO_VALUE,
        .stages = lowering->stages,
        .by_channel = by_channel,
        .grey = input.layout == FSC_LAYOUT_GREY,
        .tuning = by_channel
                      ? fsc_lowering_tuning(lowering, operation, &channel, &channel, &channel)
                      : fsc_lowering_tuning(lowering, operation, &input, &second, output)};
    const bool reads_masks =
        fsc_lowering_is_mask(lowering) &&
        (!operation.two_inputs || lowering->plan->values[lowering->second].mask);
    if (fsc_plan_add(lowering->plan, pass, output, settings, size)) {
        lowering->value = lowering->plan->value_count - 1;
        lowering->plan->values[lowering->value].mask =
            operation.writes_mask || (operation.keeps_mask && reads_masks);
    } else {
        fsc_fail(&lowering->failure, FSC_ERROR_MEMORY, "there is not enough memory to plan it");
    }
}

/* One channel if that loses nothing. */
static fsc_value in_working_layout(const fsc_lowering *lowering, fsc_value value)
{
    const bool narrow =
        value.grey && value.opaque && (!lowering->unfused || value.layout == FSC_LAYOUT_GREY);
    return fsc_value_in_layout(value, narrow ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA);
}

void fsc_lower_layout(fsc_lowering *lowering, fsc_layout layout)
{
    const fsc_value input = fsc_lowering_input(lowering);
    const fsc_value output = fsc_value_in_layout(input, layout);
    const bool bytes = fsc_lowering_tuning(lowering, fsc_copy_operation, &input, &input, &output) ==
                       FSC_TUNED_BYTES;
    fsc_lower_pass_to(lowering,
                      bytes || layout == input.layout ? fsc_copy_operation
                                                      : fsc_convert_filter.operation,
                      NULL, 0, &output);
}

fsc_value fsc_lowering_output(const fsc_lowering *lowering, fsc_operation operation)
{
    fsc_value output = fsc_lowering_input(lowering);
    const fsc_value second = second_input(lowering, operation);
    output.frames = fsc_max(output.frames, second.frames);
    if (!operation.onto_second) {
        output.grey &= second.grey;
        output.units.linear |= second.units.linear;
    }
    output.grey |= operation.reads_luma || operation.writes_grey || operation.writes_mask;
    if (operation.writes_mask) {
        output.sample = FSC_SAMPLE_U8;
        output.units = fsc_usual_units(FSC_SAMPLE_U8);
    } else if (!operation.keeps_no_data) {
        output.units = (fsc_units){.range = output.units.range, .linear = output.units.linear};
    }
    return in_working_layout(lowering, output);
}

void fsc_lower_luma(fsc_lowering *lowering)
{
    const fsc_value output = fsc_lowering_output(lowering, fsc_grayscale_filter.operation);
    fsc_lower_pass_to(lowering, fsc_grayscale_filter.operation, NULL, 0, &output);
}

static bool is_ready(const fsc_lowering *lowering, const fsc_value *input)
{
    return lowering->portable || input->layout == FSC_LAYOUT_GREY || is_plain_bytes(input);
}

static void swap_inputs(fsc_lowering *lowering)
{
    const int first = lowering->value;
    lowering->value = lowering->second;
    lowering->second = first;
}

/* `common` has the type and range that both inputs must have, or is NULL. */
static void prepare_one_of_pair(fsc_lowering *lowering, const fsc_value *common)
{
    if (common) {
        fsc_lower_conversion(lowering, common->sample, common->units.range);
    }
    const fsc_value input = fsc_lowering_input(lowering);
    if (input.sample == FSC_SAMPLE_U8 && !is_ready(lowering, &input)) {
        fsc_lower_layout(lowering, FSC_LAYOUT_RGBA);
    }
}

fsc_value fsc_lower_pair(fsc_lowering *lowering, fsc_operation operation)
{
    (void)check_inputs(lowering, operation);
    const fsc_value first = fsc_lowering_input(lowering);
    const fsc_value second = second_input(lowering, operation);
    const fsc_value *deeper =
        fsc_sample_bytes(second.sample) > fsc_sample_bytes(first.sample) ? &second : &first;
    const fsc_value *common = operation.onto_second ? NULL : deeper;
    const bool same = lowering->value == lowering->second;
    prepare_one_of_pair(lowering, common);
    if (same) {
        lowering->second = lowering->value;
    } else {
        swap_inputs(lowering);
        prepare_one_of_pair(lowering, common);
    }
    if (!operation.onto_second) {
        swap_inputs(lowering);
    }
    return fsc_lowering_output(lowering, operation);
}

/* As fsc_lower_pair, for one input. */
static fsc_value prepare_input(fsc_lowering *lowering, fsc_operation operation)
{
    const fsc_value input = fsc_lowering_input(lowering);
    fsc_value output = fsc_lowering_output(lowering, operation);
    const bool ready = is_ready(lowering, &input);
    const bool in_channels = operation.per_channel && fsc_layout_is_planar(input.layout);
    if (!ready && input.sample == FSC_SAMPLE_U8 && !in_channels) {
        fsc_lower_layout(lowering, FSC_LAYOUT_RGBA);
    } else if (!ready && operation.per_channel) {
        output.layout = input.opaque ? FSC_LAYOUT_PLANAR_RGB : FSC_LAYOUT_PLANAR_RGBA;
        if (!fsc_layout_is_planar(input.layout)) {
            fsc_lower_layout(lowering, output.layout);
        }
    } else if (!ready && operation.reads_luma && !operation.in_place && input.opaque) {
        fsc_lower_luma(lowering);
    }
    return output;
}

void fsc_lower_pass(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                    size_t size)
{
    const fsc_value output = operation.two_inputs ? fsc_lower_pair(lowering, operation)
                                                  : prepare_input(lowering, operation);
    fsc_lower_pass_to(lowering, operation, settings, size, &output);
}

void fsc_lower_placed_pass(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                           size_t size)
{
    fsc_lower_pass(lowering, operation, settings, size);
    if (lowering->failure.status == FSC_OK) {
        fsc_value *output = &lowering->plan->values[lowering->value].value;
        output->width = (int)lowering->placement.width;
        output->height = (int)lowering->placement.height;
    }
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

void fsc_lower_conversion(fsc_lowering *lowering, fsc_sample sample, fsc_range range)
{
    fsc_value output = in_working_layout(lowering, fsc_lowering_input(lowering));
    const fsc_units from = output.units;
    if (output.sample == sample && fsc_range_equal(from.range, range)) {
        return;
    }
    output.sample = sample;
    output.units = (fsc_units){.range = range};
    /* Only floats can hold light, or are sure to keep no data apart from its neighbours. */
    if (sample == FSC_SAMPLE_F32) {
        const float no_data = (float)fsc_rescale(from.no_data, from.range, range);
        output.units.linear = from.linear;
        output.units.has_no_data = from.has_no_data;
        output.units.no_data = from.has_no_data ? no_data : 0;
    }
    fsc_lower_pass_to(lowering, fsc_convert_filter.operation, NULL, 0, &output);
}
