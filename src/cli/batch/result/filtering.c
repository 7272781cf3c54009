#include "cli/batch/result/filtering.h"

#include "cli/batch/result/losses.h"

static fsc_status open_cpu(batch_filtering *filtering, fsc_error *error)
{
    return filtering->cpu ? FSC_OK
                          : batch_devices_open_cpu(filtering->devices, &filtering->cpu, error);
}

static bool gpu_is_ready(void *devices)
{
    return batch_devices_have_gpu(devices);
}

static fsc_status open_context(batch_filtering *filtering, fsc_context **context, fsc_error *error)
{
    fsc_status status = FSC_OK;
    if (filtering->gpu_failed) {
        status = open_cpu(filtering, error);
    } else if (!filtering->context) {
        fsc_context_destroy(filtering->cpu);
        filtering->cpu = NULL;
        status =
            batch_devices_open(filtering->devices, filtering->worker, &filtering->context, error);
    }
    *context = filtering->gpu_failed ? filtering->cpu : filtering->context;
    return status;
}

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

static fsc_status convert(batch_filtering *filtering, fsc_context *context,
                          const batch_target *target, fsc_frame *frame, notes *lost,
                          fsc_error *error)
{
    const bool one_bit = target->save.depth == SAVE_DEPTH_BILEVEL;
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = target->filtered_units,
                                     .destination_range = target->save.units.range};
    fsc_frame filtered = *frame;
    if (one_bit) {
        put_on_white(&filtered);
    }
    if (batch_frames_get(&filtering->frames, BATCH_FRAME_CONVERTED, filtered.width, filtered.height,
                         target->saved, frame, error) ||
        fsc_run(context, NULL, &filtered, frame, &options, error)) {
        return error->status;
    }
    return one_bit ? FSC_OK
                   : batch_losses_of_depth(context, &filtered, &target->filtered_units, frame, lost,
                                           error);
}

/* With `until_gpu`, the run is cancelled once the GPU is ready. It is then not in place, so the
 * source is still whole. */
static fsc_status run_on(batch_filtering *filtering, fsc_context *context, bool until_gpu,
                         image *picture, const batch_target *target, fsc_frame *saved, notes *lost,
                         fsc_error *error)
{
    const fsc_frame *source = &picture->frame;
    const fsc_run_options options = {.size = sizeof options,
                                     .cancelled = until_gpu ? gpu_is_ready : NULL,
                                     .cancel_data = filtering->devices,
                                     .source_units = picture->units,
                                     .destination_range = target->filtered_units.range};
    const bool in_place = !until_gpu && source->format == target->filtered;
    *saved = *source;
    if ((!in_place && batch_frames_get(&filtering->frames, BATCH_FRAME_FILTERED, source->width,
                                       source->height, target->filtered, saved, error)) ||
        fsc_run(context, filtering->chain, source, saved, &options, error) ||
        (target->converted && convert(filtering, context, target, saved, lost, error))) {
        return error->status;
    }
    if (target->save.depth == SAVE_DEPTH_BILEVEL) {
        batch_losses_of_one_bit(saved, lost);
    }
    return FSC_OK;
}

fsc_status batch_filtering_run(batch_filtering *filtering, image *picture,
                               const batch_target *target, fsc_frame *saved, notes *lost,
                               fsc_error *error)
{
    /* The CPU gives the same bytes, so no core need wait for CUDA to start. */
    if (filtering->several && batch_devices_starting(filtering->devices) &&
        batch_devices_allow_cpu(filtering->devices) && open_cpu(filtering, error) == FSC_OK &&
        run_on(filtering, filtering->cpu, true, picture, target, saved, lost, error) == FSC_OK) {
        return FSC_OK;
    }
    fsc_context *context = NULL;
    const fsc_status status = open_context(filtering, &context, error);
    return status == FSC_OK ? run_on(filtering, context, false, picture, target, saved, lost, error)
                            : status;
}

void batch_filtering_leave_device(batch_filtering *filtering)
{
    fsc_context_destroy(filtering->context);
    filtering->context = NULL;
    filtering->gpu_failed = true;
}

void batch_filtering_release_host_memory(batch_filtering *filtering)
{
    fsc_context_destroy(filtering->cpu);
    filtering->cpu = NULL;
    if (filtering->context && fsc_context_memory(filtering->context) != FSC_MEMORY_CUDA) {
        fsc_context_destroy(filtering->context);
        filtering->context = NULL;
    }
    batch_frames_release(&filtering->frames);
}
