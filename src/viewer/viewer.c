#include "viewer/viewer.h"

#include "io/user_filters/trial.h"
#include "io/video/camera.h"
#include "platform/files/path.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "viewer/input/chains/request.h"
#include "viewer/input/commands.h"
#include "viewer/loop.h"
#include "viewer/panel/panel.h"
#include "viewer/render/title.h"

#include <stdio.h>

static int window_side(int option, const viewer_options *options, const char *setting)
{
    return option > 0 ? option : (int)fsc_config_setting(options->chains->config, setting, 0);
}

static const char *video_path(const viewer_options *options)
{
    return options->path_count > 0 ? options->paths[0] : "-";
}

static bool shows_camera(const viewer_options *options)
{
    return options->raw_width == 0 && options->path_count == 1 && camera_is_at(options->paths[0]);
}

static fsc_status start_input(workbench *bench, const viewer_options *options, fsc_error *error)
{
    if (options->raw_width > 0) {
        if (os_path_is_standard(video_path(options)) && os_is_terminal(stdin)) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "--raw reads frames from standard input, which is a terminal");
        }
        return fsc_frame_check_size(options->raw_width, options->raw_height, error);
    }
    const load_options loading = {.as_stored = options->as_stored, .white = options->white};
    fsc_status status =
        browser_create(loading, window_wake, &bench->notices, &bench->browser, error);
    if (status == FSC_OK) {
        status = browser_open(bench->browser, options->paths,
                              shows_camera(options) ? 0 : options->path_count, error);
    }
    return status;
}

static fsc_status load_further_inputs(workbench *bench, const viewer_options *options,
                                      fsc_error *error)
{
    bench->inputs.wake = bench->objects.wake = window_wake;
    bench->inputs.load.reader.options = (load_options){options->as_stored, options->white, true};
    for (int i = 0; i < options->input_count; i++) {
        const viewer_input *input = &options->inputs[i];
        fsc_error cause;
        if (input_list_open(&bench->inputs, input->name, input->path, &cause) != FSC_OK ||
            input_list_wait(&bench->inputs, &bench->notices, &cause) != FSC_OK) {
            return fsc_fail(error, cause.status, "--with %s: %s", input->name, cause.message);
        }
    }
    return FSC_OK;
}

static fsc_status open_filters(workbench *bench, const viewer_options *options, fsc_error *error)
{
    bench->wake = window_wake;
    bench->time_limit = options->time_limit;
    fsc_status status = FSC_OK;
    for (int i = 0; i < options->filter_count && status == FSC_OK; i++) {
        status = workbench_open_filter(bench, options->filter_paths[i], error);
    }
    return status;
}

/* A loaded filter is tried on the device that will run it, and may need a GPU. Raw video is read
 * into memory that a GPU has pinned. */
static fsc_status start_device(const workbench *bench, const viewer_options *options,
                               filter_device *device, fsc_error *error)
{
    const device_request request = {
        options->device, 0, options->filter_count > 0 || trial_is_needed(workbench_chain(bench))};
    return device_start(device, request, options->route,
                        options->raw_width == 0 && !request.for_loaded_filters, window_wake, error);
}

/* The device starts and the first image is decoded while the window opens. A fault in either is
 * reported before a missing display, since it would be there on any machine. */
static fsc_status start(workbench *bench, const viewer_options *options, filter_device *device,
                        main_window **window, fsc_error *error)
{
    fsc_status status = start_device(bench, options, device, error);
    if (status == FSC_OK) {
        status = start_input(bench, options, error);
    }
    if (status == FSC_OK) {
        status = load_further_inputs(bench, options, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    fsc_status opened =
        window_open(window_side(options->window_width, options, "window.width"),
                    window_side(options->window_height, options, "window.height"), window, error);
    status = device_wait(device, error);
    if (status == FSC_OK && bench->browser) {
        status = browser_wait(bench->browser, error);
    }
    if (status == FSC_OK) {
        status = opened;
    }
    return status == FSC_OK ? device_connect(device, window_gl_loader, error) : status;
}

static fsc_status attach(workbench *bench, const viewer_options *options,
                         const filter_device *device, fsc_error *error)
{
    device_explain_route(device);
    bench->devices = device->devices;
    bench->has_panel = panel_built();
    bench->prints_chain = options->exports;
    bench->continuous |= options->continuous;
    if (bench->browser && !shows_camera(options)) {
        picture_hold(&bench->source, browser_picture(bench->browser));
    }
    fsc_status status = saver_create(options->screenshot_directory, !options->exports, window_wake,
                                     &bench->notices, &bench->saver, error);
    video_format format = {video_path(options), options->raw_width, options->raw_height,
                           options->raw_rate};
    if (status == FSC_OK && !bench->browser) {
        status = video_open(&format, device->context, window_wake, &bench->video, error);
    } else if (status == FSC_OK && shows_camera(options)) {
        status = workbench_open_camera(bench, options->paths[0], error);
    }
    return status;
}

static fsc_status report_video(const video_progress *progress, fsc_error *error)
{
    double rate = progress->seconds > 0 ? (double)(progress->shown - 1) / progress->seconds : 0;
    messages_print("%lld frames shown, %lld dropped, %.1f a second", progress->shown,
                   progress->dropped, rate);
    if (progress->error.status == FSC_OK) {
        return FSC_OK;
    }
    return fsc_fail(error, progress->error.status, "%s", progress->error.message);
}

static fsc_status print_chain(const workbench *bench, export_form form, fsc_error *error)
{
    const child_request request = request_for_chain(bench);
    const fsc_status status = request_need_chain(bench, error);
    return status == FSC_OK ? export_print(form, request.name, request.chain, &request.files, error)
                            : status;
}

fsc_status viewer_run(const viewer_options *options, fsc_error *error)
{
    workbench bench = {0};
    filter_device device = {0};
    main_window *window = NULL;
    fsc_status status = workbench_open(&bench, options->chains, commands_all(), error);
    if (status == FSC_OK) {
        status = open_filters(&bench, options, error);
    }
    if (status == FSC_OK) {
        status = start(&bench, options, &device, &window, error);
    }
    if (status == FSC_OK) {
        status = attach(&bench, options, &device, error);
    }
    if (status == FSC_OK) {
        recovery_announce(&bench.notices);
        os_catch_interrupts(true);
        status = loop_run(&bench, window, &device, error);
    }
    if (status == FSC_OK && options->exports) {
        status = print_chain(&bench, options->export_as, error);
    }
    if (status == FSC_OK && title_has_video(&bench)) {
        status = report_video(&bench.playback.progress, error);
    }
    if (status == FSC_OK) {
        status = workbench_check_saves(&bench, error);
    }
    workbench_close(&bench);
    device_destroy(&device);
    window_close(window);
    return status;
}

fsc_status viewer_check_keys(const fsc_config *config, fsc_error *error)
{
    key_map keymap;
    return keymap_load(&keymap, commands_all(), config, error);
}

fsc_status viewer_probe(const char *device_name, const char *route, viewer_report *report,
                        fsc_error *error)
{
    filter_device device = {0};
    main_window *window = NULL;
    *report = (viewer_report){.has_panel = panel_built()};
    fsc_status status =
        device_start(&device, (device_request){.devices = device_name}, route, false, NULL, error);
    if (status == FSC_OK) {
        status = window_open(1, 1, &window, error);
    }
    if (status == FSC_OK) {
        window_describe(report);
        status = device_wait(&device, error);
    }
    if (status == FSC_OK) {
        status = device_connect(&device, window_gl_loader, error);
    }
    if (status == FSC_OK) {
        snprintf(report->device, sizeof report->device, "%s", fsc_context_name(device.context));
        snprintf(report->reason, sizeof report->reason, "%s", device.reason);
        report->route = fsc_route_name(fsc_gl_route(device.gl));
    }
    device_destroy(&device);
    window_close(window);
    return status;
}
