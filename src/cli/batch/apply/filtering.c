#include "cli/batch/apply/filtering.h"

#include "cli/batch/apply/losses.h"

/* The frame is RGBA8. */
static void put_on_white(fsc_frame *frame)
{
    uint8_t *pixel = frame->pixels;
    for (size_t left = (size_t)frame->width * (size_t)frame->height; left > 0; left--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(255 - ((255 - pixel[channel]) * pixel[3] + 127) / 255);
        }
    }
}

static fsc_status convert(const apply_filtering *filtering, fsc_frame *frame, notes *lost,
                          fsc_error *error)
{
    const apply_target *target = filtering->target;
    fsc_context *context = filtering->context;
    const bool one_bit = target->save.depth == SAVE_DEPTH_BILEVEL;
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = target->filtered_units,
                                     .destination_range = target->save.units.range};
    fsc_frame filtered = *frame;
    if (one_bit) {
        put_on_white(&filtered);
    }
    if (batch_frames_get(filtering->frames, BATCH_FRAME_CONVERTED, filtered.width, filtered.height,
                         target->saved, frame, error) ||
        fsc_run(context, NULL, &filtered, frame, &options, error)) {
        return error->status;
    }
    return one_bit ? FSC_OK
                   : apply_losses_of_depth(context, &filtered, &target->filtered_units, frame, lost,
                                           error);
}

fsc_status apply_filtering_run(const apply_filtering *filtering, const fsc_frame *source,
                               fsc_frame *saved, notes *lost, fsc_error *error)
{
    const apply_target *target = filtering->target;
    fsc_run_options options = filtering->options;
    options.destination_range = target->filtered_units.range;
    const bool in_place = !options.cancelled && source->format == target->filtered &&
                          source->memory == batch_frames_memory(filtering->frames) &&
                          source->width == target->width && source->height == target->height;
    *saved = *source;
    if ((!in_place && batch_frames_get(filtering->frames, BATCH_FRAME_FILTERED, target->width,
                                       target->height, target->filtered, saved, error)) ||
        fsc_run(filtering->context, filtering->chain, source, saved, &options, error) ||
        (target->converted && convert(filtering, saved, lost, error))) {
        return error->status;
    }
    if (target->save.depth == SAVE_DEPTH_BILEVEL) {
        apply_losses_of_one_bit(saved, lost);
    }
    return FSC_OK;
}

fsc_status apply_filtering_encode(const apply_filtering *filtering, const fsc_frame *source,
                                  batch_fast_jpeg *fast, fsc_frame *saved, fsc_error *error)
{
    apply_target target = *filtering->target;
    target.filtered = target.saved == FSC_FORMAT_GREY8 ? FSC_FORMAT_GREY8 : FSC_FORMAT_RGB8;
    apply_filtering on_gpu = *filtering;
    on_gpu.target = &target;
    on_gpu.frames = &fast->frames;
    fsc_frame result;
    *saved = (fsc_frame){0};
    if (apply_filtering_run(&on_gpu, source, &result, NULL, error) != FSC_OK) {
        return error->status;
    }
    const fsc_status status = gpu_jpeg_encode(fast->codec, &result, &target.save, &fast->encoded,
                                              &fast->encoded_size, error);
    if (status != FSC_ERROR_UNSUPPORTED) {
        return status;
    }
    const bool failed = batch_frames_get(filtering->frames, BATCH_FRAME_FILTERED, target.width,
                                         target.height, target.saved, saved, error) ||
                        fsc_run(filtering->context, NULL, &result, saved, NULL, error);
    return failed ? error->status : FSC_OK;
}
