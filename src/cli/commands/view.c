#include "cli/commands/commands.h"
#include "viewer/viewer.h"

static const option options[] = {
    {"continuous", 0, NULL, "run the chain on every frame, and show frames per second", false},
    {"screenshot-dir", 0, "DIR", "where screenshots go (default: the current folder)", false},
    {"window", 0, "WxH", "the window's size at the start", false},
    {"raw", 0, "WxH", "show RGBA frames of this size from standard input or a file", false},
    {"rate", 0, "FPS", "with --raw, frames a second (default: each frame as it comes)", false},
    {0}};

static fsc_status read_options(const arguments *given, viewer_options *view, fsc_error *error)
{
    if (arguments_size(given, "window", &view->window_width, &view->window_height, error) ||
        arguments_size(given, "raw", &view->raw_width, &view->raw_height, error) ||
        arguments_real(given, "rate", 0.01, 10000, &view->raw_rate, error)) {
        return FSC_ERROR_CONFIG;
    }
    if (view->raw_width == 0 && view->raw_rate > 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--rate is for video, so it needs --raw WxH");
    }
    if (view->raw_width > 0 && view->white > 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--white is for images, not for --raw frames");
    }
    if (view->raw_width > 0 && view->path_count > 1) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--raw shows one stream, not %d files",
                        view->path_count);
    }
    return FSC_OK;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    chain_request request = call->chain_request;
    request.browse = true;
    chain_source chains = {0};
    viewer_options view = {.paths = given->operands,
                           .path_count = given->operand_count,
                           .chains = &chains,
                           .as_stored = call->as_stored,
                           .white = call->white,
                           .device = call->devices,
                           .route = call->route,
                           .screenshot_directory = arguments_text(given, "screenshot-dir"),
                           .continuous = arguments_has(given, "continuous")};
    for (; view.input_count < call->with_count; view.input_count++) {
        const with_option *with = &call->with[view.input_count];
        view.inputs[view.input_count] = (viewer_input){with->name, with->path};
    }
    fsc_status status = read_options(given, &view, error);
    if (status == FSC_OK) {
        status = chain_source_load(&request, &chains, error);
    }
    if (status == FSC_OK) {
        status = viewer_run(&view, error);
    }
    chain_source_destroy(&chains);
    return status;
}

const command view_command = {
    .name = "view",
    .operands = "[FILE|DIR ...]",
    .summary = "tune a chain in a window; this runs when no command is named",
    .description = "Shows images through a chain of filters that you can toggle, tune and save. "
                   "With no file it shows the sample image. In the window, h lists the keys.",
    .examples = "filterscope photo.jpg\n"
                "filterscope scans/ --chain document-scan\n"
                "filterscope photo.jpg -f gaussian=2,canny=low=30:high=90\n"
                "filterscope scan.tif --with flat=flat.tif -f combine=divide:with=flat\n",
    .shared = COMMAND_TAKES_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_ROUTE |
              COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE | COMMAND_TAKES_WITH |
              COMMAND_LISTS_CHAINS,
    .options = options,
    .most_operands = -1,
    .run = run,
};
