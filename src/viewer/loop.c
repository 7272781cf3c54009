#include "viewer/loop.h"

#include "platform/clock.h"
#include "platform/process.h"
#include "viewer/frame_meter.h"
#include "viewer/input/dispatch.h"
#include "viewer/panel/panel.h"
#include "viewer/render/readback.h"
#include "viewer/render/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Shorter work than this would only make the word "working" flicker. */
static const double WORKING_SECONDS = 0.1;

typedef struct main_loop {
    workbench *bench;
    main_window *window;
    filter_preview *preview;
    image_renderer *renderer;
    side_panel *panel;
    dispatch_state input;
    viewer_status status;
    frame_meter meter;
    window_surface surface;
    inspection_subject subject; /* keeps the last pixel that the pointer was on */
    fsc_chain *runnable;        /* the subject's */
    double next_watch;
    double last_current;
    double last_ready; /* when the preview was last between runs */
    uint64_t drawn_preview_revision;
    unsigned drawn_notices_revision;
    bool damaged;
    bool overdue; /* the user has been told that a run may never end */
} main_loop;

static bool is_visible(const main_loop *loop)
{
    return loop->surface.width > 0 && loop->surface.height > 0;
}

static bool is_streaming(const workbench *bench)
{
    return bench->video || playback_is_running(&bench->playback);
}

static void lay_out(main_loop *loop)
{
    workbench *bench = loop->bench;
    const preview_output *output = loop->status.output;
    const picture *shown = output->shown;
    if (is_visible(loop)) {
        view_set_area(&bench->view, panel_image_area(bench, loop->surface));
    }
    if (shown) {
        const frame_geometry *result = &output->values[SIDE_RESULT].geometry;
        view_set_image(&bench->view, result->width, result->height,
                       picture_pixel_shape(shown, result));
    }
    bench->drawn_frames[SIDE_RESULT] = output->result ? output->frames[SIDE_RESULT] : FRAME_NONE;
    bench->drawn_frames[SIDE_ORIGINAL] =
        output->original ? output->frames[SIDE_ORIGINAL] : FRAME_NONE;
    memcpy(bench->display.values, output->values, sizeof bench->display.values);
}

static void measure_window(main_loop *loop)
{
    window_surface surface = window_measure(loop->window);
    if (loop->bench->interface_scale > 0) {
        surface.scale = loop->bench->interface_scale;
    }
    loop->damaged |= surface.width != loop->surface.width ||
                     surface.height != loop->surface.height || surface.scale != loop->surface.scale;
    loop->surface = surface;
    lay_out(loop);
}

static bool read_original(void *data, view_area area, float (*pixels)[4])
{
    const fsc_gl_image *shown = ((const main_loop *)data)->status.output->original;
    if (shown) {
        readback_area(shown, area, pixels);
    }
    return shown != NULL;
}

static void handle_events(main_loop *loop)
{
    workbench *bench = loop->bench;
    window_event event;
    while (!bench->quit && window_next_event(loop->window, &event)) {
        bool taken = panel_handle(loop->panel, &event, loop->surface);
        dispatch_event(&loop->input, bench, &event, taken, loop->surface.scale);
        lay_out(loop);
        loop->damaged = true;
    }
    path_list dropped = window_take_dropped(loop->window);
    if (dropped.count > 0) {
        workbench_drop(bench, (const char *const *)dropped.paths, (int)dropped.count);
    }
    path_list_destroy(&dropped);
    if (bench->text_to_copy) {
        window_copy_text(bench->text_to_copy);
        free(bench->text_to_copy);
        bench->text_to_copy = NULL;
    }
    bench->fullscreen = window_follow_fullscreen(loop->window, bench->fullscreen);
    window_set_sliding_cursor(loop->window,
                              bench->is_on_panel_edge ||
                                  dispatch_is_on_wipe(&loop->input, bench, loop->surface.scale));
}

static fsc_status make_request(main_loop *loop, preview_request *request, fsc_error *error)
{
    workbench *bench = loop->bench;
    inspection_subject *subject = &loop->subject;
    subject->pictures = workbench_pictures(bench);
    const fsc_status status = workbench_runnable_chain(bench, &loop->runnable, error);
    subject->chain = loop->runnable;
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        subject->shown[side] = workbench_shown_frame(bench, side);
    }
    int x, y;
    if (view_pixel_at(&bench->view, bench->pointer, &x, &y)) {
        subject->has_pixel = true;
        subject->position = transform_apply(bench->display.values[SIDE_RESULT].geometry.to_source,
                                            (view_point){x + 0.5, y + 0.5});
    }
    *request = (preview_request){
        .subject = *subject,
        .continuous = bench->continuous && is_visible(loop),
        .needs_original = bench->original || workbench_comparison(bench) != COMPARE_NOTHING ||
                          bench->tool == TOOL_LINE,
        .needs_findings = bench->view.area.width < loop->surface.width, /* the panel is there */
        .needs_extremes = bench->display.mode == RANGE_EXTREMES,
    };
    return status;
}

static void update_status(main_loop *loop)
{
    const workbench *bench = loop->bench;
    double now = os_clock_seconds();
    loop->damaged |= frame_meter_update(&loop->meter, bench, now, &loop->status);
    bool loading = bench->browser && browser_loading(bench->browser);
    if ((loop->status.output->current && !loading) || loop->status.frame_rate > 0 ||
        !bench->source) {
        loop->last_current = now;
    }
    bool working = now > loop->last_current + WORKING_SECONDS;
    loop->damaged |= working != loop->status.working;
    loop->status.working = working;
}

/* A user's code cannot be stopped once it runs in this process. */
static void watch_for_endless_run(main_loop *loop)
{
    workbench *bench = loop->bench;
    const bool overdue = !preview_ready(loop->preview) &&
                         os_clock_seconds() > loop->last_ready + bench->time_limit &&
                         (loop->overdue || workbench_checked_stage(bench) >= 0);
    if (overdue && !loop->overdue) {
        messages_problem(&bench->notices, PROBLEM_FILTER,
                         "the chain is past the time limit. If your filter loops for ever with "
                         "these values, save the chain and start the viewer again");
    }
    loop->overdue = overdue;
}

/* One number that changes with all that the workbench's threads bring to the window. */
static unsigned background_revision(const workbench *bench)
{
    return bench->objects.revision + bench->filters.revision + bench->checker.revision +
           bench->playback.progress.ended + bench->playback.paused + bench->question.revision +
           bench->jobs_revision + (bench->browser ? browser_revision(bench->browser) : 0);
}

static fsc_status update(main_loop *loop, fsc_error *error)
{
    workbench *bench = loop->bench;
    if (os_clock_seconds() >= loop->next_watch) {
        loop->damaged |= workbench_watch(bench);
        loop->next_watch = os_clock_seconds() + OS_WATCH_SECONDS;
    }
    preview_request request;
    fsc_status status = make_request(loop, &request, error);
    if (status == FSC_OK) {
        status = preview_collect(loop->preview, &request, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const unsigned before = background_revision(bench);
    if (preview_ready(loop->preview)) {
        loop->last_ready = os_clock_seconds();
    }
    workbench_update(bench, preview_ready(loop->preview) && is_visible(loop));
    lay_out(loop);
    status = make_request(loop, &request, error);
    if (status == FSC_OK) {
        status = preview_update(loop->preview, &request, error);
    }
    if (status == FSC_OK) {
        lay_out(loop);
        update_status(loop);
        watch_for_endless_run(loop);
        const preview_output *output = loop->status.output;
        workbench_update_check(bench, output->result && (output->current || is_streaming(bench)));
    }
    loop->damaged |= background_revision(bench) != before;
    return status;
}

static void capture_window(main_loop *loop)
{
    workbench *bench = loop->bench;
    fsc_frame frame = {0};
    picture *capture = NULL;
    fsc_error error;
    fsc_status status = renderer_capture(loop->surface, &frame, &error);
    if (status == FSC_OK) {
        status =
            picture_create(&frame, bench->source ? bench->source->name : "video", &capture, &error);
    }
    if (status == FSC_OK) {
        status = saver_save_picture(bench->saver, capture, &error);
    }
    if (status != FSC_OK) {
        saver_report_failure(bench->saver, &error);
    }
    picture_hold(&capture, NULL);
    bench->capture_window = false;
}

static fsc_status draw(main_loop *loop, fsc_error *error)
{
    workbench *bench = loop->bench;
    const preview_output *output = loop->status.output;
    if (!loop->damaged && output->revision == loop->drawn_preview_revision &&
        bench->notices.revision == loop->drawn_notices_revision) {
        return FSC_OK;
    }
    loop->damaged = false;
    loop->drawn_preview_revision = output->revision;
    loop->drawn_notices_revision = bench->notices.revision;
    if (is_visible(loop)) {
        fsc_status status = renderer_draw(loop->renderer, bench, output, loop->surface, error);
        if (status != FSC_OK) {
            return status;
        }
        profile_update(&loop->status.profile, bench, output);
        panel_draw(loop->panel, loop->surface);
        if (bench->capture_window) {
            capture_window(loop);
        }
        window_swap(loop->window);
    }
    char title[TITLE_SIZE] = "";
    title_append(bench, &loop->status, title, sizeof title);
    window_set_title(loop->window, title);
    return FSC_OK;
}

/* Whether to go on at once: there is work, and no event or worker would wake the loop for it. */
static bool has_work(const main_loop *loop, uint64_t runs_before)
{
    const preview_output *output = loop->status.output;
    bool streaming = loop->bench->continuous || is_streaming(loop->bench);
    return preview_ready(loop->preview) && loop->bench->source &&
           (!output->current || (streaming && output->runs != runs_before));
}

/* `other` is 0 if there is none. */
static double sooner(double time, double other)
{
    return other > 0 ? fmin(time, other) : time;
}

/* It writes to the disk, so it comes after the image has been drawn. */
static void remember_opened(workbench *bench)
{
    char *opened = bench->browser ? browser_take_opened(bench->browser) : NULL;
    if (opened && !bench->prints_chain) { /* a script's files are not the user's choice */
        recent_files_add(&bench->recent, opened);
    }
    free(opened);
}

static fsc_status run_until_quit(main_loop *loop, fsc_error *error)
{
    workbench *bench = loop->bench;
    fsc_status status = FSC_OK;
    while (status == FSC_OK && !bench->quit && !os_interrupted()) {
        uint64_t runs_before = loop->status.output->runs;
        measure_window(loop);
        handle_events(loop);
        status = update(loop, error);
        if (status == FSC_OK) {
            status = draw(loop, error);
            preview_note_drawn(loop->preview);
        }
        remember_opened(bench);
        bool hurry = bench->quit || has_work(loop, runs_before);
        const double next =
            sooner(sooner(loop->next_watch, bench->filters.next_watch), bench->playback.wake_at);
        window_wait(hurry ? 0 : next - os_clock_seconds());
    }
    return status;
}

/* The loop that is running, if any. */
static main_loop *running;

/* Ends the process without freeing anything, as other threads still use it. */
static void keep_work_and_exit(main_loop *loop, const char *reason)
{
    messages_print("%s", reason);
    panel_finish_typing(loop->panel);
    workbench_print_unsaved(loop->bench);
    window_stop_waking();
    saver_finish(loop->bench->saver);
    _Exit(EXIT_FAILURE);
}

/* When its connection drops, Xlib calls exit from inside whichever call noticed. Nothing here may
 * use the display. */
static void keep_work_at_exit(void)
{
    if (running) {
        keep_work_and_exit(running, "the connection to the display was lost");
    }
}

fsc_status loop_run(workbench *bench, main_window *window, filter_device *device, fsc_error *error)
{
    main_loop loop = {.bench = bench, .window = window, .damaged = true};
    loop.input.tool.original = (pixel_reader){read_original, &loop};
    bench->question.desktop = desktop_dialog_find();
    recent_files_read(&bench->recent);
    running = &loop;
    atexit(keep_work_at_exit);
    loop.last_current = loop.meter.started = os_clock_seconds();
    fsc_status status = preview_create(device, window_gl_loader, window_wake, &bench->notices,
                                       &loop.preview, error);
    if (status == FSC_OK) {
        loop.status.output = preview_get_output(loop.preview);
        status = renderer_create(&loop.renderer, error);
    }
    if (status == FSC_OK) {
        status = panel_create(bench, &loop.status, &loop.panel, error);
    }
    if (status == FSC_OK) {
        if (bench->source) {
            view_set_image(&bench->view, bench->source->frame.width, bench->source->frame.height,
                           picture_pixel_shape(bench->source, &bench->source->values.geometry));
        }
        window_show(window, true);
        status = run_until_quit(&loop, error);
        panel_finish_typing(loop.panel);
        window_show(window, false);
        if (live_filters_any_passed(&bench->filters) &&
            !preview_stop(loop.preview, bench->time_limit)) {
            keep_work_and_exit(&loop, "a loaded filter never finished");
        }
    }
    side_panel *panel = loop.panel;
    loop.panel = NULL; /* the display may yet be lost, inside any of these calls */
    panel_destroy(panel);
    profile_destroy(&loop.status.profile);
    renderer_destroy(loop.renderer);
    preview_destroy(loop.preview);
    fsc_chain_destroy(loop.runnable);
    running = NULL;
    return status;
}
