#include "cli/batch/device/contexts.h"

static fsc_run_options options_with(const named_images *further)
{
    return (fsc_run_options){
        .size = sizeof(fsc_run_options), .inputs = further->inputs, .input_count = further->count};
}

/* `early` is NULL if no GPU may yet take over. */
static fsc_status use_cpu(batch_contexts *contexts, cpu_first *early, const fsc_frame *source,
                          batch_context_user *user, void *data, fsc_error *error)
{
    if (!contexts->cpu && batch_devices_open_cpu(contexts->devices, &contexts->cpu, error)) {
        return error->status;
    }
    fsc_run_options options = options_with(&contexts->request->further);
    if (!early) {
        return user(data, contexts->cpu, options, error);
    }
    cpu_first_run run;
    cpu_first_begin_run(early, source, &run, &options);
    const fsc_status status = user(data, contexts->cpu, options, error);
    cpu_first_end_run(&run);
    return status;
}

static void close_context(fsc_context **context)
{
    fsc_context_destroy(*context);
    *context = NULL;
}

fsc_status batch_contexts_open_device(batch_contexts *contexts, fsc_error *error)
{
    if (contexts->own) {
        return FSC_OK;
    }
    close_context(&contexts->cpu);
    return batch_devices_open(contexts->devices, contexts->worker, &contexts->own,
                              &contexts->own_inputs, error);
}

fsc_status batch_contexts_use(batch_contexts *contexts, const fsc_frame *source,
                              batch_context_user *user, void *data, fsc_error *error)
{
    cpu_first *early = batch_devices_cpu_first(contexts->devices);
    if (early || contexts->gpu_failed) {
        const fsc_status status = use_cpu(contexts, early, source, user, data, error);
        if (!early || status != FSC_ERROR_CANCELLED) {
            return status;
        }
    }
    const fsc_status status = batch_contexts_open_device(contexts, error);
    return status == FSC_OK ? user(data, contexts->own, options_with(contexts->own_inputs), error)
                            : status;
}

void batch_contexts_leave_device(batch_contexts *contexts)
{
    close_context(&contexts->own);
    contexts->gpu_failed = true;
}

void batch_contexts_release_host_memory(batch_contexts *contexts)
{
    close_context(&contexts->cpu);
    if (contexts->own && fsc_context_memory(contexts->own) == FSC_MEMORY_HOST) {
        close_context(&contexts->own);
    }
}
