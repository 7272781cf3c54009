/* A run is cut into segments. A stage that needs the whole frame runs on the first device. Any
 * other row of stages runs on every device at once: each filters its band and the halo around it
 * into a frame of its own, and keeps the band: only the halo is wrong, for lack of neighbours.
 *
 * A batch is one segment, whose bands are whole frames and so need no halo. */
#include "engine/split.h"

#include <string.h>

#include "filters/branches.h"
#include "platform/thread.h"

static const fsc_run_options plain_copy = {.size = sizeof plain_copy};

typedef struct segment {
    const fsc_chain *chain;
    fsc_run_options options;
    int halo;
    fsc_plane sources[FSC_MAX_SOURCES]; /* the first is what its first stage usually reads */
    int source_count;
    fsc_plane destination;
} segment;

typedef struct band band;
typedef fsc_status band_step(band *self);

struct band {
    fsc_executor *executor;
    fsc_scratch scratch;
    const segment *work;
    int top; /* the rows that this device keeps, or in a batch the frames */
    int rows;
    int outer_top; /* the same with the halo, as far as the frame goes */
    int outer_rows;
    fsc_plane result; /* those rows, in `scratch` */
    band_step *step;
    os_thread thread;
    fsc_status status;
    fsc_error error;
};

struct fsc_split {
    int count;
    band bands[FSC_MAX_DEVICES];
    /* The whole frame from one segment to the next. They take turns, since a segment may need a
     * larger one than it reads. */
    fsc_scratch between[2];
    fsc_planner describer;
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
        fsc_scratch_release(split->bands[index].executor->device, &split->bands[index].scratch);
    }
    for (int index = 0; index < 2; index++) {
        fsc_scratch_release(split->bands[0].executor->device, &split->between[index]);
    }
    fsc_planner_free(&split->describer);
    free(split);
}

/* Lays `value` out in `store`, which grows if it must. */
static fsc_status reserve_plane(const band *owner, fsc_scratch *store, const fsc_value *value,
                                fsc_plane *plane, fsc_error *error)
{
    fsc_device *device = owner->executor->device;
    const fsc_status status = fsc_scratch_reserve(device, store, fsc_scratch_size(value), error);
    *plane = fsc_value_plane(value, store->bytes, (ptrdiff_t)fsc_scratch_stride(value),
                             device->backend->memory);
    return status;
}

static fsc_request request_of(const segment *work)
{
    return fsc_request_on(work->chain, &work->options, work->sources);
}

static bool is_batch(const segment *work)
{
    return work->destination.frames > 1;
}

/* What the bands divide: the source's rows, or a batch's frames. */
static int length_of(const segment *work)
{
    return is_batch(work) ? work->destination.frames : work->sources->height;
}

static fsc_plane cut(const segment *work, const fsc_plane *plane, int start, int length)
{
    return is_batch(work) ? fsc_plane_frames(plane, start, length)
                          : fsc_plane_rows(plane, start, length);
}

static bool has_source_size(const segment *work, int source)
{
    return work->sources[source].width == work->sources->width &&
           work->sources[source].height == work->sources->height;
}

static fsc_status filter_band(band *self)
{
    const segment *work = self->work;
    fsc_plane inputs[FSC_MAX_SOURCES];
    for (int index = 0; index < work->source_count; index++) {
        inputs[index] = is_batch(work) || has_source_size(work, index)
                            ? cut(work, &work->sources[index], self->outer_top, self->outer_rows)
                            : work->sources[index];
    }
    fsc_request request = fsc_request_on(work->chain, &work->options, inputs);
    if (!is_batch(work)) {
        request.band =
            (fsc_band){self->outer_top, length_of(work) - self->outer_top - self->outer_rows};
    }
    const fsc_plane place = cut(work, &work->destination, self->outer_top, self->outer_rows);
    const fsc_value output = fsc_plane_value(&place);
    const fsc_status status =
        reserve_plane(self, &self->scratch, &output, &self->result, &self->error);
    return status == FSC_OK ? fsc_executor_execute(self->executor, &request, inputs, &self->result,
                                                   &work->options, &self->error)
                            : status;
}

static fsc_status join_band(band *self)
{
    const fsc_plane kept = cut(self->work, &self->result, self->top - self->outer_top, self->rows);
    fsc_plane place = cut(self->work, &self->work->destination, self->top, self->rows);
    place.units.range = (fsc_range){0, 0};
    return fsc_executor_run(self->executor, NULL, &kept, &place, &plain_copy, &self->error);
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
    int height = length_of(work);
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
        const fsc_request request = request_of(work);
        return fsc_executor_execute(split->bands[0].executor, &request, work->sources,
                                    &work->destination, &work->options, error);
    }
    int count = split->count < length_of(work) ? split->count : length_of(work);
    for (int index = 0; index < count; index++) {
        lay_band(&split->bands[index], work, index, count);
    }
    /* With overlap, one band's result would be another's halo, so all read before any writes. */
    bool overlap = false;
    for (int index = 0; index < work->source_count; index++) {
        overlap |= fsc_planes_overlap(&work->sources[index], &work->destination);
    }
    fsc_status status =
        step_together(split, count, overlap ? filter_band : filter_and_join_band, error);
    if (status == FSC_OK && overlap) {
        status = step_together(split, count, join_band, error);
    }
    work->destination.units = split->bands[0].result.units;
    work->destination.opaque = split->bands[0].result.opaque;
    work->destination.grey = split->bands[0].result.grey;
    return status;
}

/* Whether a stage from `first` on reads anything but the output of the one before it. */
static bool has_branches(const fsc_chain *chain, int first, int end)
{
    bool found = false;
    for (const fsc_stage *stage = chain->stages + first; stage < chain->stages + end; stage++) {
        found |= stage->from.text[0] != '\0' || fsc_stage_reads(stage, FSC_PORT_WITH);
    }
    return found;
}

/* Floats have the widest halos, and any stage may be given them. An input of another size than the
 * source has no rows that match a band's. */
static int halo_of(const segment *work, const fsc_stage *stage)
{
    for (int index = 0; index < work->options.input_count; index++) {
        const char *name = work->options.inputs[index].name;
        if (!has_source_size(work, 1 + index) &&
            (fsc_label_is(&stage->from, name) || fsc_label_is(&stage->with, name))) {
            return FSC_HALO_WHOLE_FRAME;
        }
    }
    return fsc_stage_halo(stage, FSC_SAMPLE_F32);
}

/* Takes as many stages from `first` as can run in one way. Per-pixel stages suit either. Only one
 * frame passes from a segment to the next, so none ends before the last branch. */
static void choose_stages(segment *work, int first, int end)
{
    int total = 0;
    int stage = is_batch(work) ? end : first;
    for (; stage < end; stage++) {
        const int halo = halo_of(work, &work->chain->stages[stage]);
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
static fsc_status wait_for_caller(fsc_split *split, const fsc_plane *source, void *stream,
                                  fsc_error *error)
{
    band *first = &split->bands[0];
    if (!first->executor->device->stream) {
        return FSC_OK;
    }
    const fsc_run_options options = {.size = sizeof options, .stream = stream};
    fsc_plane from = fsc_plane_frame(source, 0);
    from.width = from.height = 1;
    from.stride = llabs(from.stride);
    fsc_value pixel = fsc_plane_value(&from);
    pixel.units.range = (fsc_range){0, 0};
    fsc_plane to;
    const fsc_status status = reserve_plane(first, &first->scratch, &pixel, &to, error);
    return status == FSC_OK ? fsc_executor_run(first->executor, NULL, &from, &to, &options, error)
                            : status;
}

/* Gives a segment that is not the last a destination in its result's own format. */
static fsc_status reserve_between(fsc_split *split, int turn, segment *work, fsc_error *error)
{
    const fsc_request request = request_of(work);
    fsc_value result;
    const fsc_status status = fsc_planner_describe(&split->describer, &request, &result, error);
    return status == FSC_OK ? reserve_plane(split->bands, &split->between[turn % 2], &result,
                                            &work->destination, error)
                            : status;
}

/* Refuses what one device would, before any work, and in terms of whole frames. */
static fsc_status check_run(fsc_split *split, const segment *work, const fsc_plane *destination,
                            fsc_error *error)
{
    const fsc_request request = request_of(work);
    fsc_value result;
    const fsc_status status = fsc_planner_describe(&split->describer, &request, &result, error);
    return status == FSC_OK ? fsc_check_destination(&result, destination, error) : status;
}

fsc_status fsc_split_run(fsc_split *split, const fsc_chain *chain, const fsc_plane *sources,
                         fsc_plane *destination, const fsc_run_options *options, fsc_error *error)
{
    segment work = {.chain = chain, .options = *options, .source_count = 1 + options->input_count};
    memcpy(work.sources, sources, (size_t)work.source_count * sizeof *sources);
    work.options.asynchronous = false;
    work.options.stream = NULL;
    const int end = options->first_stage + options->stage_count;
    fsc_status status = check_run(split, &work, destination, error);
    if (status == FSC_OK) {
        status = wait_for_caller(split, sources, options->stream, error);
    }
    for (int stage = options->first_stage, turn = 0; stage < end && status == FSC_OK; turn++) {
        work.destination = *destination;
        choose_stages(&work, stage, end);
        stage += work.options.stage_count;
        if (stage < end) {
            status = reserve_between(split, turn, &work, error);
        }
        if (status == FSC_OK) {
            status = run_segment(split, &work, error);
        }
        work.sources[0] = work.destination;
    }
    if (status == FSC_OK) {
        *destination = work.destination;
    }
    return status;
}
