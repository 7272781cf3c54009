#include "io/export/export.h"
#include "cli/commands/commands.h"

static fsc_status run_export(const invocation *call, fsc_error *error)
{
    int format = -1;
    fsc_status status = arguments_choice(&call->arguments, "to", export_form_names, &format, error);
    if (status != FSC_OK) {
        return status;
    }
    if (format < 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "export needs --to python, opencv, json or command");
    }
    chain_source source = {0};
    status = chain_source_load(&call->chain_request, &source, error);
    if (status == FSC_OK) {
        status = export_print((export_form)format, chain_source_name(&source),
                              chain_source_chain(&source), &(command_files){0}, error);
    }
    chain_source_destroy(&source);
    return status;
}

static const option options[] = {
    {.name = "to",
     .value = "python|opencv|json|command",
     .help = "Python for the filterscope package or for OpenCV, a config, or the apply command "
             "for a shell"},
    {0},
};

const command export_command = {
    .name = "export",
    .operands = "--to python|opencv|json|command",
    .summary = "print a chain as Python, JSON or a command",
    .description =
        "Prints the chain on standard output. The file for OpenCV needs cv2 and NumPy, and "
        "SciPy for fill_holes, distance and a large median of deep samples. Its "
        "function apply_chain takes a grey or RGBA array of uint8, uint16 or float32 "
        "and returns one, and it also runs as `python chain.py IN OUT`, with apply's "
        "--depth, --white and --with. It notes each stage that may differ by 1 on 8 "
        "bits, where the others give the same bytes as filterscope.",
    .examples = "filterscope export --to python --chain denoise\n"
                "filterscope export --to opencv -f gaussian=1,canny > chain.py\n"
                "filterscope export --to json --chain edges > edges.json\n",
    .shared = COMMAND_TAKES_CHAIN,
    .options = options,
    .run = run_export,
};
