#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "io/export/export.h"

static fsc_status run_export(const invocation *call, fsc_error *error)
{
    static const char *const formats[] = {
        [EXPORT_OPENCV] = "opencv", [EXPORT_JSON] = "json", [EXPORT_COMMAND] = "command", NULL};
    int format = -1;
    fsc_status status = arguments_choice(&call->arguments, "to", formats, &format, error);
    if (status != FSC_OK) {
        return status;
    }
    if (format < 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "export needs --to opencv or --to json, or --to command");
    }
    chain_source source = {0};
    status = chain_source_load(&call->chain_request, &source, error);
    char *text = NULL;
    if (status == FSC_OK) {
        status = export_chain((export_form)format, chain_source_name(&source),
                              chain_source_chain(&source), &(command_files){0}, &text, error);
    }
    if (status == FSC_OK) {
        printf("%s%s", text, format == EXPORT_COMMAND ? "\n" : "");
    }
    free(text);
    chain_source_destroy(&source);
    return status;
}

static const option options[] = {
    {.name = "to",
     .value = "opencv|json|command",
     .help = "A Python file for OpenCV, a config, or the apply command for a shell"},
    {0},
};

const command export_command = {
    .name = "export",
    .operands = "--to opencv|json|command",
    .summary = "print a chain as Python for OpenCV, JSON or a command",
    .description = "Prints the chain on standard output. The Python file needs cv2 and NumPy, and "
                   "SciPy for fill_holes, distance and a large median of deep samples. Its "
                   "function apply_chain takes a grey or RGBA array of uint8, uint16 or float32 "
                   "and returns one, and it also runs as `python chain.py IN OUT`, with apply's "
                   "--depth, --white and --with. It notes each stage that may differ by 1 on 8 "
                   "bits, where the others give the same bytes as filterscope.",
    .examples = "filterscope export --to opencv -f gaussian=1,canny > chain.py\n"
                "filterscope export --to json --chain edges > edges.json\n",
    .shared = COMMAND_TAKES_CHAIN,
    .options = options,
    .run = run_export,
};
