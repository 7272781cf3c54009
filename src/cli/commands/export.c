#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/commands/export_opencv.h"

enum { TO_OPENCV, TO_JSON };

static fsc_status print_json(const char *name, const fsc_chain *chain, fsc_error *error)
{
    fsc_text text = {0};
    const fsc_status status = fsc_config_format(name, chain, &text, error);
    if (status == FSC_OK) {
        (void)fputs(text.bytes, stdout);
    }
    fsc_text_destroy(&text);
    return status;
}

static fsc_status run_export(const invocation *call, fsc_error *error)
{
    static const char *const formats[] = {"opencv", "json", NULL};
    int format = -1;
    fsc_status status = arguments_choice(&call->arguments, "to", formats, &format, error);
    if (status != FSC_OK) {
        return status;
    }
    if (format < 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "export needs --to opencv or --to json");
    }
    chain_source source = {0};
    status = chain_source_load(&call->chain_request, &source, error);
    if (status == FSC_OK) {
        const char *name = chain_source_name(&source);
        const fsc_chain *chain = chain_source_chain(&source);
        status = format == TO_JSON ? print_json(name, chain, error)
                                   : export_opencv(stdout, name, chain, error);
    }
    chain_source_destroy(&source);
    return status;
}

static const option options[] = {
    {.name = "to", .value = "opencv|json", .help = "A Python file for OpenCV, or a config"},
    {0},
};

const command export_command = {
    .name = "export",
    .operands = "--to opencv|json",
    .summary = "print a chain as Python for OpenCV, or as JSON",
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
