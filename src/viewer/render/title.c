#include "viewer/render/title.h"

#include "viewer/common/text.h"

#include <string.h>

#define DASH " \xe2\x80\x94 "

enum { STAGES_SIZE = 300 };

static void append_page(const workbench *bench, char *text, size_t size)
{
    text_append(text, size, "page %d of %d", bench->source->page, bench->source->page_count);
}

static void append_image(const workbench *bench, char *text, size_t size)
{
    text_append(text, size, "%s", bench->source ? bench->source->name : "video");
    if (!bench->video && browser_count(bench->browser) > 1) {
        text_append(text, size, " [%d/%d]", browser_position(bench->browser) + 1,
                    browser_count(bench->browser));
    }
    if (workbench_page_count(bench) > 1 && !bench->source->is_video) {
        text_append(text, size, ", ");
        append_page(bench, text, size);
    }
}

static void append_chain(const workbench *bench, char *text, size_t size)
{
    const chain_entry *entry = workbench_entry(bench);
    const fsc_chain *chain = entry->history.chain;
    char stages[STAGES_SIZE] = "";
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (!fsc_chain_enabled(chain, stage)) {
            continue;
        }
        char spec[STAGES_SIZE];
        fsc_chain_format_stage(chain, stage, spec, sizeof spec);
        text_append(stages, sizeof stages, "%s%s", stages[0] ? "," : "", spec);
    }
    text_append(text, size, DASH "%.80s%s: %s%s", entry->name, chain_entry_edited(entry) ? "*" : "",
                stages[0] ? stages : "none", strlen(stages) == STAGES_SIZE - 1 ? "..." : "");
}

void title_append_viewed_stage(const workbench *bench, char *text, size_t size)
{
    const fsc_filter *filter = fsc_chain_filter(workbench_chain(bench), bench->viewed_stage);
    if (filter) {
        text_append(text, size, "after %d %s", bench->viewed_stage + 1, filter->name);
    }
}

bool title_has_video(const workbench *bench)
{
    return bench->video || (bench->source && bench->source->is_video);
}

void title_append_video(const workbench *bench, char *text, size_t size)
{
    const video_progress *progress = &bench->playback.progress;
    const char *state = bench->playback.paused ? ", paused" : "";
    text_append(text, size, "frame %lld", progress->frame);
    if (workbench_page_count(bench) > 0) {
        text_append(text, size, " of %d", workbench_page_count(bench));
    }
    text_append(text, size, ", %lld dropped%s", progress->dropped,
                progress->ended ? ", ended" : state);
}

void title_append_device(const viewer_status *status, char *text, size_t size)
{
    const filter_device *device = status->output->device;
    text_append(text, size, "%s", fsc_context_name(device->context));
    if (!device_on_cpu(device)) {
        text_append(text, size, ", %s", fsc_route_name(fsc_gl_route(device->gl)));
    }
}

/* Says nothing of 8 bits that are shown as they are. */
static void append_display(const workbench *bench, char *text, size_t size)
{
    const image_display *display = &bench->display;
    const display_side side = workbench_adjusted_side(bench);
    const fsc_range range = display_range(display, side);
    if (!range_equal(range, fsc_format_range(FSC_FORMAT_RGBA8, NULL)) ||
        display->mode == RANGE_HELD || bench->adjust_original) {
        text_append(text, size, ", %srange ", side == SIDE_ORIGINAL ? "original's " : "");
        text_append_value(text, size, range.black, 5);
        text_append(text, size, " to ");
        text_append_value(text, size, range.white, 5);
        text_append(text, size, "%s", display->mode == RANGE_HELD ? " held" : "");
    }
    if (display_shown_channel(display) != CHANNEL_ALL) {
        text_append(text, size, ", %s", display_channel_name(display->channel));
    }
    if (display->map != MAP_NONE) {
        text_append(text, size, ", %s", colour_map_name(display->map));
    }
}

void title_append_object_count(const workbench *bench, char *text, size_t size)
{
    const object_finder *objects = &bench->objects;
    if (objects->rows) {
        text_append(text, size, "%d object%s", objects->found.count,
                    objects->found.count == 1 ? "" : "s");
    } else {
        text_append(text, size, objects->current ? "no result" : "counting");
    }
}

void title_append_tool(const workbench *bench, char *text, size_t size)
{
    workbench_append_frame_name(bench, bench->stage + 1, text, size);
    text_append(text, size, ": %s", workbench_stage_tool(bench)->hint);
}

bool title_size_differs(const workbench *bench)
{
    const frame_geometry *shown = &bench->display.values[SIDE_RESULT].geometry;
    return bench->source && bench->drawn_frames[SIDE_RESULT] != FRAME_NONE &&
           (shown->width != bench->source->frame.width ||
            shown->height != bench->source->frame.height);
}

static void append_objects(const workbench *bench, char *text, size_t size)
{
    const object_finder *objects = &bench->objects;
    text_append(text, size, ", ");
    title_append_object_count(bench, text, size);
    if (objects->current && !object_order_equal(objects->order, (object_order){0})) {
        text_append(text, size, " by %s%s", objects->order.descending ? "falling " : "",
                    object_column_name(objects->order.column));
    }
    if (objects->has_selection) {
        text_append(text, size, ", number %d has area %d", objects->selected + 1,
                    fsc_objects_at(objects->found.objects, objects->selected)->area);
    }
}

static void append_comparison(const workbench *bench, char *text, size_t size)
{
    if (bench->compare == COMPARE_OBJECTS) {
        append_objects(bench, text, size);
    } else if (bench->compare == COMPARE_WIPE) {
        text_append(text, size, ", wipe");
    } else {
        text_append(text, size, ", difference x%d", bench->gain);
    }
    if (bench->reference != FRAME_SOURCE) {
        text_append(text, size, " against ");
        workbench_append_frame_name(bench, bench->reference, text, size);
    }
}

static void append_view(const workbench *bench, char *text, size_t size)
{
    text_append(text, size, DASH);
    text_append_zoom(text, size, bench->view.zoom);
    const comparison compare = workbench_comparison(bench);
    const frame_geometry *size_shown = &bench->display.values[SIDE_RESULT].geometry;
    if (title_size_differs(bench)) {
        text_append(text, size, " of %dx%d", size_shown->width, size_shown->height);
    }
    if (workbench_stage_tool(bench)) {
        text_append(text, size, ", ");
        title_append_tool(bench, text, size);
    } else if (bench->original) {
        text_append(text, size, ", ");
        workbench_append_frame_name(bench, bench->reference, text, size);
    } else if (compare != COMPARE_NOTHING) {
        append_comparison(bench, text, size);
    }
    if (bench->viewed_stage != WHOLE_CHAIN) {
        text_append(text, size, ", ");
    }
    title_append_viewed_stage(bench, text, size);
    append_display(bench, text, size);
}

void title_append_check(const check_report *report, char *text, size_t size)
{
    if (report->found.count == 0) {
        text_append(text, size, "check %s",
                    report->failure.status == FSC_OK ? "passed" : "not finished");
    }
    for (int i = 0; i < report->found.count; i++) {
        text_append(text, size, "%s%s",
                    i > 0 ? ", " : "check: ", fsc_fault_name(report->found.list[i].fault));
    }
}

static void append_code(const workbench *bench, char *text, size_t size)
{
    const check_report *report = workbench_check_report(bench);
    if (live_filters_are_pending(&bench->filters, workbench_chain(bench))) {
        text_append(text, size, DASH "compiling");
    } else if (report) {
        text_append(text, size, DASH);
        title_append_check(report, text, size);
    }
}

static void append_messages(const workbench *bench, char *text, size_t size)
{
    if (bench->dialog == DIALOG_QUIT && bench->folder_job.command.is_running) {
        text_append(text, size, DASH "quitting again stops the run on a %s",
                    bench->folder_job.is_one_video ? "video" : "folder");
    }
    if (bench->dialog == DIALOG_QUIT && chain_list_has_tuned(&bench->chains, NULL)) {
        text_append(text, size, DASH "unsaved changes: ");
        keymap_append_keys(&bench->keymap, "save-chain", 1, text, size);
        text_append(text, size, " saves them, quitting again discards them");
    }
    if (workbench_awaits_confirmation(bench) && !bench->has_panel) {
        text_append(text, size, DASH "the same key again will %s", bench->awaited);
    }
    if (bench->notices.notice[0] && !bench->has_panel) {
        text_append(text, size, DASH "%s", bench->notices.notice);
    }
    for (int topic = 0; topic < PROBLEM_COUNT; topic++) {
        if (bench->notices.problems[topic][0]) {
            text_append(text, size, DASH "error: %s", bench->notices.problems[topic]);
        }
    }
}

void title_append(const workbench *bench, const viewer_status *status, char *text, size_t size)
{

    append_image(bench, text, size);
    append_chain(bench, text, size);
    text_append(text, size, DASH);
    title_append_device(status, text, size);
    text_append(text, size, DASH);
    if (status->working || !status->output->shown) {
        text_append(text, size, bench->source ? "working" : "waiting");
    } else {
        text_append_time(text, size, status->milliseconds);
    }
    if (status->frame_rate > 0) {
        text_append(text, size, ", %.0f fps", status->frame_rate);
    }
    append_view(bench, text, size);
    if (title_has_video(bench)) {
        text_append(text, size, DASH);
        title_append_video(bench, text, size);
    }
    append_code(bench, text, size);
    append_messages(bench, text, size);
    text_append(text, size, DASH "filterscope");
    text_make_printable(text);
}
