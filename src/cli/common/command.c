#include "cli/common/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "io/named_images.h"
#include "io/sample.h"
#include "io/user_filters/trial.h"
#include "platform/files/path.h"
#include "platform/wording/message.h"
#include "platform/wording/spelling.h"
#include "viewer/viewer.h"

static const option chain_options[] = {
    {"filter", 'f', "SPEC",
     "a chain on the line, such as box=radius=4:iterations=2,sobel; box=4 sets the first "
     "parameter, none is the empty chain, and a second -f appends",
     true},
    {"config", 'c', "FILE", "chains from a JSON config, or from a PNG that filterscope saved",
     false},
    {"chain", 0, "NAME", "which of the config's chains (default: the first)", false},
    {0}};
static const option load_options[] = {
    {"load", 0, "FILE.cu",
     "a filter of your own, named after its file; where no chain is given, the loaded filters are "
     "the chain",
     true},
    {0}};
static const option trial_options[] = {
    {"time-limit", 0, "SECONDS",
     "how long a filter of your own may take when it is first tried (default: 10)", false},
    {0}};
static const option with_options[] = {
    {"with", 0, "NAME=FILE",
     "a further image, such as a flat field, for the stages that have with=NAME or from=NAME",
     true},
    {0}};
static const option device_options[] = {
    {"device", 0, "DEVICE",
     "auto (default), cpu, cuda, cuda:N, opencl, opencl:N, all, or a list such as cuda:0,cuda:1; "
     "auto falls back to the CPU, and a named device fails instead",
     false},
    {0}};
static const option route_options[] = {
    {"route", 0, "ROUTE",
     "how a GPU's result reaches the window: auto (default), interop or staged", false},
    {0}};
static const option stored_options[] = {
    {"as-stored", 0, NULL, "keep an image's stored values: do not turn it or convert its colours",
     false},
    {0}};
static const option white_options[] = {
    {"white", 0, "N",
     "take an image's values to run from 0 to N, such as 4095 for a 12-bit camera's 16-bit files "
     "(default: the range of its type)",
     false},
    {0}};
static const option help_options[] = {{"help", 'h', NULL, "show this help", false}, {0}};

void command_list_options(const command *chosen, const option *tables[COMMAND_MOST_TABLES])
{
    enum { TAKES_LOAD = COMMAND_TAKES_CHAIN | COMMAND_NEEDS_CHAIN | COMMAND_TAKES_LOAD };
    static const struct {
        unsigned flags;
        const option *table;
    } shared[] = {{COMMAND_TAKES_CHAIN | COMMAND_NEEDS_CHAIN, chain_options},
                  {TAKES_LOAD, load_options},
                  {COMMAND_TAKES_WITH, with_options},
                  {COMMAND_TAKES_DEVICE, device_options},
                  {COMMAND_TAKES_ROUTE, route_options},
                  {COMMAND_TAKES_AS_STORED, stored_options},
                  {COMMAND_TAKES_WHITE, white_options}};
    if (chosen->options) {
        *tables++ = chosen->options;
    }
    for (size_t index = 0; index < sizeof shared / sizeof *shared; index++) {
        if (chosen->shared & shared[index].flags) {
            *tables++ = shared[index].table;
        }
    }
    if (chosen->shared & TAKES_LOAD && chosen->shared & COMMAND_TAKES_DEVICE) {
        *tables++ = trial_options;
    }
    *tables++ = help_options;
    *tables = NULL;
}

const char *command_with_path(const invocation *call, const char *name)
{
    for (int index = 0; index < call->with_count; index++) {
        if (os_same_name(call->with[index].name, name)) {
            return call->with[index].path;
        }
    }
    return NULL;
}

static fsc_status add_with(invocation *call, const char *text, fsc_error *error)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1]) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--with must be NAME=FILE, as in flat=flat.tif, not \"%s\"", text);
    }
    char name[2 * FSC_MAX_NAME_LENGTH];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    if (named_images_check_name(name, error) != FSC_OK) {
        return fsc_fail(error, error->status, "--with: %s", error->message);
    }
    if (command_with_path(call, name)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--with %s is given twice", name);
    }
    if (call->with_count == FSC_MAX_INPUTS) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--with can be given at most %d times",
                        FSC_MAX_INPUTS);
    }
    with_option *with = &call->with[call->with_count++];
    memcpy(with->name, name, strlen(name) + 1);
    with->path = equals + 1;
    return FSC_OK;
}

static int count_readers_of_standard_input(const invocation *call)
{
    const arguments *given = &call->arguments;
    const char *const files[] = {call->chain_request.config_path,
                                 arguments_text(given, "files-from")};
    int readers = 0;
    for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
        readers += files[index] && os_path_is_standard(files[index]);
    }
    for (int index = 0; index < given->operand_count; index++) {
        readers += os_path_is_standard(given->operands[index]);
    }
    for (int index = 0; index < call->with_count; index++) {
        readers += os_path_is_standard(call->with[index].path);
    }
    return readers;
}

static fsc_status check_line(const command *chosen, const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    const chain_request *request = &call->chain_request;
    if (given->operand_count < chosen->least_operands) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "an argument is missing: filterscope %s %s",
                        chosen->name, chosen->operands);
    }
    if (chosen->most_operands >= 0 && given->operand_count > chosen->most_operands) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "unexpected argument \"%s\"; see filterscope %s --help",
                        given->operands[chosen->most_operands], chosen->name);
    }
    if (chosen->shared & COMMAND_NEEDS_CHAIN && request->loaded_are_chain &&
        !arguments_has(given, "load")) {
        return fsc_fail(
            error, FSC_ERROR_CONFIG,
            "%s needs a chain: give -f SPEC, -c FILE or --chain NAME, or --load FILE.cu",
            chosen->name);
    }
    if (count_readers_of_standard_input(call) > 1) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "standard input (-) can be read only once");
    }
    return FSC_OK;
}

fsc_status command_load_filter(const invocation *call, const char *path, filter_file **file,
                               fsc_error *error)
{
    notes found = {0};
    const fsc_status status =
        filter_files_load(call->chain_request.filters, path, file, &found, error);
    if (found.text[0]) {
        command_note("%s: %s", path, found.text);
    }
    return status;
}

static fsc_status load_filters(const command *chosen, invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    fsc_status status = filter_files_create(&call->chain_request.filters, error);
    if (chosen->shared & COMMAND_LOADS_ITSELF) {
        return status;
    }
    for (int index = 0; status == FSC_OK && arguments_text_at(given, "load", index); index++) {
        filter_file *file;
        status = command_load_filter(call, arguments_text_at(given, "load", index), &file, error);
    }
    return status;
}

fsc_status command_run(const command *chosen, const arguments *given, fsc_error *error)
{
    static const char *const routes[] = {"auto", "interop", "staged", NULL};
    const char **specs = calloc((size_t)given->option_count + 1, sizeof *specs);
    if (!specs) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the command line");
    }
    int spec_count = 0;
    while ((specs[spec_count] = arguments_text_at(given, "filter", spec_count))) {
        spec_count++;
    }
    int route = 0;
    fsc_status status = arguments_choice(given, "route", routes, &route, error);
    double white = 0;
    if (status == FSC_OK) {
        status = arguments_real(given, "white", 1e-30, 1e30, &white, error);
    }
    double time_limit = TRIAL_USUAL_SECONDS;
    if (status == FSC_OK) {
        status = arguments_real(given, "time-limit", 0.01, 1e6, &time_limit, error);
    }
    const char *devices = arguments_text(given, "device");
    invocation call = {.arguments = *given,
                       .chain_request = {.config_path = arguments_text(given, "config"),
                                         .chain_name = arguments_text(given, "chain"),
                                         .specs = specs,
                                         .spec_count = spec_count},
                       .time_limit = time_limit,
                       .devices = devices ? devices : "auto",
                       .route = routes[route],
                       .as_stored = arguments_has(given, "as-stored"),
                       .white = (float)white};
    call.chain_request.loaded_are_chain =
        spec_count == 0 && !call.chain_request.config_path && !call.chain_request.chain_name;
    for (int index = 0; status == FSC_OK && arguments_text_at(given, "with", index); index++) {
        status = add_with(&call, arguments_text_at(given, "with", index), error);
    }
    if (status == FSC_OK) {
        status = check_line(chosen, &call, error);
    }
    if (status == FSC_OK && spec_count > 0 && call.chain_request.config_path &&
        !(chosen->shared & COMMAND_LISTS_CHAINS)) {
        command_note("-f gives the whole chain, so no chain of %s is used",
                     file_input_name(call.chain_request.config_path));
    }
    if (status == FSC_OK) {
        status = load_filters(chosen, &call, error);
    }
    if (status == FSC_OK) {
        status = chosen->run(&call, error);
    }
    filter_files_destroy(call.chain_request.filters);
    free(specs);
    return status;
}

void command_note(const char *format, ...)
{
    char text[4 * FSC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    os_format_message(text, sizeof text, format, values);
    va_end(values);
    fprintf(stderr, "filterscope: %s\n", text);
}

fsc_status command_check_config(const invocation *call, chain_source *source, fsc_error *error)
{
    chain_request request = call->chain_request;
    request.only_lists = true;
    request.loaded_are_chain = false;
    fsc_status status = chain_source_load(&request, source, error);
    if (status == FSC_OK) {
        status = viewer_check_keys(source->config, error);
    }
    if (status != FSC_OK) {
        chain_source_destroy(source);
    }
    for (int index = 0; index < fsc_config_chain_count(source->config); index++) {
        fsc_chain *chain = NULL;
        fsc_error cause;
        if (chain_source_copy(source, index, &chain, &cause) != FSC_OK) {
            command_note("%s", cause.message);
        }
        fsc_chain_destroy(chain);
    }
    return status;
}

void command_explain_fallback(const fsc_context *context)
{
    if (fsc_context_fallback_reason(context)) {
        command_note("using the CPU: %s%s", fsc_context_fallback_reason(context),
                     device_choice_hint());
    }
}

fsc_status command_open_context(device_request request, fsc_context **context, fsc_error *error)
{
    const fsc_status status = device_choice_open(request, context, error);
    if (status == FSC_OK) {
        command_explain_fallback(*context);
    }
    return status;
}

fsc_status command_load_image(const invocation *call, const char *path, image *picture,
                              fsc_error *error)
{
    const image_options options = {.as_stored = call->as_stored};
    fsc_status status =
        path ? image_load(path, &options, picture, error) : sample_load(picture, error);
    if (status == FSC_OK && path && picture->notes.text[0] != '\0') {
        command_note("%s: %s", path, picture->notes.text);
    }
    if (status == FSC_OK) {
        status = image_set_white(path ? file_input_name(path) : SAMPLE_NAME, picture, call->white,
                                 error);
    }
    if (status != FSC_OK) {
        image_destroy(picture);
    }
    return status;
}
