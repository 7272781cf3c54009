#include "cli/commands/commands.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "viewer/viewer.h"

static const option options[] = {
    {"continuous", 0, NULL, "run the chain on every frame, and show frames per second", false},
    {"screenshot-dir", 0, "DIR", "where screenshots go (default: the current folder)", false},
    {"window", 0, "WxH", "the window's size at the start", false},
    {"raw", 0, "WxH", "show RGBA frames of this size from standard input or a file", false},
    {"rate", 0, "FPS", "with --raw, frames a second (default: each frame as it comes)", false},
    {"export", 0, "FORM",
     "when the window closes, print the chain as it was left: python, opencv, json or command",
     false},
    {0}};

static fsc_status read_options(const arguments *given, viewer_options *view, fsc_error *error)
{
    int form = -1;
    if (arguments_choice(given, "export", export_form_names, &form, error) ||
        arguments_size(given, "window", &view->window_width, &view->window_height, error) ||
        arguments_size(given, "raw", &view->raw_width, &view->raw_height, error) ||
        arguments_real(given, "rate", 0.01, 10000, &view->raw_rate, error)) {
        return FSC_ERROR_CONFIG;
    }
    view->exports = form >= 0;
    view->export_as = view->exports ? (export_form)form : EXPORT_JSON;
    if (view->raw_width == 0 && view->raw_rate > 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--rate is for raw video, so it needs --raw WxH");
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

/* Sorts the files of --load and the operands into filters, and images or folders. */
static fsc_status sort_paths(const arguments *given, path_list *filters, path_list *images,
                             fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int i = 0; status == FSC_OK && arguments_text_at(given, "load", i); i++) {
        status = path_list_add(filters, arguments_text_at(given, "load", i), error);
    }
    for (int i = 0; status == FSC_OK && i < given->operand_count; i++) {
        const char *path = given->operands[i];
        const bool is_filter = filter_files_has_extension(path) && !folder_exists(path);
        status = path_list_add(is_filter ? filters : images, path, error);
    }
    return status;
}

/* The filters come first, since the chains may name them. A fault in one's text is left for the
 * window to show, unless -f needs that filter. */
static fsc_status load_chains(const invocation *call, const path_list *filters,
                              chain_source *chains, fsc_error *error)
{
    chain_request request = call->chain_request;
    request.browse = true;
    request.loaded_are_chain = false; /* the viewer adds them, as it does those that are dropped */
    fsc_error fault = {0};
    for (size_t i = 0; i < filters->count; i++) {
        const char *path = filters->paths[i];
        filter_file *file;
        if (filter_files_load(request.filters, path, &file, NULL, error) == FSC_OK) {
            continue;
        }
        if (!file_identify(path, FILE_INPUT).exists || file_is_stream(path)) {
            return error->status;
        }
        fault = *error;
        request.only_lists = true;
    }
    const fsc_status status = chain_source_load(&request, chains, error);
    if (status != FSC_OK && fault.status != FSC_OK) {
        command_note("%s", fault.message);
    }
    return status;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    path_list filters = {0}, images = {0};
    fsc_status status = sort_paths(given, &filters, &images, error);
    chain_source chains = {0};
    viewer_options view = {.paths = (const char *const *)images.paths,
                           .path_count = (int)images.count,
                           .filter_paths = (const char *const *)filters.paths,
                           .filter_count = (int)filters.count,
                           .time_limit = call->time_limit,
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
    if (status == FSC_OK) {
        status = read_options(given, &view, error);
    }
    if (status == FSC_OK) {
        status = load_chains(call, &filters, &chains, error);
    }
    if (status == FSC_OK) {
        status = viewer_run(&view, error);
    }
    chain_source_destroy(&chains);
    path_list_destroy(&filters);
    path_list_destroy(&images);
    return status;
}

const command view_command = {
    .name = "view",
    .operands = "[FILE|DIR|FILTER.cu ...]",
    .summary = "tune a chain in a window; this runs when no command is named",
    .description = "Shows images, video or a camera through a chain of filters that you can "
                   "toggle, tune and save. "
                   "With no file it shows the sample image. A .cu file is a filter of your own, "
                   "which runs again whenever you save it. In the window, h lists the keys.",
    .examples = "filterscope photo.jpg\n"
                "filterscope clip.mp4\n"
                "filterscope mine.cu photo.jpg\n"
                "filterscope scans/ --chain document-scan\n"
                "filterscope photo.jpg -f gaussian=2,canny=low=30:high=90\n"
                "filterscope scan.tif --with flat=flat.tif -f combine=divide:with=flat\n",
    .shared = COMMAND_TAKES_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_ROUTE |
              COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE | COMMAND_TAKES_WITH |
              COMMAND_LISTS_CHAINS | COMMAND_LOADS_ITSELF,
    .options = options,
    .most_operands = -1,
    .run = run,
};
