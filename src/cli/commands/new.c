#include "cli/commands/commands.h"
#include "io/files/file.h"
#include "platform/files/path.h"

extern const unsigned char portable_template[];
extern const size_t portable_template_size;
extern const unsigned char raw_template[];
extern const size_t raw_template_size;

enum { FORM_PORTABLE, FORM_RAW };

static fsc_status run(const invocation *call, fsc_error *error)
{
    static const char *const forms[] = {[FORM_PORTABLE] = "portable", [FORM_RAW] = "raw", NULL};
    const char *path = call->arguments.operands[0];
    int form = FORM_PORTABLE;
    if (arguments_choice(&call->arguments, "form", forms, &form, error) != FSC_OK) {
        return FSC_ERROR_CONFIG;
    }
    const unsigned char *text = form == FORM_RAW ? raw_template : portable_template;
    const size_t size = form == FORM_RAW ? raw_template_size : portable_template_size;
    if (os_path_is_standard(path)) {
        return file_write(path, text, size, error);
    }
    if (!filter_files_has_extension(path)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a filter's file ends in .cu, and %s does not",
                        path);
    }
    bool taken = file_exists(path);
    if (!taken && file_write_new(path, text, size, &taken, error) != FSC_OK) {
        return error->status;
    }
    if (taken) {
        return fsc_fail(error, FSC_ERROR_IO, "%s exists, and new never replaces a file", path);
    }
    command_note("to watch it run as you edit and save it: filterscope %s", path);
    return FSC_OK;
}

static const option options[] = {
    {"form", 0, "portable|raw",
     "a function that gives one pixel and runs on every device (default), or a CUDA kernel", false},
    {0}};

const command new_command = {
    .name = "new",
    .operands = "FILE.cu",
    .summary = "start a filter of your own from a template",
    .description = "Writes a short filter that works, for you to change. It never replaces a file. "
                   "The filter is named after its file, and - is standard output.",
    .examples = "filterscope new mine.cu\n"
                "filterscope new kernel.cu --form raw\n",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
