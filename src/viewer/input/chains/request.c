#include "viewer/input/chains/request.h"

#include "io/files/file.h"

const char *request_source_file(const workbench *bench)
{
    const char *path = bench->browser ? browser_path(bench->browser) : NULL;
    return path && !file_is_stream(path) ? path : NULL;
}

child_request request_for_chain(const workbench *bench)
{
    const load_options *loading = &bench->inputs.load.reader.options;
    child_request request = {.name = workbench_entry(bench)->name,
                             .chain = workbench_chain(bench),
                             .files = {.as_stored = loading->as_stored, .white = loading->white},
                             .devices = bench->devices,
                             .time_limit = bench->time_limit};
    const input_list *list = &bench->inputs;
    for (int i = 0; fsc_chain_input_name(request.chain, i); i++) {
        const int open =
            named_picture_find(list->inputs, list->count, fsc_chain_input_name(request.chain, i));
        const char *path = open < 0 ? NULL : list->files[open].path;
        request.further[i] = open < 0 ? NULL : list->inputs[open].picture;
        request.files.further[i] = path && !file_is_stream(path) ? path : NULL;
    }
    return request;
}

fsc_status request_need_chain(const workbench *bench, fsc_error *error)
{
    return workbench_entry(bench)->is_placeholder
               ? fsc_fail(error, FSC_ERROR_CONFIG, "this chain could not be read")
               : FSC_OK;
}

fsc_status request_need_inputs(const workbench *bench, const child_request *request,
                               fsc_error *error)
{
    for (int i = 0; fsc_chain_input_name(request->chain, i); i++) {
        if (!request->further[i]) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "the chain reads \"%s\", which is not open",
                            fsc_chain_input_name(request->chain, i));
        }
    }
    return request_need_chain(bench, error);
}
