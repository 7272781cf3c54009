#include "viewer/input/editing.h"

#include "viewer/model/chains.h"
#include "viewer/model/own_units.h"

#include <float.h>
#include <math.h>

static int wrap_index(int index, int count)
{
    return (index % count + count) % count;
}

static const fsc_filter *selected_filter(const workbench *bench)
{
    return fsc_chain_filter(workbench_chain(bench), bench->stage);
}

static fsc_status need_stage(const workbench *bench, fsc_error *error)
{
    return selected_filter(bench) ? FSC_OK
                                  : fsc_fail(error, FSC_ERROR_ARGUMENT, "the chain has no stages");
}

static fsc_status need_parameter(const workbench *bench, fsc_error *error)
{
    const fsc_filter *filter = selected_filter(bench);
    if (filter && filter->parameter_count == 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%s has no parameters", filter->name);
    }
    return need_stage(bench, error);
}

static bool panel_is_shown(const workbench *bench)
{
    return bench->panel && bench->has_panel;
}

/* Names the selected stage and parameter in a notice, if there is no panel to show them. */
static void announce_selection(workbench *bench)
{
    const fsc_filter *filter = selected_filter(bench);
    if (!filter || panel_is_shown(bench)) {
        return;
    }
    const fsc_parameter *parameter = fsc_filter_parameter(filter, bench->parameter);
    messages_notice(&bench->notices, NOTICE_HINT, "Stage %d: %s %s", bench->stage + 1, filter->name,
                    parameter ? parameter->name : "");
}

fsc_status editing_toggle_stage(workbench *bench, int stage, fsc_error *error)
{
    fsc_chain *chain = workbench_chain(bench);
    if (stage >= fsc_chain_length(chain)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the chain has no stage %d", stage + 1);
    }
    return fsc_chain_enable(chain, stage, !fsc_chain_enabled(chain, stage), error);
}

fsc_status editing_toggle_all(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    fsc_chain *chain = workbench_chain(bench);
    uint64_t enabled = chains_enabled(chain);
    chains_enable(chain, enabled ? 0 : bench->enabled_before);
    if (!enabled && !chains_enabled(chain)) {
        chains_enable(chain, UINT64_MAX);
    }
    bench->enabled_before = enabled;
    return need_stage(bench, error);
}

fsc_status editing_select_stage(workbench *bench, int direction, fsc_error *error)
{
    bool view_follows = bench->viewed_stage == bench->stage;
    workbench_select(bench, bench->stage + direction);
    if (view_follows) {
        bench->viewed_stage = bench->stage;
    }
    announce_selection(bench);
    return need_stage(bench, error);
}

fsc_status editing_select_parameter(workbench *bench, int direction, fsc_error *error)
{
    fsc_status status = need_parameter(bench, error);
    if (status != FSC_OK) {
        return status;
    }
    bench->parameter =
        wrap_index(bench->parameter + direction, selected_filter(bench)->parameter_count);
    announce_selection(bench);
    return FSC_OK;
}

static fsc_status step_number(workbench *bench, int steps, fsc_error *error)
{
    fsc_chain *chain = workbench_chain(bench);
    const shown_parameter shown =
        own_units_describe(bench, bench->stage, bench->parameter, (fsc_range){0});
    const char *name = shown.parameter->name;
    double value = own_units_shown(&shown, fsc_chain_get(chain, bench->stage, name));
    if (shown.follows_image) {
        /* A limit that is far outside the image's values would take too many steps to leave. */
        if (shown.parameter->scale == FSC_SCALE_OWN_UNITS && fabs(value) >= FLT_MAX / 2) {
            value = value < 0 ? shown.slider_start : shown.slider_end;
        }
        value = round(value / shown.grain) * shown.grain;
    }
    double change = steps * shown.step;
    double next = own_units_stored(&shown, value + change);
    /* Step over 0 where it is not allowed, as for a divisor. */
    if (next == 0 && fsc_chain_set(chain, bench->stage, name, next, NULL) != FSC_OK) {
        next = own_units_stored(&shown, change);
    }
    if (shown.follows_image && !panel_is_shown(bench)) {
        char text[32] = "";
        own_units_append(&shown, next, text, sizeof text);
        messages_notice(&bench->notices, NOTICE_HINT, "%s is %s in the image's units", name, text);
    }
    return fsc_chain_set(chain, bench->stage, name, next, error);
}

fsc_status editing_step_parameter(workbench *bench, int steps, fsc_error *error)
{
    fsc_status status = need_parameter(bench, error);
    if (status != FSC_OK) {
        return status;
    }
    const fsc_filter *filter = selected_filter(bench);
    const fsc_parameter *parameter = fsc_filter_parameter(filter, bench->parameter);
    if (parameter->type == FSC_PARAMETER_MATRIX && bench->parameter + 1 < filter->parameter_count) {
        parameter = fsc_filter_parameter(filter, ++bench->parameter);
    }

    fsc_chain *chain = workbench_chain(bench);
    double value = fsc_chain_get(chain, bench->stage, parameter->name);
    if (parameter->type == FSC_PARAMETER_BOOLEAN || parameter->type == FSC_PARAMETER_CHOICE) {
        int choice = wrap_index((int)value + (steps > 0 ? 1 : -1), (int)parameter->maximum + 1);
        return fsc_chain_set(chain, bench->stage, parameter->name, choice, error);
    }
    return step_number(bench, steps, error);
}

fsc_status editing_add_stage(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (bench->has_panel) {
        workbench_list_filters(bench);
        bench->dialog = DIALOG_FILTERS;
        return FSC_OK;
    }
    fsc_status status = workbench_add_stage(bench, fsc_filter_at(0)->name, error);
    announce_selection(bench);
    return status;
}

fsc_status editing_change_filter(workbench *bench, int direction, fsc_error *error)
{
    fsc_status status = need_stage(bench, error);
    if (status != FSC_OK) {
        return status;
    }
    workbench_list_filters(bench);
    const int count = workbench_filter_count(bench);
    int index = 0;
    while (index < count && workbench_filter_at(bench, index) != selected_filter(bench)) {
        index++;
    }
    const fsc_filter *next = workbench_filter_at(bench, wrap_index(index + direction, count));
    status = chains_change_filter(workbench_filter_set(bench), workbench_chain(bench), bench->stage,
                                  next->name, error);
    bench->parameter = 0;
    announce_selection(bench);
    return status;
}

fsc_status editing_remove_stage(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    fsc_status status = need_stage(bench, error);
    if (status != FSC_OK) {
        return status;
    }
    if (bench->viewed_stage >= bench->stage) {
        bench->viewed_stage =
            bench->viewed_stage == bench->stage ? WHOLE_CHAIN : bench->viewed_stage - 1;
    }
    bench->parameter = 0;
    bench->tool = bench->tool == TOOL_STAGE ? TOOL_NONE : bench->tool;
    return fsc_chain_remove(workbench_chain(bench), bench->stage, error);
}

fsc_status editing_move_stage(workbench *bench, int places, fsc_error *error)
{
    int position = bench->stage + places;
    if (!fsc_chain_filter(workbench_chain(bench), position)) {
        return need_stage(bench, error);
    }
    fsc_status status = fsc_chain_move(workbench_chain(bench), bench->stage, position, error);
    if (status != FSC_OK) {
        return status;
    }
    if (bench->viewed_stage == bench->stage) {
        bench->viewed_stage = position;
    } else if (bench->viewed_stage != WHOLE_CHAIN) {
        bench->viewed_stage -= bench->viewed_stage > bench->stage;
        bench->viewed_stage += bench->viewed_stage >= position;
    }
    bench->stage = position;
    return FSC_OK;
}

fsc_status editing_fold_stage(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (selected_filter(bench)) {
        workbench_entry(bench)->history.folded ^= UINT64_C(1) << bench->stage;
    }
    return need_stage(bench, error);
}

fsc_status editing_fold_all(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const int length = fsc_chain_length(workbench_chain(bench));
    const uint64_t all = length > 0 ? UINT64_MAX >> (FSC_MAX_STAGES - length) : 0;
    uint64_t *folded = &workbench_entry(bench)->history.folded;
    *folded = *folded == all ? 0 : all;
    return need_stage(bench, error);
}

fsc_status editing_connect(workbench *bench, fsc_port port, int frame, fsc_error *error)
{
    fsc_chain *chain = workbench_chain(bench);
    if (!frames_is_input(frame)) {
        return fsc_chain_connect(chain, bench->stage, port, frame + FSC_FEEDER_SOURCE, error);
    }
    const char *name = bench->inputs.inputs[frame - FRAME_FIRST_INPUT].name;
    return fsc_chain_set_text(chain, bench->stage, chains_port_key(port), name, error);
}

int editing_next_readable(const workbench *bench, int stage, int frame)
{
    for (frame = frame == stage ? FRAME_FIRST_INPUT : frame + 1;
         frame < FRAME_FIRST_INPUT + bench->inputs.count; frame++) {
        /* A stage of an input's name hides it from the chain. */
        if (!frames_is_input(frame) ||
            !chains_has_name(workbench_chain(bench),
                             bench->inputs.inputs[frame - FRAME_FIRST_INPUT].name)) {
            return frame;
        }
    }
    return FRAME_NONE;
}

fsc_status editing_change_input(workbench *bench, int port, fsc_error *error)
{
    const fsc_filter *filter = selected_filter(bench);
    if (!filter) {
        return need_stage(bench, error);
    }
    if (port == FSC_PORT_WITH && !fsc_filter_has_two_inputs(filter)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%s has only one input", filter->name);
    }
    int frame = editing_next_readable(bench, bench->stage,
                                      workbench_input_frame(bench, bench->stage, port));
    frame = frame == FRAME_NONE ? FRAME_SOURCE : frame;
    const fsc_status status = editing_connect(bench, port, frame, error);
    if (status == FSC_OK && !panel_is_shown(bench)) {
        char name[64] = "";
        workbench_append_frame_name(bench, frame, name, sizeof name);
        messages_notice(&bench->notices, NOTICE_HINT, "Stage %d: %s %s %s", bench->stage + 1,
                        filter->name, chains_port_key(port), name);
    }
    return status;
}

fsc_status editing_toggle_tool(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const fsc_filter *filter = selected_filter(bench);
    if (!filter) {
        return need_stage(bench, error);
    }
    if (!tools_find(filter)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%s has nothing to set on the image",
                        filter->name);
    }
    bench->tool = bench->tool == TOOL_STAGE ? TOOL_NONE : TOOL_STAGE;
    return FSC_OK;
}

fsc_status editing_change_chain(workbench *bench, int direction, fsc_error *error)
{
    if (bench->chains.count == 1) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no other chain");
    }
    workbench_choose_chain(bench,
                           wrap_index(bench->chains.current + direction, bench->chains.count));
    return FSC_OK;
}

fsc_status editing_step_history(workbench *bench, int direction, fsc_error *error)
{
    return history_step(&workbench_entry(bench)->history, direction, error);
}
