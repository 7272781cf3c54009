#include "filters/user/filter.h"

#include "backends/user/program.h"
#include "base/arithmetic.h"
#include "filters/lowering.h"

_Static_assert(FSC_USER_PARAMETERS == FSC_MAX_PARAMETERS, "a stage holds every parameter");

/* How near a border the portable form checks its reads, if it states no reach, and at most. */
enum { USUAL_MARGIN = 4, WIDEST_MARGIN = 16 };

static int reach_of_value(double value)
{
    return (int)fmin(ceil(fabs(value)), FSC_LARGEST_REACH);
}

/* A raw kernel cannot be told that it has only a band, so it is given the whole frame. */
static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    const fsc_user_filter *filter = (const fsc_user_filter *)stage->descriptor;
    if (filter->code.form == FSC_FORM_RAW) {
        return FSC_HALO_WHOLE_FRAME;
    }
    return filter->reach_parameter >= 0 ? reach_of_value(stage->values[filter->reach_parameter])
                                        : filter->reach;
}

static fsc_sample writes(const fsc_stage *stage, fsc_sample reads)
{
    const fsc_user_code *code = stage->descriptor->operation.kernel->user;
    return code->form == FSC_FORM_RAW ? code->raw.destination.sample : reads;
}

static fsc_layout layout_of(fsc_pixel_type type)
{
    return type.channels == 1 ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
}

/* Gives the stage's input a type, by way of its luma and `convert`. Floats keep their values. */
static void lower_input(fsc_lowering *lowering, fsc_pixel_type type)
{
    if (type.channels == 1 && !fsc_lowering_input(lowering).grey) {
        fsc_lower_luma(lowering);
    }
    if (type.sample != fsc_lowering_input(lowering).sample) {
        fsc_lower_conversion(lowering, type.sample, fsc_usual_units(type.sample).range);
    }
    if (layout_of(type) != fsc_lowering_input(lowering).layout) {
        fsc_lower_layout(lowering, layout_of(type));
    }
}

/* Nothing is known of what the code writes, so only a result of one channel is grey or opaque. */
static fsc_value output_of(const fsc_value *input, fsc_pixel_type type)
{
    fsc_value output = *input;
    output.layout = layout_of(type);
    output.grey = output.opaque = type.channels == 1;
    output.sample = type.sample;
    output.units = type.sample == input->sample
                       ? (fsc_units){.range = input->units.range, .linear = input->units.linear}
                       : fsc_usual_units(type.sample);
    return output;
}

void fsc_user_values_of(const fsc_stage *stage, fsc_user_value values[FSC_USER_PARAMETERS])
{
    const fsc_user_code *code = stage->descriptor->operation.kernel->user;
    for (int index = 0; index < code->parameter_count; index++) {
        if (code->parameters[index].type == FSC_PARAMETER_REAL) {
            values[index].real = (float)stage->values[index];
        } else {
            values[index].whole = (int)stage->values[index];
        }
    }
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_user_code *code = stage->descriptor->operation.kernel->user;
    const bool raw = code->form == FSC_FORM_RAW;
    fsc_value input = fsc_lowering_input(lowering);
    const fsc_pixel_type own = {input.sample, input.layout == FSC_LAYOUT_GREY ? 1 : 4};
    lower_input(lowering, raw ? code->raw.source : own);
    input = fsc_lowering_input(lowering);
    fsc_user_settings settings = {.black = input.units.range.black,
                                  .white = input.units.range.white,
                                  .top = lowering->band.above,
                                  .image_height =
                                      lowering->band.above + input.height + lowering->band.below};
    fsc_user_values_of(stage, settings.values);
    const fsc_value output =
        output_of(&input, raw ? code->raw.destination : (fsc_pixel_type){input.sample, 4});
    fsc_lower_pass_to(lowering, stage->descriptor->operation, &settings, sizeof settings, &output);
}

fsc_user_filter *fsc_user_filter_create(void)
{
    fsc_user_filter *filter = calloc(1, sizeof *filter);
    if (filter) {
        atomic_init(&filter->references, 1);
        filter->descriptor.operation.kernel = &filter->kernel;
        filter->kernel.user = &filter->code;
        filter->reach = FSC_HALO_WHOLE_FRAME;
        filter->reach_parameter = -1;
    }
    return filter;
}

static int margin_of(const fsc_user_filter *filter)
{
    int reach = filter->reach;
    if (filter->reach_parameter >= 0) {
        const fsc_parameter *parameter = &filter->parameters[filter->reach_parameter];
        reach = fsc_max(reach_of_value(parameter->minimum), reach_of_value(parameter->maximum));
    }
    return reach == FSC_HALO_WHOLE_FRAME ? USUAL_MARGIN : fsc_min(reach, WIDEST_MARGIN);
}

void fsc_user_filter_finish(fsc_user_filter *filter)
{
    fsc_user_code *code = &filter->code;
    code->name = filter->name.text;
    code->file = filter->file;
    code->text = filter->text;
    code->device_text = filter->device_text;
    code->parameters = filter->parameters;
    code->raw.name = filter->kernel_name;
    code->cache_folder = filter->cache_folder;
    code->margin = margin_of(filter);

    fsc_descriptor *descriptor = &filter->descriptor;
    fsc_stage usual = {.descriptor = descriptor};
    for (int index = 0; index < code->parameter_count; index++) {
        usual.values[index] = filter->parameters[index].initial;
    }
    const int reach = halo(&usual, FSC_SAMPLE_U8);
    const fsc_filter_kind local = reach > 0 ? FSC_FILTER_NEIGHBOURHOOD : FSC_FILTER_PER_PIXEL;
    descriptor->filter =
        (fsc_filter){.name = code->name,
                     .help = filter->help,
                     .kind = reach == FSC_HALO_WHOLE_FRAME ? FSC_FILTER_WHOLE_FRAME : local,
                     .parameter_count = code->parameter_count};
    descriptor->parameters = filter->parameters;
    descriptor->writes = writes;
    descriptor->halo = halo;
    descriptor->lower = lower;
}

fsc_user_code *fsc_user_code_of(const fsc_filter *filter)
{
    const fsc_kernel *kernel = filter ? ((const fsc_descriptor *)filter)->operation.kernel : NULL;
    return kernel ? kernel->user : NULL;
}

const fsc_filter *fsc_filter_retain(const fsc_filter *filter)
{
    if (fsc_user_code_of(filter)) {
        atomic_fetch_add(&((fsc_user_filter *)filter)->references, 1);
    }
    return filter;
}

void fsc_filter_release(const fsc_filter *filter)
{
    fsc_user_filter *user = (fsc_user_filter *)filter;
    if (!fsc_user_code_of(filter) || atomic_fetch_sub(&user->references, 1) > 1) {
        return;
    }
    fsc_user_programs_free(&user->code);
    free(user->file);
    free(user->text);
    free(user->device_text);
    free(user->kernel_name);
    free(user->cache_folder);
    free(user);
}

void fsc_stages_retain(const fsc_stage *stages, int count)
{
    for (int index = 0; index < count; index++) {
        fsc_filter_retain((const fsc_filter *)stages[index].descriptor);
    }
}

void fsc_stages_release(const fsc_stage *stages, int count)
{
    for (int index = 0; index < count; index++) {
        fsc_filter_release((const fsc_filter *)stages[index].descriptor);
    }
}

fsc_filter_form fsc_filter_form_of(const fsc_filter *filter)
{
    const fsc_user_code *code = fsc_user_code_of(filter);
    return code ? code->form : FSC_FORM_BUILT_IN;
}

const char *fsc_filter_file(const fsc_filter *filter)
{
    const fsc_user_code *code = fsc_user_code_of(filter);
    return code ? code->file : NULL;
}

const char *fsc_filter_text(const fsc_filter *filter)
{
    const fsc_user_code *code = fsc_user_code_of(filter);
    return code ? code->text : NULL;
}
