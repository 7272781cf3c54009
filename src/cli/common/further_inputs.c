#include "cli/common/further_inputs.h"

#include "io/files/file.h"
#include "platform/wording/spelling.h"

static bool chain_names(const fsc_chain *chain, const char *name)
{
    for (int index = 0; fsc_chain_input_name(chain, index); index++) {
        if (os_same_name(fsc_chain_input_name(chain, index), name)) {
            return true;
        }
    }
    return false;
}

/* The name may also be a mistyped one of a stage or of a --with. */
static fsc_status report_missing(const invocation *call, const fsc_chain *chain, int stage,
                                 const char *name, fsc_error *error)
{
    const char *known[1 + FSC_MAX_INPUTS + FSC_MAX_STAGES + 1] = {"source"};
    int count = 1;
    for (int index = 0; index < call->with_count; index++) {
        known[count++] = call->with[index].name;
    }
    for (int earlier = 0; earlier < stage; earlier++) {
        const char *as = fsc_chain_get_name(chain, earlier, "as");
        if (*as) {
            known[count++] = as;
        }
    }
    const char *similar = os_similar_name(name, known);
    return fsc_fail(error, FSC_ERROR_CONFIG,
                    "stage %d (%s) reads \"%s\", which is no earlier stage's name: %s%s%ssupply "
                    "that image with --with %s=FILE",
                    stage + 1, fsc_chain_filter(chain, stage)->name, name,
                    similar ? "did you mean \"" : "", similar ? similar : "",
                    similar ? "\"? If not, " : "", name);
}

static fsc_status check_supplied(const invocation *call, const fsc_chain *chain, fsc_error *error)
{
    static const char *const keys[] = {[FSC_PORT_FROM] = "from", [FSC_PORT_WITH] = "with"};
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        for (int port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            if (fsc_chain_feeder(chain, stage, (fsc_port)port) != FSC_FEEDER_INPUT) {
                continue;
            }
            const char *name = fsc_chain_get_name(chain, stage, keys[port]);
            if (chain_names(chain, name) && !command_with_path(call, name)) {
                return report_missing(call, chain, stage, name, error);
            }
        }
    }
    return FSC_OK;
}

static fsc_status load(const invocation *call, const with_option *with, named_images *set,
                       fsc_error *error)
{
    const named_image_request request = {
        .name = with->name, .path = with->path, .as_stored = call->as_stored, .white = call->white};
    notes found = {0};
    const fsc_status status = named_images_load(set, &request, &found, error);
    if (status != FSC_OK) {
        return fsc_fail(error, status, "--with %s: %s", with->name, error->message);
    }
    if (found.text[0]) {
        command_note("%s: %s", file_input_name(with->path), found.text);
    }
    return FSC_OK;
}

fsc_status further_inputs_load(const invocation *call, const fsc_chain *chain,
                               const char *also_used, named_images *set, fsc_error *error)
{
    *set = (named_images){0};
    fsc_status status = chain ? check_supplied(call, chain, error) : FSC_OK;
    for (int index = 0; index < call->with_count && status == FSC_OK; index++) {
        const with_option *with = &call->with[index];
        if (!chain || chain_names(chain, with->name) ||
            (also_used && os_same_name(also_used, with->name))) {
            status = load(call, with, set, error);
        } else {
            command_note("--with %s is not used: no stage reads that image by with=%s or from=%s",
                         with->name, with->name, with->name);
        }
    }
    if (status != FSC_OK) {
        named_images_destroy(set);
    }
    return status;
}

fsc_status further_inputs_check_output(const invocation *call, const char *output, fsc_error *error)
{
    if (file_would_replace(output, call->chain_request.config_path)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the output %s would replace the file of -c",
                        output);
    }
    if (file_would_replace(output, arguments_text(&call->arguments, "files-from"))) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the output %s would replace the file of --files-from", output);
    }
    for (int index = 0; filter_files_at(call->chain_request.filters, index); index++) {
        const filter_file *file = filter_files_at(call->chain_request.filters, index);
        if (file_would_replace(output, file->path)) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "the output %s would replace the file of the filter %s", output,
                            file->filter->name);
        }
    }
    for (int index = 0; index < call->with_count; index++) {
        if (file_would_replace(output, call->with[index].path)) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "the output %s would replace the file of --with %s", output,
                            call->with[index].name);
        }
    }
    return FSC_OK;
}
