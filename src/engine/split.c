/* A run is cut into segments. A stage that needs the whole frame runs on the first device. Any
 * other row of stages runs on every device at once: each filters its band and the halo around it
 * into a frame of its own, and keeps the band: only the halo is wrong, for lack of neighbours. */
#include "engine/split.h"

#include "backends/devices.h"
#include "base/frame.h"
#include "platform/thread.h"

static const fsc_run_options plain_copy = {.size = sizeof plain_copy};

typedef struct segment {
    const fsc_chain *chain;
    fsc_run_options options;
    int halo;
    fsc_frame source;
    fsc_frame destination;
} segment;

typedef struct band band;
typedef fsc_status band_step(band *self);

struct band {
    fsc_executor *executor;
    fsc_frame scratch;
    const segment *work;
    int top; /* the rows that this device keeps */
    int rows;
    int outer_top; /* the same with the halo, as far as the frame goes */
    int outer_rows;
    bool opaque; /* its result */
    band_step *step;
    os_thread thread;
    fsc_status status;
    fsc_error error;
};

struct fsc_split {
    int count;
    band bands[FSC_MAX_DEVICES];
    fsc_frame between; /* the whole frame from one segment to the next */
};

fsc_status fsc_split_create(fsc_executor *executors, int count, fsc_split **split, fsc_error *error)
{
    *split = calloc(1, sizeof **split);
    if (!*split) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory while joining %d devices", count);
    }
    (*split)->count = count;
    for (int index = 0; index < count; index++) {
        (*split)->bands[index].executor = &executors[index];
    }
    return FSC_OK;
}

void fsc_split_destroy(fsc_split *split)
{
    if (!split) {
        return;
    }
    for (int index = 0; index < split->count; index++) {
        fsc_frame_destroy(&split->bands[index].scratch);
    }
    fsc_frame_destroy(&split->between);
    free(split);
}

static fsc_status crop_rows(const fsc_frame *frame, int top, int rows, fsc_frame *part,
                            fsc_error *error)
{
    return fsc_frame_crop(frame, 0, top, frame->width, rows, part, error);
}

/* Describes the first rows of `store`, which is allocated again only if it does not hold them. */
static fsc_status reserve_rows(fsc_executor *executor, fsc_frame *store, int width, int rows,
                               fsc_frame *part, fsc_error *error)
{
    if (store->width != width || store->height < rows) {
        fsc_frame_destroy(store);
        fsc_device *device = executor->device;
        fsc_status status =
            fsc_device_create_frame(device, width, rows, device->backend->memory, store, error);
        if (status != FSC_OK) {
            return status;
        }
    }
    return crop_rows(store, 0, rows, part, error);
}

static fsc_status filter_band(band *self)
{
    const segment *work = self->work;
    fsc_frame input;
    fsc_frame output;
    fsc_status status =
        crop_rows(&work->source, self->outer_top, self->outer_rows, &input, &self->error);
    if (status == FSC_OK) {
        status = reserve_rows(self->executor, &self->scratch, work->source.width, self->outer_rows,
                              &output, &self->error);
    }
    if (status == FSC_OK) {
        status = fsc_executor_run(self->executor, work->chain, &input, &output, &work->options,
                                  &self->error);
        self->opaque = output.opaque;
    }
    return status;
}

static fsc_status join_band(band *self)
{
    fsc_frame kept;
    fsc_frame place;
    fsc_status status =
        crop_rows(&self->scratch, self->top - self->outer_top, self->rows, &kept, &self->error);
    if (status == FSC_OK) {
        status = crop_rows(&self->work->destination, self->top, self->rows, &place, &self->error);
    }
    if (status == FSC_OK) {
        status = fsc_executor_run(self->executor, NULL, &kept, &place, &plain_copy, &self->error);
    }
    return status;
}

static fsc_status filter_and_join_band(band *self)
{
    fsc_status status = filter_band(self);
    return status == FSC_OK ? join_band(self) : status;
}

static void take_step(void *data)
{
    band *self = data;
    self->status = self->step(self);
}

/* Takes one step on the first `count` bands at once, and reports the first that failed. */
static fsc_status step_together(fsc_split *split, int count, band_step *step, fsc_error *error)
{
    band *bands = split->bands;
    for (int index = 0; index < count; index++) {
        bands[index].step = step;
    }
    int started = 1;
    while (started < count &&
           os_thread_start(&bands[started].thread, take_step, &bands[started], NULL) == FSC_OK) {
        started++;
    }
    take_step(&bands[0]);
    for (int index = 1; index < started; index++) {
        os_thread_join(&bands[index].thread);
    }
    if (started < count) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "cannot start a thread for each of %d devices",
                        count);
    }
    for (int index = 0; index < count; index++) {
        if (bands[index].status != FSC_OK) {
            return fsc_fail(error, bands[index].status, "%s", bands[index].error.message);
        }
    }
    return FSC_OK;
}

static void lay_band(band *self, const segment *work, int index, int count)
{
    int height = work->source.height;
    int end = height * (index + 1) / count;
    int outer_end = work->halo < height - end ? end + work->halo : height;
    self->work = work;
    self->top = height * index / count;
    self->rows = end - self->top;
    self->outer_top = work->halo < self->top ? self->top - work->halo : 0;
    self->outer_rows = outer_end - self->outer_top;
}

static fsc_status run_segment(fsc_split *split, segment *work, fsc_error *error)
{
    if (work->halo == FSC_HALO_WHOLE_FRAME) {
        return fsc_executor_run(split->bands[0].executor, work->chain, &work->source,
                                &work->destination, &work->options, error);
    }
    int count = split->count < work->source.height ? split->count : work->source.height;
    for (int index = 0; index < count; index++) {
        lay_band(&split->bands[index], work, index, count);
    }
    const fsc_plane source = fsc_frame_plane(&work->source);
    const fsc_plane destination = fsc_frame_plane(&work->destination);
    /* With overlap, one band's result would be another's halo, so all read before any writes. */
    const bool overlap = fsc_planes_overlap(&source, &destination);
    fsc_status status =
        step_together(split, count, overlap ? filter_band : filter_and_join_band, error);
    if (status == FSC_OK && overlap) {
        status = step_together(split, count, join_band, error);
    }
    work->destination.opaque = split->bands[0].opaque;
    return status;
}

/* Whether a stage from `first` on reads anything but the output of the one before it. */
static bool has_branches(const fsc_chain *chain, int first, int end)
{
    bool found = false;
    for (const fsc_stage *stage = chain->stages + first; stage < chain->stages + end; stage++) {
        found |= stage->from != FSC_INPUT_USUAL || stage->descriptor->operation.two_inputs;
    }
    return found;
}

/* Takes as many stages from `first` as can run in one way. Per-pixel stages suit either. Only one
 * frame passes from a segment to the next, so none ends before the last branch. */
static void choose_stages(segment *work, int first, int end)
{
    int total = 0;
    int stage = first;
    for (; stage < end; stage++) {
        int halo = fsc_chain_halo(work->chain, stage);
        if (halo != 0 && total != 0 &&
            (halo == FSC_HALO_WHOLE_FRAME) != (total == FSC_HALO_WHOLE_FRAME) &&
            !has_branches(work->chain, stage, end)) {
            break;
        }
        const bool whole = halo == FSC_HALO_WHOLE_FRAME || total == FSC_HALO_WHOLE_FRAME;
        total = whole ? FSC_HALO_WHOLE_FRAME : total + halo;
    }
    work->halo = total;
    work->options.first_stage = first;
    work->options.stage_count = stage - first;
}

/* The devices have streams of their own, so the caller's must have finished with the frames. A
 * copy of one pixel in that stream returns only then. */
static fsc_status wait_for_caller(fsc_split *split, const fsc_frame *source, void *stream,
                                  fsc_error *error)
{
    band *first = &split->bands[0];
    if (!first->executor->device->stream) {
        return FSC_OK;
    }
    fsc_run_options options = {.size = sizeof options, .stream = stream};
    fsc_frame from;
    fsc_frame to;
    fsc_status status =
        reserve_rows(first->executor, &first->scratch, source->width, 1, &to, error);
    if (status == FSC_OK) {
        status = fsc_frame_crop(source, 0, 0, 1, 1, &from, error);
    }
    to.width = 1;
    return status == FSC_OK ? fsc_executor_run(first->executor, NULL, &from, &to, &options, error)
                            : status;
}

fsc_status fsc_split_run(fsc_split *split, const fsc_chain *chain, const fsc_frame *source,
                         fsc_frame *destination, const fsc_run_options *options, fsc_error *error)
{
    if (source->width != destination->width || source->height != destination->height) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the source is %dx%d but the destination %dx%d",
                        source->width, source->height, destination->width, destination->height);
    }
    segment work = {.chain = chain, .options = *options, .source = *source};
    work.options.asynchronous = false;
    work.options.stream = NULL;
    int end = options->first_stage + options->stage_count;
    fsc_status status = wait_for_caller(split, source, options->stream, error);
    for (int stage = options->first_stage; stage < end && status == FSC_OK;) {
        choose_stages(&work, stage, end);
        stage += work.options.stage_count;
        work.destination = *destination;
        if (stage < end) {
            status = reserve_rows(split->bands[0].executor, &split->between, source->width,
                                  source->height, &work.destination, error);
        }
        if (status == FSC_OK) {
            status = run_segment(split, &work, error);
        }
        work.source = work.destination;
    }
    if (status == FSC_OK) {
        destination->opaque = work.destination.opaque;
    }
    return status;
}
