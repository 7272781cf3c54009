#include "cli/batch/contexts.h"

static fsc_run_options options_with(const named_images *further)
{
    return (fsc_run_options){
        .size = sizeof(fsc_run_options), .inputs = further->inputs, .input_count = further->count};
}

static bool gpu_is_ready(void *devices)
{
    return batch_devices_have_gpu(devices);
}

static fsc_status use_cpu(batch_contexts *contexts, bool until_gpu, batch_context_user *user,
                          void *data, fsc_error *error)
{
    fsc_run_options options = options_with(&contexts->request->further);
    options.cancelled = until_gpu ? gpu_is_ready : NULL;
    options.cancel_data = contexts->devices;
    const fsc_status status =
        contexts->cpu ? FSC_OK : batch_devices_open_cpu(contexts->devices, &contexts->cpu, error);
    return status == FSC_OK ? user(data, contexts->cpu, options, error) : status;
}

static void close_context(fsc_context **context)
{
    fsc_context_destroy(*context);
    *context = NULL;
}

fsc_status batch_contexts_use(batch_contexts *contexts, batch_context_user *user, void *data,
                              fsc_error *error)
{
    /* The CPU gives the same bytes, so no core need wait for CUDA to start. */
    if (contexts->several && batch_devices_starting(contexts->devices) &&
        batch_devices_allow_cpu(contexts->devices) &&
        use_cpu(contexts, true, user, data, error) == FSC_OK) {
        return FSC_OK;
    }
    if (contexts->gpu_failed) {
        return use_cpu(contexts, false, user, data, error);
    }
    if (!contexts->own) {
        close_context(&contexts->cpu);
        const fsc_status status = batch_devices_open(contexts->devices, contexts->worker,
                                                     &contexts->own, &contexts->own_inputs, error);
        if (status != FSC_OK) {
            return status;
        }
    }
    return user(data, contexts->own, options_with(contexts->own_inputs), error);
}

void batch_contexts_leave_device(batch_contexts *contexts)
{
    close_context(&contexts->own);
    contexts->gpu_failed = true;
}

void batch_contexts_release_host_memory(batch_contexts *contexts)
{
    close_context(&contexts->cpu);
    if (contexts->own && fsc_context_memory(contexts->own) != FSC_MEMORY_CUDA) {
        close_context(&contexts->own);
    }
}
