#include "viewer/render/inspector.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"
#include "viewer/model/chains.h"
#include "viewer/model/own_units.h"

#include <math.h>

enum { BUDGET_BYTES = 320 << 20, LARGEST_PART_SIDE = 1024, PAUSE_FACTOR = 10 };

static const double SHORTEST_PAUSE_SECONDS = 0.1;

/* Whether it is the output of a stage that runs. */
static bool is_made(const inspection_job *run, int number)
{
    return number > FRAME_SOURCE && number <= run->found.stage_count &&
           run->frames[number].holder == number;
}

/* Describes every frame, up to the first stage that refuses its input. */
static void describe_frames(inspection_job *run)
{
    const picture_set *pictures = &run->task.pictures;
    inspection_findings *found = &run->found;
    found->frames[FRAME_SOURCE] = pictures->source->values;
    while (found->stage_count < fsc_chain_length(run->task.chain) &&
           frames_describe(pictures, run->task.chain, found->stage_count + 1,
                           &found->frames[found->stage_count + 1], NULL) == FSC_OK) {
        found->stage_count++;
    }
    for (int i = 0; i < pictures->input_count; i++) {
        found->frames[FRAME_FIRST_INPUT + i] = pictures->inputs[i].picture->values;
    }
    if (frames_is_input(run->shown[SIDE_ORIGINAL])) {
        const frame_geometry result = found->frames[run->shown[SIDE_RESULT]].geometry;
        frames_place_input(pictures->source, &result,
                           &found->frames[run->shown[SIDE_ORIGINAL]].geometry);
    }
}

/* Works out which frame holds each one's pixels, and for how long they are needed. */
static void follow_branches(inspection_job *run)
{
    const picture_set *pictures = &run->task.pictures;
    const fsc_chain *chain = run->task.chain;
    inspected_frame *frames = run->frames;
    for (int number = 0; number < FRAME_NUMBERS; number++) {
        frames[number] =
            (inspected_frame){.holder = number, .last_reader = -1, .kept = frames[number].kept};
    }
    for (int stage = 0; stage < run->found.stage_count; stage++) {
        const int from = frames_read_by(pictures, chain, stage, FSC_PORT_FROM);
        const int with = frames_read_by(pictures, chain, stage, FSC_PORT_WITH);
        if (from == FRAME_NONE) {
            run->found.stage_count = stage;
            return;
        }
        frames[frames[from].holder].last_reader = stage;
        frames[from].needs_extremes |=
            own_units_follow_input(chain, stage, &run->found.frames[from]);
        if (!fsc_chain_enabled(chain, stage)) {
            frames[stage + 1].holder = frames[from].holder;
        } else if (with != FRAME_NONE) {
            frames[frames[with].holder].last_reader = stage;
        }
    }
}

/* What keeping at most a square of this side of every output would take. */
static double bytes_to_keep(const inspection_job *run, int side)
{
    double bytes = 0;
    for (int number = 0; number < FRAME_NUMBERS; number++) {
        const value_summary *values = &run->found.frames[number];
        if (is_made(run, number)) {
            bytes += fmin(values->geometry.width, side) * fmin(values->geometry.height, side) *
                     (double)fsc_format_pixel_bytes(values->format);
        }
    }
    return bytes;
}

static int part_start(int middle, int side, int size)
{
    return (int)fmin(fmax(middle - side / 2.0, 0), size - side);
}

static void choose_regions(inspection_job *run, view_point position)
{
    int side = bytes_to_keep(run, FSC_MAX_SIDE) <= BUDGET_BYTES ? FSC_MAX_SIDE : LARGEST_PART_SIDE;
    while (bytes_to_keep(run, side) > BUDGET_BYTES) {
        side /= 2;
    }
    for (int number = 0; number < FRAME_NUMBERS; number++) {
        if (!is_made(run, number)) {
            fsc_frame_destroy(&run->frames[number].kept);
            continue;
        }
        const frame_geometry *frame = &run->found.frames[number].geometry;
        int x = 0, y = 0;
        geometry_find_pixel(frame, position, &x, &y);
        view_area *part = &run->frames[number].region;
        part->width = frame->width < side ? frame->width : side;
        part->height = frame->height < side ? frame->height : side;
        part->x = part_start(x, part->width, frame->width);
        part->y = part_start(y, part->height, frame->height);
    }
}

static fsc_status upload_pictures(inspection_job *run, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int number = 0; number < FRAME_NUMBERS && status == FSC_OK; number++) {
        inspected_frame *frame = &run->frames[number];
        const bool needed = frame->last_reader >= 0 || number == run->shown[SIDE_ORIGINAL] ||
                            number == run->shown[SIDE_RESULT];
        if (needed && frames_picture(&run->task.pictures, number)) {
            status = device_upload(run->device, &run->task.pictures, number, &frame->whole, error);
        }
    }
    return status;
}

static bool holds_pixel(const inspection_job *run, view_point position)
{
    for (int number = 0; number <= run->found.stage_count; number++) {
        int x, y;
        if (is_made(run, number) &&
            geometry_find_pixel(&run->found.frames[number].geometry, position, &x, &y) &&
            !view_area_holds(run->frames[number].region, (view_point){x, y})) {
            return false;
        }
    }
    return true;
}

/* As inspector_has_subject, whatever the source. */
static bool has_chain(const inspection_job *run, const inspection_subject *subject)
{
    return chains_same(run->task.chain, subject->chain) &&
           frames_same_inputs(&run->task.pictures, &subject->pictures) &&
           run->shown[SIDE_ORIGINAL] == subject->shown[SIDE_ORIGINAL] &&
           run->shown[SIDE_RESULT] == subject->shown[SIDE_RESULT];
}

bool inspector_has_subject(const stage_inspector *inspector, const inspection_subject *subject)
{
    return has_chain(&inspector->run, subject) &&
           inspector->run.task.pictures.source == subject->pictures.source;
}

bool inspector_wants_run(const stage_inspector *inspector, const inspection_subject *subject)
{
    if (!has_chain(&inspector->run, subject)) {
        return true;
    }
    if (!inspector_has_subject(inspector, subject)) {
        return !subject->pictures.source->is_video ||
               os_clock_seconds() >= inspector->next_video_run;
    }
    return inspector->readable && subject->has_pixel &&
           !holds_pixel(&inspector->run, subject->position);
}

fsc_status inspector_prepare(stage_inspector *inspector, const inspection_subject *subject,
                             const value_summary shown[SIDE_COUNT], fsc_error *error)
{
    inspection_job *run = &inspector->run;
    const picture *original = frames_picture(&subject->pictures, subject->shown[SIDE_ORIGINAL]);
    const bool counted = inspector->readable && original &&
                         original == frames_picture(&run->task.pictures, run->shown[SIDE_ORIGINAL]);
    run->found = (inspection_findings){0};
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        run->found.histograms[side].axis = display_histogram_axis(shown, side);
        run->shown[side] = subject->shown[side];
    }
    if (counted) {
        run->found.histograms[SIDE_ORIGINAL] = inspector->findings.histograms[SIDE_ORIGINAL];
    }
    run->job.run = inspection_job_run;
    run->cancelled = inspector->readable = inspector->pixels_read = false;
    inspector->started = os_clock_seconds();
    const fsc_status status = task_assign(&run->task, &subject->pictures, subject->chain,
                                          fsc_chain_length(subject->chain), error);
    if (status != FSC_OK) {
        return status;
    }
    describe_frames(run);
    follow_branches(run);
    choose_regions(run, subject->position);
    return upload_pictures(run, error);
}

void inspector_finish(stage_inspector *inspector)
{
    double now = os_clock_seconds();
    inspector->next_video_run =
        now + fmax((now - inspector->started) * PAUSE_FACTOR, SHORTEST_PAUSE_SECONDS);
    inspector->readable = inspector->run.job.status == FSC_OK;
    if (inspector->readable) {
        inspector->findings = inspector->run.found;
    }
    if (inspector->run.job.status == FSC_ERROR_CANCELLED) {
        inspector->run.shown[SIDE_RESULT] = FRAME_NONE; /* so that it runs again */
    }
}

static fsc_status read_value(const inspection_job *run, int number, found_pixel *found,
                             fsc_error *error)
{
    const int holder = run->frames[number].holder;
    const picture *whole = frames_picture(&run->task.pictures, holder);
    const fsc_frame *frame = whole ? &whole->frame : &run->frames[holder].kept;
    const view_area region = run->frames[holder].region;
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
    fsc_status status = inspection_copy_part(
        device_main_context(run->device), frame,
        (view_area){found->x - region.x, found->y - region.y, 1, 1}, &copy, error);
    float *value = found->value;
    for (int channel = 0; channel < 4; channel++) {
        value[channel] = sample == FSC_SAMPLE_U8    ? (float)pixel.bytes[channel]
                         : sample == FSC_SAMPLE_U16 ? (float)pixel.words[channel]
                                                    : pixel.floats[channel];
    }
    messages_trace("pixel %d %d after %d: %.9g %.9g %.9g %.9g", found->x, found->y, number,
                   value[0], value[1], value[2], value[3]);
    return status;
}

fsc_status inspector_read_pixel(stage_inspector *inspector, const inspection_subject *subject,
                                bool *changed, fsc_error *error)
{
    const inspection_job *run = &inspector->run;
    const view_point position = subject->position;
    if (!inspector->readable || !subject->has_pixel ||
        (inspector->pixels_read && view_point_equal(inspector->position, position)) ||
        !holds_pixel(run, position)) {
        return FSC_OK;
    }
    inspection_findings *found = &inspector->findings;
    fsc_status status = FSC_OK;
    for (int number = 0; number < FRAME_NUMBERS && status == FSC_OK; number++) {
        found_pixel *pixel = &found->pixels[number];
        const bool wanted = number <= found->stage_count || number == run->shown[SIDE_ORIGINAL];
        pixel->inside = wanted && geometry_find_pixel(&found->frames[number].geometry, position,
                                                      &pixel->x, &pixel->y);
        status = pixel->inside ? read_value(run, number, pixel, error) : FSC_OK;
    }
    found->has_pixels = status == FSC_OK;
    inspector->position = position;
    inspector->pixels_read = *changed = true;
    return status;
}

void inspector_clear(stage_inspector *inspector)
{
    for (int number = 0; number < FRAME_NUMBERS; number++) {
        fsc_frame_destroy(&inspector->run.frames[number].kept);
    }
    task_clear(&inspector->run.task);
    inspector->readable = false;
}
