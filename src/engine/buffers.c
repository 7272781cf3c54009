/* A value lives from its writer to its last reader. The destination is tried first, from the last
 * pass back, so a plain line of passes alternates between it and one scratch buffer. The other
 * values each take the first scratch buffer that is free for their whole life. The largest choose
 * first, or a small value with a long life could keep them out of a buffer that has their size. */
#include "engine/buffers.h"

#include "base/arithmetic.h"

enum { ROW_ALIGNMENT = 128, UNUSED = -3, NEEDS_SCRATCH = -4, BEFORE_FIRST_PASS = -1 };

typedef struct assignment {
    fsc_plan *plan;
    const fsc_run_planes *planes;
    bool overlap;
    /* The pass that writes the earliest value that the destination has been given so far. */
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

/* The sources, and then each pass's output. */
static fsc_plan_value *value_in_order(const fsc_plan *plan, int index)
{
    const int pass = index - plan->source_count;
    return &plan->values[pass < 0 ? index : plan->passes[pass].output];
}

static int first_pass_of(const fsc_plan *plan, const fsc_plan_value *entry)
{
    return entry < plan->values + plan->source_count ? BEFORE_FIRST_PASS : entry->writer;
}

static int first_free_buffer(const fsc_plan *plan, const fsc_plan_value *entry)
{
    bool taken[FSC_MAX_BUFFERS] = {false};
    for (const fsc_plan_value *other = plan->values; other < plan->values + plan->value_count;
         other++) {
        if (other->buffer >= 0 && first_pass_of(plan, other) <= entry->last_reader &&
            first_pass_of(plan, entry) <= other->last_reader) {
            taken[other->buffer] = true;
        }
    }
    int buffer = 0;
    while (taken[buffer]) {
        buffer++;
    }
    return buffer;
}

/* Of the values that still need scratch, or 0 if there are none. */
static size_t largest_size(const fsc_plan *plan)
{
    size_t largest = 0;
    for (int value = 0; value < plan->value_count; value++) {
        const fsc_plan_value *entry = &plan->values[value];
        const size_t size = entry->buffer == NEEDS_SCRATCH ? fsc_scratch_size(&entry->value) : 0;
        largest = size > largest ? size : largest;
    }
    return largest;
}

/* Values of one size choose in the order of their writers, which needs the fewest buffers. */
static int share_scratch(fsc_plan *plan, size_t sizes[FSC_MAX_BUFFERS])
{
    int count = 0;
    for (size_t size = largest_size(plan); size > 0; size = largest_size(plan)) {
        for (int index = 0; index < plan->source_count + plan->pass_count; index++) {
            fsc_plan_value *entry = value_in_order(plan, index);
            if (entry->buffer != NEEDS_SCRATCH || fsc_scratch_size(&entry->value) != size) {
                continue;
            }
            entry->buffer = first_free_buffer(plan, entry);
            if (entry->buffer == count) {
                sizes[count++] = size;
            }
        }
    }
    return count;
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

/* Readers come from the last to the first, so a value is first met where its life ends. */
static void place_input(assignment *work, int value, int reader)
{
    if (value == FSC_NO_VALUE || work->plan->values[value].buffer != UNUSED) {
        return;
    }
    fsc_plan_value *entry = &work->plan->values[value];
    entry->last_reader = reader;
    entry->buffer = NEEDS_SCRATCH;
    if (value >= work->plan->source_count && reader < work->destination_taken_from &&
        may_pass_through_destination(work, &entry->value)) {
        entry->buffer = FSC_IN_DESTINATION;
        work->destination_taken_from = entry->writer;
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
    assignment work = {.plan = plan, .planes = planes, .destination_taken_from = last};
    for (int value = 0; value < plan->value_count; value++) {
        plan->values[value].buffer = UNUSED;
    }
    for (int source = 0; source < plan->source_count; source++) {
        work.overlap |= fsc_planes_overlap(&planes->sources[source], &planes->destination);
        plan->values[source].buffer = planes->source_accessible[source] ? FSC_IN_SOURCE : UNUSED;
    }
    const fsc_pass *final = &plan->passes[last];
    const bool direct = planes->destination_accessible &&
                        !would_overwrite(&work, final, final->input) &&
                        !would_overwrite(&work, final, final->second);
    plan->values[plan->result].buffer = direct ? FSC_IN_DESTINATION : NEEDS_SCRATCH;
    plan->values[plan->result].last_reader = last;
    for (int index = last; index >= 0; index--) {
        place_input(&work, plan->passes[index].input, index);
        place_input(&work, plan->passes[index].second, index);
    }
    return share_scratch(plan, sizes);
}
