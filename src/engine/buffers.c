/* Passes are visited from the last to the first, so a value is first met where its life ends. It
 * takes the first buffer that is free from there back to its writer. The destination is tried
 * before any scratch, so a plain line of passes alternates between it and one scratch buffer. */
#include "engine/buffers.h"

#include "base/arithmetic.h"

enum { ROW_ALIGNMENT = 128, UNASSIGNED = -3, BEFORE_FIRST_PASS = -1 };

typedef struct assignment {
    fsc_plan *plan;
    const fsc_run_planes *planes;
    bool overlap;
    size_t *sizes;
    int count;
    /* For each buffer, the pass that writes the earliest value that it has been given so far. */
    int taken_from[FSC_MAX_BUFFERS];
    int destination_taken_from;
} assignment;

size_t fsc_scratch_stride(const fsc_value *value)
{
    return fsc_round_up(fsc_value_row_bytes(value), ROW_ALIGNMENT);
}

size_t fsc_scratch_size(const fsc_value *value)
{
    return fsc_scratch_stride(value) * (size_t)value->height *
           (size_t)fsc_layout_planes(value->layout) * (size_t)value->frames;
}

static void put_in_scratch(assignment *work, fsc_plan_value *entry, int first_pass, int last_pass)
{
    int buffer = 0;
    while (buffer < work->count && work->taken_from[buffer] <= last_pass) {
        buffer++;
    }
    if (buffer == work->count) {
        work->sizes[work->count++] = 0;
    }
    const size_t size = fsc_scratch_size(&entry->value);
    work->sizes[buffer] = size > work->sizes[buffer] ? size : work->sizes[buffer];
    work->taken_from[buffer] = first_pass;
    entry->buffer = buffer;
}

/* A destination that overlaps a source is written by the last pass alone, so a run that fails
 * before then has not harmed the source. */
static bool may_pass_through_destination(const assignment *work, const fsc_value *value)
{
    const fsc_plane *destination = &work->planes->destination;
    return work->planes->destination_accessible && !work->overlap &&
           fsc_plane_has_whole_words(destination) &&
           fsc_layout_planes(value->layout) <= fsc_layout_planes(destination->layout) &&
           value->height <= destination->height &&
           fsc_round_up(fsc_value_row_bytes(value), 4) <= fsc_plane_row_bytes(destination);
}

static void place_input(assignment *work, int value, int reader)
{
    if (value == FSC_NO_VALUE || work->plan->values[value].buffer != UNASSIGNED) {
        return;
    }
    fsc_plan_value *entry = &work->plan->values[value];
    if (value < work->plan->source_count) {
        put_in_scratch(work, entry, BEFORE_FIRST_PASS, reader);
    } else if (reader < work->destination_taken_from &&
               may_pass_through_destination(work, &entry->value)) {
        entry->buffer = FSC_IN_DESTINATION;
        work->destination_taken_from = entry->writer;
    } else {
        put_in_scratch(work, entry, entry->writer, reader);
    }
}

/* Whether the last pass would spoil pixels of this input that it has yet to read. */
static bool would_overwrite(const assignment *work, const fsc_pass *last, int input)
{
    if (input == FSC_NO_VALUE || work->plan->values[input].buffer != FSC_IN_SOURCE) {
        return false;
    }
    const fsc_plane *source = &work->planes->sources[input];
    const fsc_plane *destination = &work->planes->destination;
    const bool same_pixels =
        source->pixels == destination->pixels && source->stride == destination->stride &&
        source->frames == destination->frames &&
        source->frame_stride == destination->frame_stride &&
        source->layout == destination->layout && source->sample == destination->sample &&
        source->channel_stride == destination->channel_stride;
    return fsc_planes_overlap(source, destination) && !(last->operation.in_place && same_pixels);
}

int fsc_assign_buffers(fsc_plan *plan, const fsc_run_planes *planes, size_t sizes[FSC_MAX_BUFFERS])
{
    const int last = plan->pass_count - 1;
    assignment work = {
        .plan = plan, .planes = planes, .sizes = sizes, .destination_taken_from = last};
    for (int value = 0; value < plan->value_count; value++) {
        plan->values[value].buffer = UNASSIGNED;
    }
    for (int source = 0; source < plan->source_count; source++) {
        work.overlap |= fsc_planes_overlap(&planes->sources[source], &planes->destination);
        plan->values[source].buffer =
            planes->source_accessible[source] ? FSC_IN_SOURCE : UNASSIGNED;
    }
    const fsc_pass *final = &plan->passes[last];
    if (planes->destination_accessible && !would_overwrite(&work, final, final->input) &&
        !would_overwrite(&work, final, final->second)) {
        plan->values[plan->result].buffer = FSC_IN_DESTINATION;
    } else {
        put_in_scratch(&work, &plan->values[plan->result], last, last);
    }
    for (int index = last; index >= 0; index--) {
        place_input(&work, plan->passes[index].input, index);
        place_input(&work, plan->passes[index].second, index);
    }
    return work.count;
}
