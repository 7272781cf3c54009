#include "engine/sources.h"

#include <stdio.h>

#include "base/frame.h"
#include "base/options.h"
#include "chain/names.h"
#include "filters/branches.h"

fsc_status fsc_run_options_read(const fsc_chain *chain, const fsc_run_options *given,
                                fsc_run_options *options, fsc_error *error)
{
    fsc_status status = fsc_options_read(given, options, sizeof *options, error);
    if (status != FSC_OK) {
        return status;
    }
    const int length = chain ? chain->length : 0;
    if (options->first_stage < 0 || options->first_stage > length || options->stage_count < 0 ||
        options->stage_count > length - options->first_stage) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a chain of %d stages has no %d stages from stage %d", length,
                        options->stage_count, options->first_stage);
    }
    if (options->stage_count == 0) {
        options->stage_count = length - options->first_stage;
    }
    status = fsc_range_check(options->source_units.range, "source", error);
    return status == FSC_OK ? fsc_range_check(options->destination_range, "destination", error)
                            : status;
}

static fsc_status check_name(const fsc_run_options *options, int index, fsc_error *error)
{
    const char *name = options->inputs[index].name;
    fsc_label label;
    if (!name || !*name || !fsc_label_read(name, &label)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "an input needs " FSC_LABEL_RULE ", not \"%s\"",
                        fsc_excerpt_of(name ? name : "").text);
    }
    bool repeated = options->first_stage == 0 && fsc_label_is(&label, FSC_SOURCE_NAME);
    for (int earlier = 0; earlier < index; earlier++) {
        repeated |= fsc_label_is(&label, options->inputs[earlier].name);
    }
    return repeated ? fsc_fail(error, FSC_ERROR_ARGUMENT, "two images have the name %s", name)
                    : FSC_OK;
}

static fsc_status check_image(const fsc_input *input, bool need_pixels, fsc_error *error)
{
    char role[sizeof "input " + FSC_MAX_NAME_LENGTH];
    (void)snprintf(role, sizeof role, "input %s", input->name);
    const fsc_status status = need_pixels ? fsc_frame_check(&input->frame, role, error)
                                          : fsc_frame_check_shape(&input->frame, role, error);
    return status == FSC_OK ? fsc_range_check(input->units.range, role, error) : status;
}

fsc_status fsc_inputs_check(const fsc_run_options *options, bool need_pixels, fsc_error *error)
{
    if (options->input_count < 0 || options->input_count > FSC_MAX_INPUTS) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a run takes 0 to %d further inputs, not %d",
                        FSC_MAX_INPUTS, options->input_count);
    }
    if (options->input_count > 0 && !options->inputs) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the options count %d inputs, but list none",
                        options->input_count);
    }
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < options->input_count; index++) {
        status = check_name(options, index, error);
        if (status == FSC_OK) {
            status = check_image(&options->inputs[index], need_pixels, error);
        }
    }
    return status;
}

fsc_request fsc_request_for(const fsc_chain *chain, const fsc_run_options *options,
                            const fsc_value *source)
{
    const bool any = chain && options->stage_count > 0;
    fsc_request request = {.stages = any ? chain->stages + options->first_stage : NULL,
                           .first_stage = options->first_stage,
                           .stage_count = any ? options->stage_count : 0,
                           .sources = {*source},
                           .source_names = {{FSC_SOURCE_NAME}},
                           .source_count = 1 + options->input_count,
                           .unfused = options->unfused};
    if (chain && options->first_stage > 0) {
        request.source_names[0] = chain->stages[options->first_stage - 1].as;
    }
    for (int index = 0; index < options->input_count; index++) {
        const fsc_input *input = &options->inputs[index];
        request.sources[1 + index] = fsc_frame_value(&input->frame, &input->units);
        fsc_label_read(input->name, &request.source_names[1 + index]);
    }
    return request;
}

void fsc_source_planes(const fsc_run_options *options, const fsc_plane *source,
                       fsc_plane planes[FSC_MAX_SOURCES])
{
    planes[0] = *source;
    for (int index = 0; index < options->input_count; index++) {
        const fsc_input *input = &options->inputs[index];
        planes[1 + index] = fsc_frame_plane(&input->frame, &input->units);
    }
}

fsc_request fsc_request_on(const fsc_chain *chain, const fsc_run_options *options,
                           const fsc_plane *planes)
{
    const fsc_value source = fsc_plane_value(planes);
    fsc_request request = fsc_request_for(chain, options, &source);
    for (int index = 1; index < request.source_count; index++) {
        request.sources[index] = fsc_plane_value(&planes[index]);
    }
    return request;
}
