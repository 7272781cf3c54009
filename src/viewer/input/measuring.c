#include "viewer/input/measuring.h"

static fsc_status need_objects(const workbench *bench, fsc_error *error)
{
    if (!workbench_shows_objects(bench)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the objects are not on show");
    }
    return FSC_OK;
}

fsc_status measuring_step_object(workbench *bench, int direction, fsc_error *error)
{
    const object_finder *objects = &bench->objects;
    const int row = objects->has_selection ? objects->selected_row + direction : 0;
    const fsc_status status = need_objects(bench, error);
    if (status == FSC_OK && row >= 0 && row < objects->found.count) {
        workbench_choose_object(bench, row);
    }
    return status;
}

static fsc_status set_order(workbench *bench, object_order order, fsc_error *error)
{
    const fsc_status status = need_objects(bench, error);
    if (status == FSC_OK) {
        bench->objects.order = order;
    }
    return status;
}

fsc_status measuring_sort_by_next(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const object_column next = (bench->objects.order.column + 1) % COLUMN_COUNT;
    return set_order(bench, (object_order){next, false}, error);
}

fsc_status measuring_reverse_order(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const object_order order = bench->objects.order;
    return set_order(bench, (object_order){order.column, !order.descending}, error);
}

fsc_status measuring_save_objects(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    frame_task task = {0};
    const fsc_status status = workbench_result_task(bench, &task, error);
    if (status != FSC_OK) {
        return status;
    }
    const char *path = bench->browser ? browser_path(bench->browser) : NULL;
    if (saver_save_objects(bench->saver, &task, path ? path : bench->source->name,
                           bench->objects.order, bench->devices, error) != FSC_OK) {
        saver_report_failure(bench->saver, error);
    }
    task_clear(&task);
    return FSC_OK;
}

fsc_status measuring_toggle_line(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (!bench->has_panel) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this build has no panel to plot in");
    }
    bench->tool = bench->tool == TOOL_LINE ? TOOL_NONE : TOOL_LINE;
    bench->panel |= bench->tool == TOOL_LINE;
    return FSC_OK;
}

fsc_status measuring_open_input(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const file_request request = {ASK_FILE, "Open a second image",
                                  .wanted = image_has_known_extension,
                                  .answer = workbench_open_input};
    return workbench_ask_file(bench, &request, error);
}

fsc_status measuring_keep_input(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    return workbench_keep_input(bench, error);
}

static fsc_status need_input(const workbench *bench, fsc_error *error)
{
    return bench->inputs.count > 0 ? FSC_OK
                                   : fsc_fail(error, FSC_ERROR_ARGUMENT, "no other input is open");
}

int measuring_input_to_close(const workbench *bench)
{
    return frames_is_input(bench->reference) ? bench->reference - FRAME_FIRST_INPUT
                                             : bench->inputs.count - 1;
}

fsc_status measuring_close_input(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const fsc_status status = need_input(bench, error);
    if (status == FSC_OK) {
        workbench_close_input(bench, measuring_input_to_close(bench));
    }
    return status;
}

void measuring_compare_with(workbench *bench, int frame)
{
    bench->reference = frame;
    bench->compare = bench->compare == COMPARE_NOTHING ? COMPARE_WIPE : bench->compare;
}

fsc_status measuring_change_reference(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const int next = frames_is_input(bench->reference) ? bench->reference + 1 : FRAME_FIRST_INPUT;
    const fsc_status status = need_input(bench, error);
    if (status == FSC_OK) {
        measuring_compare_with(
            bench, next < FRAME_FIRST_INPUT + bench->inputs.count ? next : FRAME_SOURCE);
    }
    return status;
}
