#include "engine/fusion.h"

#include "filters/lowering.h"

enum { LEVELS = 256 };

static bool is_copy(const fsc_pass *pass)
{
    return pass->operation.kernel == fsc_copy_operation.kernel;
}

static bool takes_points(const fsc_pass *pass)
{
    return pass->tuning == FSC_TUNED_BYTES && !pass->by_channel;
}

/* A pass takes its units from its values, so a copy that changes them cannot be folded away. */
static bool is_foldable(const fsc_plan *plan, const fsc_pass *pass)
{
    return is_copy(pass) && fsc_units_equal(&plan->values[pass->input].value.units,
                                            &plan->values[pass->output].value.units);
}

/* Removes the passes whose output has been set to FSC_NO_VALUE. */
static void close_gaps(fsc_plan *plan)
{
    int kept = 0;
    for (int index = 0; index < plan->pass_count; index++) {
        if (plan->passes[index].output != FSC_NO_VALUE) {
            plan->values[plan->passes[index].output].writer = kept;
            plan->passes[kept++] = plan->passes[index];
        }
    }
    plan->pass_count = kept;
}

/* From the last pass back, so that one which nothing reads adds no readers of its own. */
void fsc_drop_unused_passes(fsc_plan *plan)
{
    plan->values[plan->result].readers = 1;
    for (int index = plan->pass_count - 1; index >= 0; index--) {
        fsc_pass *pass = &plan->passes[index];
        if (plan->values[pass->output].readers == 0) {
            pass->output = FSC_NO_VALUE;
            continue;
        }
        plan->values[pass->input].readers++;
        if (pass->second != FSC_NO_VALUE) {
            plan->values[pass->second].readers++;
        }
    }
    close_gaps(plan);
}

/* Gives `writer` the output and the stages of the pass that follows it, which is then dropped. */
static void take_over(fsc_plan *plan, fsc_pass *writer, fsc_pass *next)
{
    writer->stages |= next->stages;
    writer->output = next->output;
    plan->values[next->output].writer = (int)(writer - plan->passes);
    next->output = FSC_NO_VALUE;
}

void fsc_append_passes(fsc_plan *plan)
{
    for (fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        const fsc_plan_value *input = &plan->values[pass->input];
        if (!pass->operation.append || pass->input < plan->source_count || input->readers > 1) {
            continue;
        }
        fsc_pass *writer = &plan->passes[input->writer];
        if (writer->operation.kernel == pass->operation.kernel && writer->tuning == pass->tuning &&
            pass->operation.append(plan->constants + writer->settings,
                                   plan->constants + pass->settings)) {
            take_over(plan, writer, pass);
        }
    }
    close_gaps(plan);
}

/* Makes `point` end in one more table. A table that changes nothing is left out. */
static void append_table(fsc_point *point, const uint8_t table[LEVELS])
{
    uint8_t *composed = point->has_luma ? point->grey_table : point->colour_table;
    bool *used = point->has_luma ? &point->has_grey_table : &point->has_colour_table;
    bool changes = false;
    for (int level = 0; level < LEVELS; level++) {
        composed[level] = table[*used ? composed[level] : level];
        changes |= composed[level] != level;
    }
    *used = changes;
}

/* At most one of the two takes the luma, since what follows that is known to be grey. */
static void append_point(fsc_point *point, const fsc_point *next)
{
    if (next->has_colour_table) {
        append_table(point, next->colour_table);
    }
    point->has_luma |= next->has_luma;
    if (next->has_grey_table) {
        append_table(point, next->grey_table);
    }
}

static void run_on_every_level(const fsc_plan *plan, const fsc_pass *pass, uint8_t table[LEVELS])
{
    uint8_t ramp[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        ramp[level] = (uint8_t)level;
    }
    fsc_value row = {.width = LEVELS, .height = 1, .frames = 1, .layout = FSC_LAYOUT_GREY};
    fsc_job job = fsc_plan_job(plan, pass);
    row.units = plan->values[pass->input].value.units;
    job.source = fsc_value_plane(&row, ramp, LEVELS, FSC_MEMORY_HOST);
    row.units = plan->values[pass->output].value.units;
    job.destination = fsc_value_plane(&row, table, LEVELS, FSC_MEMORY_HOST);
    job.kernel->run_row(&job, NULL, FSC_PIXEL_STEP, 0, LEVELS);
}

void fsc_make_tables(fsc_plan *plan)
{
    for (fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        if (!takes_points(pass) || !pass->operation.maps_levels) {
            continue;
        }
        uint8_t table[LEVELS];
        run_on_every_level(plan, pass, table);
        fsc_point *point = fsc_plan_point(plan, pass->before);
        /* The luma's weights sum to one, so it would leave grey as it is. */
        point->has_luma = pass->operation.reads_luma && !plan->values[pass->input].value.grey;
        append_table(point, table);
        pass->operation = fsc_copy_operation;
        pass->grey |= point->has_luma && plan->values[pass->input].value.opaque;
    }
}

/* The pass that writes a value, if none but `reader` reads it, and so it may be changed to suit
 * that one. Both must take points. */
static fsc_pass *private_writer(const fsc_plan *plan, const fsc_pass *reader, int value)
{
    if (value < plan->source_count || !takes_points(reader)) {
        return NULL;
    }
    const fsc_plan_value *entry = &plan->values[value];
    fsc_pass *writer = &plan->passes[entry->writer];
    const int own_reads = (reader->input == value) + (reader->second == value);
    return entry->readers == own_reads && takes_points(writer) ? writer : NULL;
}

static void fold_into_writer(fsc_plan *plan, fsc_pass *copy, fsc_pass *writer)
{
    /* A copy keeps all its work in `before`, from where it can move on to a later pass. */
    append_point(fsc_plan_point(plan, is_copy(writer) ? writer->before : writer->after),
                 fsc_plan_point(plan, copy->before));
    writer->grey = is_copy(writer) ? copy->grey : writer->grey;
    take_over(plan, writer, copy);
}

/* The reader may have the copy's output as either of its inputs, or as both. */
static void fold_into_reader(fsc_plan *plan, fsc_pass *copy, fsc_pass *reader)
{
    const fsc_point *point = fsc_plan_point(plan, copy->before);
    if (reader->input == copy->output) {
        fsc_point *before = fsc_plan_point(plan, reader->before);
        *before = *point;
        if (reader->operation.reads_luma && before->has_luma && !before->has_grey_table) {
            before->has_luma = false; /* the reader takes it anyway */
            reader->grey = false;
        }
        reader->input = copy->input;
    }
    if (reader->second == copy->output) {
        *fsc_plan_point(plan, reader->before_second) = *point;
        reader->second = copy->input;
    }
    plan->values[copy->input].readers += plan->values[copy->output].readers - 1;
    reader->stages |= copy->stages;
    copy->output = FSC_NO_VALUE;
}

static void fuse_with_writer(fsc_plan *plan, fsc_pass *pass, int value)
{
    fsc_pass *writer = private_writer(plan, pass, value);
    if (writer && is_foldable(plan, pass)) {
        fold_into_writer(plan, pass, writer);
    } else if (writer && is_foldable(plan, writer) && !is_copy(pass)) {
        fold_into_reader(plan, writer, pass);
    }
}

void fsc_fuse_tables(fsc_plan *plan)
{
    for (fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        const int second = pass->second == pass->input ? FSC_NO_VALUE : pass->second;
        fuse_with_writer(plan, pass, pass->input);
        fuse_with_writer(plan, pass, second);
    }
    close_gaps(plan);
}

static bool has_no_point(const fsc_plan *plan, size_t offset)
{
    return fsc_point_is_identity(fsc_plan_point(plan, offset));
}

void fsc_take_luma_early(fsc_plan *plan)
{
    for (const fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        plan->values[pass->input].luma_readers +=
            pass->operation.reads_luma && has_no_point(plan, pass->before);
        if (pass->operation.onto_second) {
            plan->values[pass->second].luma_readers += has_no_point(plan, pass->before_second);
        }
    }
    for (fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        pass->grey |= plan->values[pass->input].value.layout == FSC_LAYOUT_GREY;
        fsc_plan_value *output = &plan->values[pass->output];
        if (takes_points(pass) && output->value.opaque && !output->value.grey &&
            output->luma_readers == output->readers) {
            fsc_plan_point(plan, pass->after)->has_luma = true;
            output->value.grey = true;
            output->value.layout = FSC_LAYOUT_GREY;
        }
    }
}

bool fsc_plan_is_copy(const fsc_plan *plan)
{
    const fsc_pass *first = &plan->passes[0];
    return plan->pass_count == 1 && is_copy(first) && first->input == FSC_SOURCE_VALUE &&
           plan->values[first->input].value.layout == plan->values[first->output].value.layout &&
           plan->values[first->input].value.frames == plan->values[first->output].value.frames &&
           has_no_point(plan, first->before);
}
