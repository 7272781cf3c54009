#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/batch/images.h"
#include "cli/batch/pages.h"
#include "cli/batch/result/depth.h"
#include "cli/batch/video.h"
#include "cli/commands/commands.h"
#include "cli/common/samples.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "platform/files/path.h"
#include "platform/terminal.h"
#include "platform/wording/spelling.h"

enum { MOST_JOBS = 1024 };

#define FORMATS "png, jpg, webp, tiff, ppm, pgm, pbm, npy, exr or fits"

static const option options[] = {
    {"output", 'o', "OUT", "a file, a folder, or - for standard output", false},
    {"format", 0, "FORMAT",
     FORMATS " (default: by OUT's extension; in a folder, each input's own, or png)", false},
    {"quality", 0, "N", "1 to 100, for JPEG (default: 95) and WebP (default: lossless)", false},
    {"depth", 0, "same|8|16|float|1",
     "the samples to write: the result's own, or converted; a grey result is then one channel "
     "(default: 8-bit colour, but same for NPY, OpenEXR and FITS)",
     false},
    {"pages", 0, "all|N|A-B",
     "which pages or frames, from 1; several go to one TIFF or NPY, or to a folder as "
     "NAME-0001.png (default: 1)",
     false},
    {"recursive", 'r', NULL, "go into subfolders, and keep their tree in OUT", false},
    {"files-from", 0, "LIST", "also take the paths in a file, one a line; - is standard input",
     false},
    {"skip-existing", 0, NULL, "leave outputs that exist, to finish a run that was stopped", false},
    {"shard", 0, "K/N", "do only the Kth of N stable shares of the inputs", false},
    {"jobs", 'j', "N", "how many images to work on at once (default: one for each core)", false},
    {"raw", 0, "WxH", "filter raw RGBA video frames of this size", false},
    {0}};

static fsc_status read_shard(const char *text, batch_request *request, fsc_error *error)
{
    char *rest = NULL;
    long shard = strtol(text, &rest, 10);
    long count = *rest == '/' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest || shard < 1 || shard > count || count > INT_MAX) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--shard expects K/N with K from 1 to N, such as 1/4, and not \"%s\"",
                        text);
    }
    request->shard = (int)shard - 1;
    request->shard_count = (int)count;
    return FSC_OK;
}

static fsc_status read_depth(const arguments *given, batch_request *request, fsc_error *error)
{
    static const char *const names[] = {
        [BATCH_DEPTH_8] = "8", [BATCH_DEPTH_16] = "16",     [BATCH_DEPTH_FLOAT] = "float",
        [BATCH_DEPTH_1] = "1", [BATCH_DEPTH_SAME] = "same", [BATCH_DEPTH_DEFAULT] = NULL};
    int depth = BATCH_DEPTH_DEFAULT;
    const fsc_status status = arguments_choice(given, "depth", names, &depth, error);
    request->depth = (batch_depth)depth;
    return status;
}

static fsc_status read_options(const arguments *given, batch_request *request, fsc_error *error)
{
    request->output = arguments_text(given, "output");
    request->list = arguments_text(given, "files-from");
    request->recursive = arguments_has(given, "recursive");
    request->skip_existing = arguments_has(given, "skip-existing");
    const char *format = arguments_text(given, "format");
    request->save.format = format && *format == '.' ? format + 1 : format;
    const char *shard = arguments_text(given, "shard");
    fsc_status status = shard ? read_shard(shard, request, error) : FSC_OK;
    if (status == FSC_OK) {
        status = read_depth(given, request, error);
    }
    if (status == FSC_OK) {
        status = batch_pages_read(arguments_text(given, "pages"), &request->pages, error);
    }
    if (status == FSC_OK) {
        status = arguments_integer(given, "quality", 1, 100, &request->save.quality, error);
    }
    if (status == FSC_OK) {
        status = arguments_integer(given, "jobs", 1, MOST_JOBS, &request->jobs, error);
    }
    if (status == FSC_OK) {
        status = arguments_size(given, "raw", &request->raw_width, &request->raw_height, error);
    }
    return status;
}

static bool is_standard(const char *path)
{
    return path && os_path_is_standard(path);
}

static fsc_status check_inputs_and_output(const batch_request *request, fsc_error *error)
{
    const arguments *given = &request->call->arguments;
    if (given->operand_count == 0 && !request->list) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "an input is missing: filterscope apply IN... -o OUT");
    }
    if (!request->output || !*request->output) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "apply needs an output: give -o FILE, -o FOLDER/ or -o -");
    }
    int readers =
        is_standard(request->list) + is_standard(request->call->chain_request.config_path);
    for (int index = 0; index < given->operand_count; index++) {
        readers += is_standard(given->operands[index]);
    }
    if (readers > 1) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "standard input (-) can be read only once");
    }
    if (file_would_replace(request->output, request->call->chain_request.config_path)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the output %s would replace the file of -c",
                        request->output);
    }
    if (is_standard(request->output) && os_is_terminal(stdout)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "standard output is a terminal; redirect it, or give -o FILE");
    }
    return FSC_OK;
}

static bool names_video(const char *path)
{
    static const char *const extensions[] = {"mp4", "m4v", "mov", "mkv", "webm",
                                             "avi", "wmv", "flv", "mpg", "mpeg",
                                             "ts",  "mts", "ogv", "y4m", "gif"};
    for (size_t index = 0; index < sizeof extensions / sizeof *extensions; index++) {
        if (os_same_name(os_path_extension(path), extensions[index])) {
            return true;
        }
    }
    return false;
}

static fsc_status check_video(const batch_request *request, fsc_error *error)
{
    static const char *const for_images[] = {"format",     "quality",       "recursive",
                                             "files-from", "skip-existing", "shard",
                                             "depth",      "pages",         "white"};
    const arguments *given = &request->call->arguments;
    for (size_t index = 0; index < sizeof for_images / sizeof *for_images; index++) {
        if (arguments_has(given, for_images[index])) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "--%s does not go with --raw",
                            for_images[index]);
        }
    }
    if (request->to_folder || save_format_name(os_path_extension(request->output))) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--raw reads one stream of raw frames and writes one: give - -o -, or "
                        "files such as in.rgba -o out.rgba");
    }
    const char *container = names_video(given->operands[0]) ? given->operands[0] : request->output;
    if (names_video(container)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--raw frames are bare RGBA bytes, which %s is not; give - in its place, "
                        "and a pipe from or to ffmpeg",
                        container);
    }
    if (file_would_replace(request->output, given->operands[0])) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the output %s would replace the input",
                        request->output);
    }
    return FSC_OK;
}

static fsc_status check_images(const batch_request *request, fsc_error *error)
{
    const char *output = request->output;
    const char *format = request->save.format;
    if (format && !save_format_name(format)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--format expects " FORMATS ", and not \"%s\"",
                        format);
    }
    if (request->to_folder && file_is_stream(output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "several inputs need a folder, and not -o %s",
                        output);
    }
    if (request->to_folder) {
        return format ? batch_depth_check(request, output, error) : FSC_OK;
    }
    const char *by_extension = save_format_name(os_path_extension(output));
    if (format && by_extension && strcmp(by_extension, save_format_name(format)) != 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--format %s does not suit the name %s", format,
                        output);
    }
    if (!format && !*os_path_extension(output) && !file_is_stream(output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s has no extension: add .png or that of another format, or / for a "
                        "folder",
                        output);
    }
    return batch_depth_check(request, output, error);
}

static bool writes_to_folder(const batch_request *request)
{
    const arguments *given = &request->call->arguments;
    const char *output = request->output;
    return given->operand_count != 1 || request->list || output[strlen(output) - 1] == '/' ||
           (!is_standard(given->operands[0]) && folder_exists(given->operands[0])) ||
           (!is_standard(output) && folder_exists(output));
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    batch_request request = {.call = call, .shard_count = 1};
    chain_source source = {0};
    fsc_text json = {0};
    fsc_status status = read_options(&call->arguments, &request, error);
    if (status == FSC_OK) {
        status = check_inputs_and_output(&request, error);
    }
    if (status == FSC_OK) {
        request.to_folder = writes_to_folder(&request);
        status = request.raw_width ? check_video(&request, error) : check_images(&request, error);
    }
    if (status == FSC_OK) {
        status = chain_source_load(&call->chain_request, &source, error);
    }
    if (status == FSC_OK) {
        request.chain = chain_source_chain(&source);
        status = fsc_config_format(chain_source_name(&source), request.chain, &json, error);
    }
    if (status == FSC_OK) {
        request.deepest = samples_deepest_in(request.chain);
        request.save.chain_json = json.bytes;
        status = request.raw_width ? batch_filter_video(&request, error)
                                   : batch_filter_images(&request, error);
    }
    fsc_text_destroy(&json);
    chain_source_destroy(&source);
    return status;
}

const command apply_command = {
    .name = "apply",
    .operands = "IN... -o OUT",
    .summary = "filter and save images or raw video, with no display",
    .description =
        "Runs a chain on images and saves the results. IN is a file, a folder, or - for standard "
        "input. OUT is a folder if it exists as one, ends in /, or there are several inputs. "
        "Filtering is at each file's own depth, whatever is written.\n"
        "An output replaces an earlier one, but never an input, and is always whole or absent. A "
        "bad file is reported, the rest go on, and the exit code is 1.",
    .examples = "filterscope apply photo.jpg -o edges.png -f box=1,sobel\n"
                "filterscope apply photos -r -o out -c edges.png --format png --skip-existing\n"
                "filterscope apply stack.tif -o clean.tif -f median=1 --pages all --depth same\n"
                "filterscope apply --raw 1920x1080 - -o - -f median=2 <in.rgba >out.rgba\n",
    .shared =
        COMMAND_NEEDS_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE,
    .options = options,
    .most_operands = -1,
    .run = run};
