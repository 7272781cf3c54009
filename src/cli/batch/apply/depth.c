#include "cli/batch/apply/depth.h"

#include "cli/batch/memory.h"

static bool names_sample(apply_depth depth)
{
    return depth <= APPLY_DEPTH_FLOAT;
}

/* Adds the way out to a failure of the saver's checks. */
static fsc_status advise(const apply_request *request, fsc_status status, fsc_error *error)
{
    if (status != FSC_ERROR_CONFIG) {
        return status;
    }
    return fsc_fail(error, status, "%s. Change %s or --depth", error->message,
                    request->to_folder || request->save.format ? "--format" : "the extension");
}

fsc_status apply_depth_check(const apply_request *request, const char *output, fsc_error *error)
{
    save_options options = request->save;
    fsc_status status = save_check(output, &options, error);
    if (status != FSC_OK) {
        return status;
    }
    if (request->depth == APPLY_DEPTH_1) {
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

static void choose_saved(apply_depth depth, const fsc_result *result, apply_target *target)
{
    const fsc_layout layout = fsc_format_layout(result->format);
    if (depth == APPLY_DEPTH_1) {
        target->saved = FSC_FORMAT_GREY8;
        target->save.depth = SAVE_DEPTH_BILEVEL;
    } else if (depth == APPLY_DEPTH_DEFAULT) {
        target->saved = FSC_FORMAT_RGBA8;
        target->save.depth = SAVE_DEPTH_RELEASED;
    } else {
        target->saved =
            names_sample(depth) ? fsc_format_of(layout, (fsc_sample)depth) : result->format;
        target->save.depth = SAVE_DEPTH_FRAME;
    }
    target->save.units =
        depth == APPLY_DEPTH_SAME ? result->units : units_in(target->saved, result);
}

static void choose_filtered(apply_depth depth, const fsc_result *result, apply_target *target)
{
    const fsc_sample sample = fsc_format_sample(result->format);
    const bool may_lose =
        fsc_format_sample(target->saved) < sample ||
        (depth == APPLY_DEPTH_16 && sample == FSC_SAMPLE_U16 && !has_usual_range(result));
    target->converted = depth == APPLY_DEPTH_1 ? !result->opaque : may_lose;
    target->filtered = target->saved;
    target->filtered_units = target->save.units;
    if (target->converted && depth == APPLY_DEPTH_1) {
        target->filtered = FSC_FORMAT_RGBA8;
    } else if (target->converted) {
        target->filtered = result->format;
        target->filtered_units = result->units;
    }
}

/* A deep video stays deep, and any other picture gets 8 bits, as it would in an image. */
static apply_depth depth_of_clip(const image *picture, const fsc_result *result)
{
    if (!picture->video.input || fsc_format_sample(picture->frame.format) == FSC_SAMPLE_U8) {
        return APPLY_DEPTH_8;
    }
    return fsc_format_sample(result->format) == FSC_SAMPLE_F32 ? APPLY_DEPTH_16 : APPLY_DEPTH_SAME;
}

fsc_status apply_depth_choose(const apply_request *request, const char *output,
                              const image *picture, const fsc_result *result, apply_target *target,
                              fsc_error *error)
{
    apply_depth depth = request->depth;
    if (depth == APPLY_DEPTH_DEFAULT && save_is_video(output, &request->save)) {
        depth = depth_of_clip(picture, result);
    } else if (depth == APPLY_DEPTH_DEFAULT &&
               save_keeps_depth_by_default(output, &request->save)) {
        /* OpenEXR has only floats, and must still take a mask. */
        const bool held = save_holds(output, &request->save, fsc_format_sample(result->format));
        depth = held ? APPLY_DEPTH_SAME : APPLY_DEPTH_FLOAT;
    }
    *target =
        (apply_target){.width = result->width, .height = result->height, .save = request->save};
    target->save.as_stored = request->batch.call->as_stored;
    target->save.origin = picture->video;
    target->save.resolution = resolution_after(picture->resolution, result->to_source);
    choose_saved(depth, result, target);
    choose_filtered(depth, result, target);
    const fsc_status status =
        save_check_sample(output, &target->save, fsc_format_sample(target->saved), error);
    const fsc_frame saved = {
        .width = result->width, .height = result->height, .format = target->saved};
    return status == FSC_OK ? save_check_size(output, &target->save, &saved, error)
                            : advise(request, status, error);
}

uint64_t apply_depth_bytes(const apply_request *request, const fsc_frame *result)
{
    fsc_format saved = result->format;
    if (names_sample(request->depth) && (fsc_sample)request->depth > fsc_format_sample(saved)) {
        saved = fsc_format_of(fsc_format_layout(saved), (fsc_sample)request->depth);
    }
    if (fsc_format_pixel_bytes(saved) < fsc_format_pixel_bytes(FSC_FORMAT_RGBA8)) {
        saved = FSC_FORMAT_RGBA8;
    }
    return 2 * batch_memory_of_frame(result->width, result->height, saved);
}
