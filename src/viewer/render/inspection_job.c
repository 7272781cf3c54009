#include "viewer/render/inspection_job.h"

#include "viewer/common/messages.h"
#include "viewer/model/chains.h"

#include <math.h>

/* Whole outputs that are not kept. Each is used again once its last reader has run. */
typedef struct spare_frames {
    fsc_frame frames[FSC_MAX_STAGES];
    int free_from[FSC_MAX_STAGES]; /* a stage */
} spare_frames;

static bool is_cancelled(void *data)
{
    const inspection_job *self = data;
    return self->cancelled;
}

fsc_status inspection_copy_part(fsc_context *context, const fsc_frame *frame, view_area part,
                                fsc_frame *copy, fsc_error *error)
{
    fsc_frame crop;
    fsc_status status =
        fsc_frame_crop(frame, part.x, part.y, part.width, part.height, &crop, error);
    return status == FSC_OK ? fsc_run(context, NULL, &crop, copy, NULL, error) : status;
}

static const fsc_frame *whole_frame(const inspection_job *self, int number)
{
    return self->frames[self->frames[number].holder].whole;
}

/* A run of one stage has the output of the stage before as its source, and finds any other frame
 * among its inputs, by name. If it has no use for that output, which may be gone, its first input
 * stands in. */
static void prepare_stage(inspection_job *self, int stage, prepared_run *run)
{
    const fsc_chain *chain = self->task.chain;
    const int from = frames_read_by(&self->task.pictures, chain, stage, FSC_PORT_FROM);
    const int with = frames_read_by(&self->task.pictures, chain, stage, FSC_PORT_WITH);
    const int source = with == stage ? with : from;
    run->source = whole_frame(self, source);
    run->options = (fsc_run_options){.size = sizeof run->options,
                                     .asynchronous = true,
                                     .first_stage = stage,
                                     .stage_count = 1,
                                     .cancelled = is_cancelled,
                                     .cancel_data = self,
                                     .source_units = self->found.frames[source].units,
                                     .inputs = run->inputs};
    if (from != stage) {
        run->inputs[run->options.input_count++] =
            (fsc_input){fsc_chain_get_name(chain, stage, "from"), *whole_frame(self, from),
                        self->found.frames[from].units};
    }
    if (with != stage && with != from && with != FRAME_NONE) {
        const char *name = fsc_chain_get_name(chain, stage, "with");
        run->inputs[run->options.input_count++] = (fsc_input){
            name[0] ? name : "source", *whole_frame(self, with), self->found.frames[with].units};
    }
}

static fsc_frame *take_spare(spare_frames *spares, int stage, int last_reader)
{
    int index = 0;
    while (spares->free_from[index] > stage) {
        index++;
    }
    spares->free_from[index] = last_reader + 1;
    return &spares->frames[index];
}

/* An untimed run loads the kernel, and keeps the GPU busy while the timed one is planned. */
static fsc_status time_run(filter_device *device, const fsc_chain *chain, const prepared_run *run,
                           fsc_frame *output, double *milliseconds, fsc_error *error)
{
    const fsc_status status = device_on_cpu(device) ? FSC_OK
                                                    : fsc_run(device->context, chain, run->source,
                                                              output, &run->options, error);
    return status == FSC_OK ? device_run(device, chain, run->source, output, run->options, false,
                                         milliseconds, error)
                            : status;
}

static fsc_status find_chosen_value(inspection_job *self, int stage, fsc_error *error)
{
    const fsc_chain *chain = self->task.chain;
    const int input = frames_read_by(&self->task.pictures, chain, stage, FSC_PORT_FROM);
    self->found.chosen[stage] = NAN;
    for (int index = 0; fsc_chain_parameter(chain, stage, index); index++) {
        if (fsc_chain_parameter_use(chain, stage, index) == FSC_USE_CHOSEN) {
            return fsc_frame_chosen_value(self->device->context, whole_frame(self, input),
                                          &self->found.frames[input].units, chain, stage, index,
                                          &self->found.chosen[stage], error);
        }
    }
    return FSC_OK;
}

/* If only a region of the output is to be kept, that is copied from a spare frame. */
static fsc_status run_stage(inspection_job *self, int stage, spare_frames *spares, fsc_error *error)
{
    filter_device *device = self->device;
    inspected_frame *frame = &self->frames[stage + 1];
    const fsc_format format = self->found.frames[stage + 1].format;
    const frame_geometry *size = &self->found.frames[stage + 1].geometry;
    const view_area region = frame->region;
    const bool whole = region.width == size->width && region.height == size->height;
    fsc_frame *output = whole ? &frame->kept : take_spare(spares, stage, frame->last_reader);
    prepared_run run;
    prepare_stage(self, stage, &run);

    fsc_status status =
        device_size_frame(device, region.width, region.height, format, &frame->kept, error);
    if (status == FSC_OK) {
        status = device_size_frame(device, size->width, size->height, format, output, error);
    }
    if (status == FSC_OK && chains_is_loaded(fsc_chain_filter(self->task.chain, stage))) {
        const prepared_run copy = {run.source,
                                   .options = {.size = sizeof copy.options, .asynchronous = true}};
        status =
            time_run(device, NULL, &copy, output, &self->found.copy_milliseconds[stage], error);
    }
    if (status == FSC_OK) {
        status = time_run(device, self->task.chain, &run, output, &self->found.milliseconds[stage],
                          error);
    }
    if (status == FSC_OK && !whole) {
        status = inspection_copy_part(device->context, output, region, &frame->kept, error);
    }
    if (status == FSC_OK) {
        status = find_chosen_value(self, stage, error);
    }
    self->found.filters[stage] = fsc_chain_filter(self->task.chain, stage);
    frame->whole = output;
    return status;
}

/* Takes what the panel needs of a frame. */
static fsc_status measure_frame(inspection_job *self, int number, fsc_error *error)
{
    fsc_context *context = self->device->context;
    const fsc_frame *frame = whole_frame(self, number);
    value_summary *values = &self->found.frames[number];
    fsc_status status = FSC_OK;
    for (display_side side = 0; side < SIDE_COUNT && status == FSC_OK; side++) {
        side_histogram *histogram = &self->found.histograms[side];
        if (self->shown[side] == number && histogram->pixel_count == 0) {
            fsc_units units = values->units;
            units.range = histogram->axis;
            histogram->pixel_count = (double)frame->width * frame->height;
            status = fsc_frame_histogram_in(context, frame, &units, &histogram->counts, error);
        }
    }
    if (status == FSC_OK && !values->measured && self->frames[number].needs_extremes) {
        status =
            fsc_frame_percentiles(context, frame, &values->units, 0, 100, &values->extremes, error);
    }
    return status;
}

fsc_status inspection_job_run(worker_job *job, fsc_error *error)
{
    inspection_job *self = (inspection_job *)job;
    messages_trace("inspect");
    spare_frames spares = {0};
    fsc_status status = FSC_OK;
    for (int number = 0; number < FRAME_NUMBERS && status == FSC_OK; number++) {
        const bool is_made = number > FRAME_SOURCE && number <= self->found.stage_count;
        if (is_made && fsc_chain_enabled(self->task.chain, number - 1)) {
            status = run_stage(self, number - 1, &spares, error);
        }
        if (status == FSC_OK && whole_frame(self, number)) {
            status = measure_frame(self, number, error);
        }
    }
    for (int i = 0; i < FSC_MAX_STAGES; i++) {
        fsc_frame_destroy(&spares.frames[i]);
    }
    return status;
}
