#include "cli/batch/request.h"

#include <limits.h>
#include <stdlib.h>

#include "cli/common/further_inputs.h"

enum { MOST_JOBS = 1024 };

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

fsc_status batch_request_read(const invocation *call, const char *usage, batch_request *request,
                              fsc_error *error)
{
    const arguments *given = &call->arguments;
    *request = (batch_request){.call = call,
                               .list = arguments_text(given, "files-from"),
                               .recursive = arguments_has(given, "recursive"),
                               .skip_existing = arguments_has(given, "skip-existing"),
                               .shard_count = 1};
    const char *shard = arguments_text(given, "shard");
    if ((shard && read_shard(shard, request, error)) ||
        batch_pages_read(arguments_text(given, "pages"), &request->pages, error) ||
        arguments_integer(given, "jobs", 1, MOST_JOBS, &request->jobs, error)) {
        return FSC_ERROR_CONFIG;
    }
    if (given->operand_count == 0 && !request->list) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "an input is missing: filterscope %s", usage);
    }
    return FSC_OK;
}

fsc_status batch_request_load(batch_request *request, const char *also_used, fsc_error *error)
{
    const invocation *call = request->call;
    const fsc_status status = chain_source_load(&call->chain_request, &request->chains, error);
    if (status != FSC_OK) {
        return status;
    }
    request->chain = chain_source_chain(&request->chains);
    return further_inputs_load(call, request->chain, also_used, &request->further, error);
}

void batch_request_destroy(batch_request *request)
{
    named_images_destroy(&request->further);
    chain_source_destroy(&request->chains);
}

fsc_status batch_request_describe(const batch_request *request, const fsc_frame *source,
                                  const fsc_units *units, int stage_count, fsc_result *result,
                                  fsc_error *error)
{
    fsc_run_options options = {.size = sizeof options,
                               .stage_count = stage_count,
                               .inputs = request->further.inputs,
                               .input_count = request->further.count};
    if (units) {
        options.source_units = *units;
    }
    *result = (fsc_result){.size = sizeof *result};
    return fsc_describe_result(request->chain, source, &options, result, error);
}
