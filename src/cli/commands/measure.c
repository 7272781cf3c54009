#include "cli/batch/measure/images.h"
#include "cli/commands/commands.h"
#include "cli/common/further_inputs.h"
#include "io/files/file.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

enum { FORMAT_CSV, FORMAT_JSON, FORMAT_UNKNOWN };

static const char *const formats[] = {[FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", NULL};

static const option options[] = {
    {"output", 'o', "OUT", "a .csv or .json file (default: standard output)", false},
    {"format", 0, "csv|json", "the table's format (default: by OUT's extension, or csv)", false},
    {"values", 0, "NAME",
     "take mean, min and max from the stage with as=NAME, or from the image of --with NAME=FILE "
     "(default: the source, or else the last stage that changed the geometry)",
     false},
    {"summary", 0, NULL, "give a row for each image: file,page,objects,area,fraction", false},
    {"outlines", 0, NULL, "in JSON, add each object's outer contour", false},
    {"pages", 0, "all|N|A-B", "which pages or frames, from 1 (default: 1, but all of a video)",
     false},
    {"recursive", 'r', NULL, "go into subfolders", false},
    {"skip-existing", 0, NULL, "do nothing if OUT exists, as when a shard is run again", false},
    BATCH_OPTIONS,
    {0}};

static fsc_status read_format(const arguments *given, measure_request *request, fsc_error *error)
{
    const char *output = request->output;
    int by_name = FORMAT_CSV;
    while (formats[by_name] && !os_same_name(os_path_extension(output), formats[by_name])) {
        by_name++;
    }
    int format = by_name;
    if (arguments_choice(given, "format", formats, &format, error) != FSC_OK) {
        return FSC_ERROR_CONFIG;
    }
    if (by_name != FORMAT_UNKNOWN && format != by_name) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--format %s does not suit the name %s",
                        formats[format], output);
    }
    if ((format == FORMAT_UNKNOWN && !file_is_stream(output)) ||
        image_has_known_extension(output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "measure writes one table, so give -o a name that ends in .csv or .json, "
                        "and not %s",
                        output);
    }
    request->style.json = format == FORMAT_JSON;
    return FSC_OK;
}

static fsc_status check_options(const measure_request *request, fsc_error *error)
{
    const object_table_style style = request->style;
    if (style.summary && (style.outlines || request->values)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--%s is for rows of objects, so it does not go with --summary",
                        style.outlines ? "outlines" : "values");
    }
    if (style.outlines && !style.json) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--outlines needs JSON: give -o OUT.json or --format json");
    }
    if (request->batch.skip_existing && file_is_stream(request->output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--skip-existing needs a file: give -o OUT.csv");
    }
    return further_inputs_check_output(request->batch.call, request->output, error);
}

/* The library would refuse the name too, but once for every image. */
static fsc_status check_values(const measure_request *request, fsc_error *error)
{
    const char *name = request->values;
    const fsc_chain *chain = request->batch.chain;
    bool known = !name || os_same_name(name, "source") ||
                 named_images_find(&request->batch.further, name) >= 0;
    for (int stage = 0; !known && stage < fsc_chain_length(chain); stage++) {
        known = os_same_name(fsc_chain_get_name(chain, stage, "as"), name);
    }
    return known ? FSC_OK
                 : fsc_fail(error, FSC_ERROR_CONFIG,
                            "--values %s names nothing: give a stage as=%s, or add --with %s=FILE",
                            name, name, name);
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    const char *output = arguments_text(given, "output");
    measure_request request = {.output = output ? output : "-",
                               .style = {.summary = arguments_has(given, "summary"),
                                         .outlines = arguments_has(given, "outlines")},
                               .values = arguments_text(given, "values")};
    bool failed = batch_request_read(call, "measure IN... -f SPEC", &request.batch, error) ||
                  read_format(given, &request, error) || check_options(&request, error) ||
                  batch_request_load(&request.batch, request.values, error) ||
                  further_inputs_check_output(call, request.output, error) ||
                  check_values(&request, error);
    if (!failed && request.batch.skip_existing && file_identify(output, FILE_OUTPUT).size > 0) {
        command_note("%s is already there", output);
    } else if (!failed) {
        request.batch.every_frame = true;
        failed = measure_images(&request, error) != FSC_OK;
    }
    batch_request_destroy(&request.batch);
    return failed ? error->status : FSC_OK;
}

const command measure_command = {
    .name = "measure",
    .operands = "IN...",
    .summary = "count and measure the objects in a chain's result, as CSV or JSON",
    .description =
        "Runs a chain on images and gives a row for each object: an 8-connected set of pixels "
        "whose luma in the result is not 0. IN is a file, a folder, or - for standard input. The "
        "columns are file, page, object, area, x, y, width, height, centroid_x, centroid_y, and "
        "the mean, min and max of the source's luma in its own units.\n"
        "Rows are in the inputs' order, and objects in the reading order of their first pixels. A "
        "bad file is reported, the rest go on, and the exit code is 1.",
    .examples = "filterscope measure coins.png --chain count\n"
                "filterscope measure plates -r -f threshold=otsu=true,objects=20 --summary\n"
                "filterscope measure masks.tif --pages all -f none -o cells.json --outlines\n"
                "filterscope measure dapi.tif --chain count --with gfp=gfp.tif --values gfp\n",
    .shared = COMMAND_NEEDS_CHAIN | COMMAND_TAKES_WITH | COMMAND_TAKES_DEVICE |
              COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE,
    .options = options,
    .most_operands = -1,
    .run = run};
