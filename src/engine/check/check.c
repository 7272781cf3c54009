/* Checks the arguments, and gives the check of the filter's form a source that it can use. */
#include "backends/user/program.h"
#include "base/frame.h"
#include "engine/check/subject.h"
#include "engine/context.h"
#include "filters/user/filter.h"

/* The format in which a run would give the code this source. */
static fsc_format format_read_by(const fsc_user_code *code, fsc_format source)
{
    if (code->form == FSC_FORM_RAW) {
        return fsc_format_of(code->raw.source.channels == 1 ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA,
                             code->raw.source.sample);
    }
    const bool grey = fsc_format_layout(source) == FSC_LAYOUT_GREY;
    return fsc_format_of(grey ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA, fsc_format_sample(source));
}

static fsc_status check_frame(fsc_device *device, const fsc_stage *stage, const fsc_plane *source,
                              fsc_findings **findings, fsc_error *error)
{
    fsc_subject subject = {.device = device,
                           .code = fsc_user_code_of(&stage->descriptor->filter),
                           .settings = {.black = source->units.range.black,
                                        .white = source->units.range.white,
                                        .image_height = source->height},
                           .reach = fsc_stage_halo(stage, source->sample),
                           .source = *source};
    fsc_user_values_of(stage, subject.settings.values);
    const bool raw = subject.code->form == FSC_FORM_RAW;
    fsc_findings *found = fsc_findings_create(source->width, source->height);
    if (!found) {
        return fsc_no_memory_to_check(subject.code, error);
    }
    const fsc_status status =
        raw ? fsc_check_raw(&subject, found, error) : fsc_check_portable(&subject, found, error);
    if (status != FSC_OK) {
        fsc_findings_destroy(found);
        return status;
    }
    fsc_findings_finish(found, raw);
    *findings = found;
    return FSC_OK;
}

fsc_status fsc_filter_check(fsc_context *context, const fsc_chain *chain, int stage,
                            const fsc_frame *source, const fsc_units *units,
                            fsc_findings **findings, fsc_error *error)
{
    if (!context || !chain || !findings || stage < 0 || stage >= chain->length) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a check needs a context, a stage of a chain and a place for its findings");
    }
    *findings = NULL;
    fsc_stage checked = chain->stages[stage];
    checked.enabled = true;
    const fsc_user_code *code = fsc_user_code_of(&checked.descriptor->filter);
    fsc_device *device = context->devices.list[0];
    if (!code) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "%s is built in, and only a loaded filter can be checked",
                        checked.descriptor->filter.name);
    }
    if (code->form == FSC_FORM_RAW && !device->backend->run_in_order) {
        return fsc_user_needs_cuda(code, error);
    }
    fsc_frame copy = {0};
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = units ? *units : (fsc_units){.linear = false}};
    fsc_status status = fsc_frame_check(source, "source", error);
    if (status == FSC_OK) {
        status = fsc_frame_create_as(NULL, source->width, source->height,
                                     format_read_by(code, source->format), FSC_MEMORY_HOST, &copy,
                                     error);
    }
    if (status == FSC_OK) {
        status = fsc_run(context, NULL, source, &copy, &options, error);
    }
    if (status == FSC_OK) {
        const bool converted = fsc_format_sample(copy.format) != fsc_format_sample(source->format);
        const fsc_plane plane = fsc_frame_plane(&copy, converted ? NULL : units);
        status = check_frame(device, &checked, &plane, findings, error);
    }
    fsc_frame_destroy(&copy);
    return status;
}
