#include "cli/batch/result/depth.h"

#include "cli/common/samples.h"

static bool names_sample(batch_depth depth)
{
    return depth <= BATCH_DEPTH_FLOAT;
}

/* Adds the way out to a failure of the saver's checks. */
static fsc_status advise(const batch_request *request, fsc_status status, fsc_error *error)
{
    if (status != FSC_ERROR_CONFIG) {
        return status;
    }
    return fsc_fail(error, status, "%s. Change %s or --depth", error->message,
                    request->to_folder || request->save.format ? "--format" : "the extension");
}

fsc_status batch_depth_check(const batch_request *request, const char *output, fsc_error *error)
{
    save_options options = request->save;
    fsc_status status = save_check(output, &options, error);
    if (status != FSC_OK) {
        return status;
    }
    if (request->depth == BATCH_DEPTH_1) {
        options.depth = SAVE_DEPTH_BILEVEL;
        status = save_check(output, &options, error);
    } else if (names_sample(request->depth)) {
        status = save_check_sample(output, &options, (fsc_sample)request->depth, error);
    }
    return advise(request, status, error);
}

static bool has_usual_range(const fsc_result *result)
{
    const fsc_range usual = fsc_format_range(result->format, NULL);
    return result->units.range.black == usual.black && result->units.range.white == usual.white;
}

/* The units that `convert` would leave. */
static fsc_units units_in(fsc_format format, const fsc_result *result)
{
    const fsc_sample sample = fsc_format_sample(format);
    if (sample == fsc_format_sample(result->format) && has_usual_range(result)) {
        return result->units;
    }
    return (fsc_units){.range = fsc_format_range(format, NULL),
                       .linear = result->units.linear && sample == FSC_SAMPLE_F32};
}

static void choose_saved(batch_depth depth, const fsc_result *result, batch_target *target)
{
    const fsc_layout layout = fsc_format_layout(result->format);
    if (depth == BATCH_DEPTH_1) {
        target->saved = FSC_FORMAT_GREY8;
        target->save.depth = SAVE_DEPTH_BILEVEL;
    } else if (depth == BATCH_DEPTH_DEFAULT) {
        target->saved = FSC_FORMAT_RGBA8;
        target->save.depth = SAVE_DEPTH_RELEASED;
    } else {
        target->saved =
            names_sample(depth) ? fsc_format_of(layout, (fsc_sample)depth) : result->format;
        target->save.depth = SAVE_DEPTH_FRAME;
    }
    target->save.units =
        depth == BATCH_DEPTH_SAME ? result->units : units_in(target->saved, result);
}

static void choose_filtered(batch_depth depth, const fsc_result *result, batch_target *target)
{
    const fsc_sample sample = fsc_format_sample(result->format);
    const bool may_lose =
        fsc_format_sample(target->saved) < sample ||
        (depth == BATCH_DEPTH_16 && sample == FSC_SAMPLE_U16 && !has_usual_range(result));
    target->converted = depth == BATCH_DEPTH_1 ? !result->opaque : may_lose;
    target->filtered = target->saved;
    target->filtered_units = target->save.units;
    if (target->converted && depth == BATCH_DEPTH_1) {
        target->filtered = FSC_FORMAT_RGBA8;
    } else if (target->converted) {
        target->filtered = result->format;
        target->filtered_units = result->units;
    }
}

fsc_status batch_depth_choose(const batch_request *request, const char *output,
                              const image *picture, batch_target *target, fsc_error *error)
{
    fsc_result result;
    if (samples_describe_result(request->chain, &picture->frame, &picture->units, &result, error)) {
        return error->status;
    }
    batch_depth depth = request->depth;
    if (depth == BATCH_DEPTH_DEFAULT && save_keeps_depth_by_default(output, &request->save)) {
        /* OpenEXR has only floats, and must still take a mask. */
        const bool held = save_holds(output, &request->save, fsc_format_sample(result.format));
        depth = held ? BATCH_DEPTH_SAME : BATCH_DEPTH_FLOAT;
    }
    *target = (batch_target){.save = request->save};
    target->save.as_stored = request->call->as_stored;
    target->save.resolution = picture->resolution;
    choose_saved(depth, &result, target);
    choose_filtered(depth, &result, target);
    const fsc_status status =
        save_check_sample(output, &target->save, fsc_format_sample(target->saved), error);
    return status == FSC_OK ? save_check_size(output, &target->save, &picture->frame, error)
                            : advise(request, status, error);
}

/* Two frames each of: the source, with its turned copy; the chain's scratch; and the result, with
 * its encoded form. */
size_t batch_depth_pixel_bytes(const batch_request *request, fsc_format source)
{
    const fsc_layout layout = fsc_format_layout(source);
    const fsc_sample sample = fsc_format_sample(source);
    const fsc_sample working = request->deepest > sample ? request->deepest : sample;
    const fsc_sample saved = names_sample(request->depth) && (fsc_sample)request->depth > working
                                 ? (fsc_sample)request->depth
                                 : working;
    const size_t result_bytes = samples_pixel_bytes(fsc_format_of(layout, saved));
    const size_t colour_bytes = samples_pixel_bytes(FSC_FORMAT_RGBA8);
    return 2 * (samples_pixel_bytes(source) + samples_pixel_bytes(fsc_format_of(layout, working)) +
                (result_bytes > colour_bytes ? result_bytes : colour_bytes));
}
