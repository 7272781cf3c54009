/* The API's objects. The chain and its measuring are one plan, whose result is a table with room
 * for a certain number. If there prove to be more, it runs again with room for them, and the list
 * asks for that much from then on. */
#include <filterscope/objects.h>

#include <string.h>

#include "base/frame.h"
#include "base/options.h"
#include "chain/names.h"
#include "engine/context.h"
#include "engine/outlines.h"
#include "filters/branches.h"
#include "filters/statistics.h"
#include "platform/memory.h"

/* A GPU fills pinned memory several times faster, but pinning is slow and the memory is scarce. */
enum { FEWEST_WORTH_PINNING = 2048, MOST_PINNED_BYTES = 256 << 20 };

struct fsc_objects {
    uint8_t *table;
    fsc_memory memory; /* the host's, pinned or not */
    size_t table_size;
    const fsc_object *objects; /* within the table */
    int count;
    uint32_t expected; /* the count of the last search, with some to spare */
    uint32_t room;     /* the least that a table should have */
    bool outlined;
    fsc_outlines outlines;
};

typedef struct search {
    fsc_context *context;
    fsc_objects *list;
    fsc_run_options options;
    fsc_request request;
    fsc_plane sources[FSC_MAX_SOURCES];
    fsc_object_table layout;
    uint32_t count;
} search;

static fsc_status no_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for the list of objects");
}

fsc_status fsc_objects_create(fsc_objects **objects, fsc_error *error)
{
    if (!objects) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the list of objects");
    }
    *objects = calloc(1, sizeof **objects);
    return *objects ? FSC_OK : no_memory(error);
}

static void release_table(fsc_objects *list)
{
    fsc_backend_of_memory(list->memory)->release(list->table, list->memory);
    list->table = NULL;
    list->table_size = 0;
}

void fsc_objects_destroy(fsc_objects *objects)
{
    if (objects) {
        release_table(objects);
        fsc_outlines_free(&objects->outlines);
        free(objects);
    }
}

static fsc_status reserve_table(fsc_objects *list, fsc_device *device, size_t size,
                                fsc_error *error)
{
    const bool pin = device->backend == fsc_backend_of_memory(FSC_MEMORY_PINNED) &&
                     list->expected >= FEWEST_WORTH_PINNING && size <= MOST_PINNED_BYTES;
    if (size <= list->table_size && (!pin || list->memory == FSC_MEMORY_PINNED)) {
        return FSC_OK;
    }
    release_table(list);
    void *bytes = NULL;
    const bool pinned =
        pin && device->backend->allocate(device, FSC_MEMORY_PINNED, size, &bytes, NULL) == FSC_OK;
    list->memory = pinned ? FSC_MEMORY_PINNED : FSC_MEMORY_HOST;
    list->table = pinned ? bytes : os_allocate_aligned(size);
    list->table_size = list->table ? size : 0;
    return list->table ? FSC_OK : no_memory(error);
}

/* The table's rows, from the top, that hold this many objects. */
static int rows_for(const search *work, const fsc_plane *table, uint32_t count)
{
    const size_t row = (size_t)table->stride;
    const size_t held = count < work->layout.capacity ? count : work->layout.capacity;
    return (int)((work->layout.objects_offset + held * sizeof(fsc_object) + row - 1) / row);
}

/* Waits for the device, too. */
static fsc_status read_rows(const search *work, const fsc_plane *table, int top, int bottom,
                            fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .stream = work->options.stream};
    const fsc_plane from = fsc_plane_rows(table, top, bottom - top);
    fsc_plane to = from;
    to.pixels = work->list->table + top * table->stride;
    to.memory = work->list->memory;
    to.units.range = (fsc_range){0, 0};
    return fsc_executor_run(work->context->executors, NULL, &from, &to, &options, error);
}

static uint32_t count_in(const fsc_objects *list)
{
    uint32_t count = 0;
    memcpy(&count, list->table, sizeof count);
    return count;
}

/* One transfer is enough unless the count has grown since the last search. */
static fsc_status read_back(const search *work, const fsc_plane *table, fsc_error *error)
{
    const int expected = rows_for(work, table, work->list->expected);
    const fsc_status status = read_rows(work, table, 0, expected, error);
    if (status != FSC_OK || count_in(work->list) > work->layout.capacity) {
        return status;
    }
    const int needed = rows_for(work, table, count_in(work->list));
    return needed > expected ? read_rows(work, table, expected, needed, error) : FSC_OK;
}

/* Sets the search's layout and count. The list then has the table, if the objects fit. */
static fsc_status fill_table(search *work, fsc_error *error)
{
    fsc_executor *executor = work->context->executors;
    const fsc_plan *plan = &executor->planner.plan;
    fsc_value value = fsc_statistics_row(FSC_SAMPLE_U16, 0);
    work->request.statistic.values[FSC_OBJECTS_ROOM] = work->list->room;
    fsc_status status = fsc_executor_plan(executor, &work->request, &value, error);
    if (status != FSC_OK) {
        return status;
    }
    value = plan->values[plan->result].value;
    work->layout = fsc_object_table_in(plan);
    const size_t size = fsc_scratch_size(&value);
    const fsc_memory memory = fsc_context_memory(work->context);
    const bool on_host = memory == FSC_MEMORY_HOST;
    status = reserve_table(work->list, executor->device, size, error);
    if (status == FSC_OK && !on_host) {
        status = fsc_scratch_reserve(executor->device, &work->context->object_table, size, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    fsc_plane table =
        fsc_value_plane(&value, on_host ? work->list->table : work->context->object_table.bytes,
                        (ptrdiff_t)fsc_scratch_stride(&value), memory);
    status = fsc_executor_execute(executor, &work->request, work->sources, &table, &work->options,
                                  error);
    if (status == FSC_OK && !on_host) {
        status = read_back(work, &table, error);
    }
    work->count = status == FSC_OK ? count_in(work->list) : 0;
    return status;
}

static fsc_status fill_list(search *work, fsc_error *error)
{
    fsc_objects *list = work->list;
    const fsc_object_table *layout = &work->layout;
    do {
        const fsc_status status = fill_table(work, error);
        if (status != FSC_OK) {
            return status;
        }
        list->expected = work->count + work->count / 8;
        list->room = work->count > layout->capacity ? work->count + work->count / 2 : list->room;
    } while (work->count > layout->capacity);
    const fsc_bit_mask mask = {(const uint32_t *)(list->table + FSC_TABLE_MASK_OFFSET),
                               layout->mask_columns, layout->width, layout->height};
    list->objects = (const fsc_object *)(list->table + layout->objects_offset);
    list->outlined = mask.columns > 0;
    if (list->outlined &&
        !fsc_outlines_trace(&list->outlines, &mask, list->objects, (int)work->count)) {
        return no_memory(error);
    }
    list->count = (int)work->count;
    return FSC_OK;
}

static fsc_status read_statistic(const fsc_object_options *given, fsc_stage *statistic,
                                 fsc_error *error)
{
    fsc_object_options options;
    const fsc_status status = fsc_options_read(given, &options, sizeof options, error);
    if (status != FSC_OK) {
        return status;
    }
    *statistic = (fsc_stage){.descriptor = &fsc_objects_statistic,
                             .enabled = true,
                             .values[FSC_OBJECTS_WITH_MASK] = options.outlines};
    if (options.values && !fsc_label_read(options.values, &statistic->with)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the values need " FSC_LABEL_RULE ", not \"%s\"",
                        fsc_excerpt_of(options.values).text);
    }
    return FSC_OK;
}

fsc_status fsc_find_objects(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                            const fsc_run_options *run_options, const fsc_object_options *options,
                            fsc_objects *objects, fsc_error *error)
{
    if (objects) {
        objects->count = 0;
    }
    if (!context || !objects) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "finding objects needs a context and a list");
    }
    search work = {.context = context, .list = objects};
    fsc_status status = fsc_run_options_read(chain, run_options, &work.options, error);
    if (status == FSC_OK) {
        status = fsc_frame_check(source, "source", error);
    }
    if (status == FSC_OK) {
        status = fsc_inputs_check(&work.options, true, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const fsc_plane plane = fsc_frame_plane(source, &work.options.source_units);
    const fsc_value value = fsc_plane_value(&plane);
    fsc_source_planes(&work.options, &plane, work.sources);
    work.request = fsc_request_for(chain, &work.options, &value);
    work.options.asynchronous = true; /* reading back waits */
    status = read_statistic(options, &work.request.statistic, error);
    return status == FSC_OK ? fill_list(&work, error) : status;
}

int fsc_objects_count(const fsc_objects *objects)
{
    return objects ? objects->count : 0;
}

const fsc_object *fsc_objects_at(const fsc_objects *objects, int index)
{
    return index >= 0 && index < fsc_objects_count(objects) ? objects->objects + index : NULL;
}

const fsc_position *fsc_objects_outline(const fsc_objects *objects, int index, int *length)
{
    const bool exists = fsc_objects_at(objects, index) && objects->outlined;
    const size_t *starts = exists ? objects->outlines.starts + index : NULL;
    if (length) {
        *length = exists ? (int)(starts[1] - starts[0]) : 0;
    }
    return exists ? objects->outlines.positions + starts[0] : NULL;
}
