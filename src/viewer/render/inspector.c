#include "viewer/render/inspector.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"
#include "viewer/model/chains.h"
#include "viewer/model/own_units.h"

#include <math.h>
#include <string.h>

enum { BUDGET_BYTES = 320 << 20, LARGEST_PART_SIDE = 1024, PAUSE_FACTOR = 10 };

static const double SHORTEST_PAUSE_SECONDS = 0.1;

static bool is_cancelled(void *data)
{
    const stage_inspector *inspector = data;
    return inspector->cancelled;
}

static fsc_status copy_part(fsc_context *context, const fsc_frame *frame, view_area part,
                            fsc_frame *copy, fsc_error *error)
{
    fsc_frame crop;
    fsc_status status =
        fsc_frame_crop(frame, part.x, part.y, part.width, part.height, &crop, error);
    return status == FSC_OK ? fsc_run(context, NULL, &crop, copy, NULL, error) : status;
}

/* Runs one stage on `*frame`, and points that at the result. The result goes into `kept`. If only a
 * region is to be kept, it goes into `spare`, and the region is copied from there. */
static fsc_status run_stage(stage_inspector *inspector, int stage, const fsc_frame **frame,
                            fsc_frame *kept, fsc_frame *spare, fsc_error *error)
{
    filter_device *device = inspector->device;
    const fsc_frame *input = *frame;
    view_area region = inspector->region;
    bool whole = region.width == input->width && region.height == input->height;
    fsc_frame *output = whole ? kept : spare;
    const fsc_format format = inspector->working.frames[stage + 1].format;
    fsc_run_options options = {.size = sizeof options,
                               .asynchronous = true,
                               .first_stage = stage,
                               .stage_count = 1,
                               .cancelled = is_cancelled,
                               .cancel_data = inspector,
                               .source_units = inspector->working.frames[stage].units};

    fsc_status status = device_size_frame(device, region.width, region.height, format, kept, error);
    if (status == FSC_OK) {
        status = device_size_frame(device, input->width, input->height, format, output, error);
    }
    /* An untimed run loads the kernel, and keeps the GPU busy while the timed one is planned. */
    if (status == FSC_OK && !device_on_cpu(device)) {
        status = fsc_run(device->context, inspector->chain, input, output, &options, error);
    }
    if (status == FSC_OK) {
        status = device_run(device, inspector->chain, input, output, options, false,
                            &inspector->working.milliseconds[stage], error);
    }
    if (status == FSC_OK && !whole) {
        status = copy_part(device->context, output, region, kept, error);
    }
    inspector->working.filters[stage] = fsc_chain_filter(inspector->chain, stage);
    *frame = output;
    return status;
}

static fsc_status count_histogram(stage_inspector *inspector, display_side side,
                                  const fsc_frame *frame, fsc_units units, fsc_error *error)
{
    side_histogram *histogram = &inspector->working.histograms[side];
    units.range = histogram->axis;
    histogram->pixel_count = (double)frame->width * frame->height;
    return fsc_frame_histogram_in(inspector->device->context, frame, &units, &histogram->counts,
                                  error);
}

/* Takes what the panel needs of the frame that `stage` reads. */
static fsc_status measure_frame(stage_inspector *inspector, int stage, const fsc_frame *frame,
                                fsc_error *error)
{
    value_summary *values = &inspector->working.frames[stage];
    fsc_status status = FSC_OK;
    if (stage == 0 && inspector->working.histograms[SIDE_ORIGINAL].pixel_count == 0) {
        status = count_histogram(inspector, SIDE_ORIGINAL, frame, values->units, error);
    }
    if (status == FSC_OK && stage == inspector->viewed_count) {
        status = count_histogram(inspector, SIDE_RESULT, frame, values->units, error);
    }
    if (status == FSC_OK && !values->measured &&
        own_units_follow_input(inspector->chain, stage, values)) {
        status = fsc_frame_percentiles(inspector->device->context, frame, &values->units, 0, 100,
                                       &values->extremes, error);
    }
    return status;
}

static fsc_status run_stages(worker_job *job, fsc_error *error)
{
    stage_inspector *inspector = (stage_inspector *)job;
    inspection_findings *found = &inspector->working;
    const fsc_frame *frame = inspector->input;
    messages_trace("inspect");
    fsc_frame spares[2] = {0};
    fsc_status status = FSC_OK;
    int slot = 0;
    for (int stage = 0; stage <= found->stage_count && status == FSC_OK; stage++) {
        status = measure_frame(inspector, stage, frame, error);
        if (status == FSC_OK && fsc_chain_enabled(inspector->chain, stage)) {
            status = run_stage(inspector, stage, &frame, &inspector->outputs[slot],
                               &spares[slot % 2], error);
            slot++;
        }
    }
    fsc_frame_destroy(&spares[0]);
    fsc_frame_destroy(&spares[1]);
    while (slot < FSC_MAX_STAGES) {
        fsc_frame_destroy(&inspector->outputs[slot++]);
    }
    return status;
}

static int part_start(int middle, int side, int size)
{
    return (int)fmin(fmax(middle - side / 2.0, 0), size - side);
}

/* Sets the format and units of every frame, and gives the bytes that all stages write a pixel. */
static fsc_status describe_frames(const inspection_subject *subject, inspection_findings *found,
                                  double *pixel_bytes, fsc_error *error)
{
    fsc_frame frame = subject->source->frame;
    found->frames[0] = subject->source->values;
    fsc_status status = FSC_OK;
    for (int stage = 0; stage < found->stage_count && status == FSC_OK; stage++) {
        value_summary *output = &found->frames[stage + 1];
        *output = found->frames[stage];
        if (fsc_chain_enabled(subject->chain, stage)) {
            status = values_after(subject->chain, stage, 1, &frame, &found->frames[stage].units,
                                  output, error);
            frame.format = output->format;
            *pixel_bytes += (double)fsc_format_pixel_bytes(frame.format);
        }
    }
    return status;
}

static view_area choose_region(const inspection_subject *subject, double pixel_bytes)
{
    int width = subject->source->frame.width;
    int height = subject->source->frame.height;
    if (pixel_bytes * width * height <= BUDGET_BYTES) {
        return (view_area){0, 0, width, height};
    }
    int side = LARGEST_PART_SIDE;
    while (pixel_bytes * side * side > BUDGET_BYTES) {
        side /= 2;
    }
    view_area part = {.width = width < side ? width : side,
                      .height = height < side ? height : side};
    part.x = part_start(subject->x, part.width, width);
    part.y = part_start(subject->y, part.height, height);
    return part;
}

static bool holds_pixel(const stage_inspector *inspector, const inspection_subject *subject)
{
    return view_area_holds(inspector->region, (view_point){subject->x, subject->y});
}

bool inspector_has_chain(const stage_inspector *inspector, const inspection_subject *subject)
{
    return chains_same(inspector->chain, subject->chain) &&
           inspector->viewed_count == subject->viewed_count;
}

bool inspector_wants_run(const stage_inspector *inspector, const inspection_subject *subject)
{
    if (!inspector_has_chain(inspector, subject)) {
        return true;
    }
    if (inspector->source != subject->source) {
        return !subject->source->is_video || os_clock_seconds() >= inspector->next_video_run;
    }
    return inspector->readable && subject->has_pixel && !holds_pixel(inspector, subject);
}

fsc_status inspector_prepare(stage_inspector *inspector, const inspection_subject *subject,
                             const fsc_frame *input, const value_summary shown[SIDE_COUNT],
                             fsc_error *error)
{
    inspection_findings *found = &inspector->working;
    *found = (inspection_findings){.stage_count = fsc_chain_length(subject->chain)};
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        found->histograms[side].axis = display_histogram_axis(shown, side);
    }
    if (inspector->readable && inspector->source == subject->source) {
        found->histograms[SIDE_ORIGINAL] = inspector->findings.histograms[SIDE_ORIGINAL];
    }
    double pixel_bytes = 0;
    fsc_status described = describe_frames(subject, found, &pixel_bytes, error);
    inspector->job.run = run_stages;
    inspector->input = input;
    inspector->viewed_count = subject->viewed_count;
    inspector->region = choose_region(subject, pixel_bytes);
    inspector->cancelled = inspector->readable = inspector->values_read = false;
    inspector->started = os_clock_seconds();
    picture_hold(&inspector->source, subject->source);
    fsc_status status = chains_assign(&inspector->chain, subject->chain, error);
    return status == FSC_OK ? described : status;
}

void inspector_finish(stage_inspector *inspector)
{
    double now = os_clock_seconds();
    inspector->next_video_run =
        now + fmax((now - inspector->started) * PAUSE_FACTOR, SHORTEST_PAUSE_SECONDS);
    inspector->readable = inspector->job.status == FSC_OK;
    if (inspector->readable) {
        inspector->findings = inspector->working;
    }
    if (inspector->job.status == FSC_ERROR_CANCELLED) {
        inspector->viewed_count = -1; /* matches no request, so that it runs again */
    }
}

static fsc_status read_value(stage_inspector *inspector, const fsc_frame *frame, int x, int y,
                             float value[4], fsc_error *error)
{
    union {
        uint8_t bytes[4];
        uint16_t words[4];
        float floats[4];
    } pixel = {.floats = {0}};
    const fsc_sample sample = fsc_format_sample(frame->format);
    fsc_frame copy = {.pixels = &pixel,
                      .stride = sizeof pixel,
                      .width = 1,
                      .height = 1,
                      .format = fsc_format_of(FSC_LAYOUT_RGBA, sample)};
    fsc_status status = copy_part(device_main_context(inspector->device), frame,
                                  (view_area){x, y, 1, 1}, &copy, error);
    for (int channel = 0; channel < 4; channel++) {
        value[channel] = sample == FSC_SAMPLE_U8    ? (float)pixel.bytes[channel]
                         : sample == FSC_SAMPLE_U16 ? (float)pixel.words[channel]
                                                    : pixel.floats[channel];
    }
    return status;
}

static void trace_values(const inspection_findings *found)
{
    for (int i = 0; i <= found->stage_count; i++) {
        const float *value = found->values[i];
        messages_trace("pixel %d %d after %d: %.9g %.9g %.9g %.9g", found->x, found->y, i, value[0],
                       value[1], value[2], value[3]);
    }
}

fsc_status inspector_read_pixel(stage_inspector *inspector, const inspection_subject *subject,
                                bool *changed, fsc_error *error)
{
    inspection_findings *found = &inspector->findings;
    if (!inspector->readable || !subject->has_pixel || !holds_pixel(inspector, subject) ||
        (inspector->values_read && found->x == subject->x && found->y == subject->y)) {
        return FSC_OK;
    }
    found->x = subject->x;
    found->y = subject->y;
    fsc_status status = read_value(inspector, &inspector->source->frame, found->x, found->y,
                                   found->values[0], error);
    const fsc_frame *output = inspector->outputs;
    for (int stage = 0; stage < found->stage_count && status == FSC_OK; stage++) {
        memcpy(found->values[stage + 1], found->values[stage], sizeof found->values[0]);
        if (found->filters[stage]) {
            status = read_value(inspector, output++, found->x - inspector->region.x,
                                found->y - inspector->region.y, found->values[stage + 1], error);
        }
    }
    found->has_values = status == FSC_OK;
    inspector->values_read = *changed = true;
    trace_values(found);
    return status;
}

void inspector_clear(stage_inspector *inspector)
{
    for (int i = 0; i < FSC_MAX_STAGES; i++) {
        fsc_frame_destroy(&inspector->outputs[i]);
    }
    fsc_chain_destroy(inspector->chain);
    inspector->chain = NULL;
    picture_hold(&inspector->source, NULL);
    inspector->readable = false;
}
