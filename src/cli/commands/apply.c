#include <string.h>

#include "cli/batch/apply/depth.h"
#include "cli/batch/apply/images.h"
#include "cli/batch/apply/video.h"
#include "cli/commands/commands.h"
#include "cli/common/further_inputs.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "platform/files/path.h"
#include "platform/terminal.h"
#include "platform/wording/spelling.h"

#define FORMATS "png, jpg, webp, tiff, ppm, pgm, pbm, npy, exr, fits, mp4, mov, mkv or webm"

static const option options[] = {
    {"output", 'o', "OUT", "a file, a folder, or - for standard output", false},
    {"format", 0, "FORMAT",
     FORMATS " (default: by OUT's extension; in a folder, each input's own, or png)", false},
    {"quality", 0, "N",
     "1 to 100, for JPEG (default: 95), WebP (default: lossless) and video (default: 75; in MKV, "
     "100 is lossless)",
     false},
    {"depth", 0, "same|8|16|float|1",
     "the samples to write: the result's own, or converted; a grey result is then one channel "
     "(default: 8-bit colour, but same for NPY, OpenEXR and FITS)",
     false},
    {"pages", 0, "all|N|A-B",
     "which pages or frames, from 1; several go to one TIFF, NPY or video, or to a folder as "
     "NAME-0001.png (default: 1, but all from video to video)",
     false},
    {"recursive", 'r', NULL, "go into subfolders, and keep their tree in OUT", false},
    {"skip-existing", 0, NULL, "leave outputs that exist, to finish a run that was stopped", false},
    {"progress", 0, NULL, "print a line of JSON after each input, for another program", false},
    {"fast-jpeg", 0, NULL,
     "decode and encode JPEG on the GPU, with nvJPEG: several times faster for many large files, "
     "but pixels may differ by a few levels",
     false},
    BATCH_OPTIONS,
    {"raw", 0, "WxH", "filter raw RGBA video frames of this size", false},
    {0}};

static fsc_status read_depth(const arguments *given, apply_request *request, fsc_error *error)
{
    static const char *const names[] = {
        [APPLY_DEPTH_8] = "8", [APPLY_DEPTH_16] = "16",     [APPLY_DEPTH_FLOAT] = "float",
        [APPLY_DEPTH_1] = "1", [APPLY_DEPTH_SAME] = "same", [APPLY_DEPTH_DEFAULT] = NULL};
    int depth = APPLY_DEPTH_DEFAULT;
    const fsc_status status = arguments_choice(given, "depth", names, &depth, error);
    request->depth = (apply_depth)depth;
    return status;
}

static fsc_status read_options(const invocation *call, apply_request *request, fsc_error *error)
{
    const arguments *given = &call->arguments;
    const char *format = arguments_text(given, "format");
    request->output = arguments_text(given, "output");
    request->save.format = format && *format == '.' ? format + 1 : format;
    const bool failed =
        batch_request_read(call, "apply IN... -o OUT", &request->batch, error) ||
        read_depth(given, request, error) ||
        arguments_integer(given, "quality", 1, 100, &request->save.quality, error) ||
        arguments_size(given, "raw", &request->raw_width, &request->raw_height, error);
    request->batch.fast_jpeg = arguments_has(given, "fast-jpeg");
    return failed ? FSC_ERROR_CONFIG : FSC_OK;
}

static fsc_status check_output(const apply_request *request, fsc_error *error)
{
    if (!request->output) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "apply needs an output: give -o FILE, -o FOLDER/ or -o -");
    }
    if (os_path_is_standard(request->output) && os_is_terminal(stdout)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "standard output is a terminal; redirect it, or give -o FILE");
    }
    if (arguments_has(&request->batch.call->arguments, "progress") &&
        file_is_stream(request->output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--progress prints on standard output, so -o must be a file or a folder");
    }
    return further_inputs_check_output(request->batch.call, request->output, error);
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

static fsc_status check_video(const apply_request *request, fsc_error *error)
{
    static const char *const for_images[] = {"format",        "quality",  "recursive", "files-from",
                                             "skip-existing", "shard",    "depth",     "pages",
                                             "white",         "progress", "fast-jpeg"};
    const arguments *given = &request->batch.call->arguments;
    for (size_t index = 0; index < sizeof for_images / sizeof *for_images; index++) {
        if (arguments_has(given, for_images[index])) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "--%s does not go with --raw",
                            for_images[index]);
        }
    }
    const char *output = request->output;
    if (request->to_folder ||
        (save_format_name(os_path_extension(output)) && !names_video(output))) {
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

static fsc_status check_images(const apply_request *request, fsc_error *error)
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
        return format ? apply_depth_check(request, output, error) : FSC_OK;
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
    return apply_depth_check(request, output, error);
}

static bool writes_to_folder(const apply_request *request)
{
    const arguments *given = &request->batch.call->arguments;
    const char *output = request->output;
    return given->operand_count != 1 || request->batch.list || output[strlen(output) - 1] == '/' ||
           (!os_path_is_standard(given->operands[0]) && folder_exists(given->operands[0])) ||
           (!os_path_is_standard(output) && folder_exists(output));
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    apply_request request = {0};
    batch_request *batch = &request.batch;
    fsc_text json = {0};
    fsc_status status = read_options(call, &request, error);
    if (status == FSC_OK) {
        status = check_output(&request, error);
    }
    if (status == FSC_OK) {
        batch->makes_clips = request.save.format && save_is_video("", &request.save);
        request.to_folder = writes_to_folder(&request);
        status = request.raw_width ? check_video(&request, error) : check_images(&request, error);
    }
    if (status == FSC_OK) {
        status = batch_request_load(batch, NULL, error);
    }
    if (status == FSC_OK) {
        /* Again, as the chain may have loaded files of the filters folder. */
        status = further_inputs_check_output(call, request.output, error);
    }
    if (status == FSC_OK) {
        status = fsc_config_format(chain_source_name(&batch->chains), batch->chain, &json, error);
    }
    if (status == FSC_OK) {
        request.save.chain_json = json.bytes;
        status =
            request.raw_width ? apply_to_video(&request, error) : apply_to_images(&request, error);
    }
    fsc_text_destroy(&json);
    batch_request_destroy(batch);
    return status;
}

const command apply_command = {
    .name = "apply",
    .operands = "IN... -o OUT",
    .summary = "filter and save images or video, with no display",
    .description =
        "Runs a chain on images and saves the results. IN is a file, a folder, or - for standard "
        "input. OUT is a folder if it exists as one, ends in /, or there are several inputs. "
        "Filtering is at each file's own depth, whatever is written.\n"
        "An output replaces an earlier one, but never an input, and is always whole or absent. A "
        "bad file is reported, the rest go on, and the exit code is 1.",
    .examples = "filterscope apply photo.jpg -o edges.png -f box=1,sobel\n"
                "filterscope apply photos -r -o out -c edges.png --format png --skip-existing\n"
                "filterscope apply stack.tif -o clean.tif -f median=1 --pages all --depth same\n"
                "filterscope apply scans -o even -f combine=divide:with=flat --with flat=flat.tif\n"
                "filterscope apply in.mp4 -o out.mp4 -f unsharp\n"
                "filterscope apply --raw 1920x1080 - -o - -f median=2 <in.rgba >out.rgba\n",
    .shared = COMMAND_NEEDS_CHAIN | COMMAND_TAKES_WITH | COMMAND_TAKES_DEVICE |
              COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE,
    .options = options,
    .most_operands = -1,
    .run = run};
