#include "backends/opencl/user_job.h"

#include "backends/opencl/memory.h"
#include "backends/opencl/program.h"
#include "backends/user/program.h"

/* From kernels/user. */
extern const unsigned char fsc_user_opencl_maths[], fsc_user_opencl_entry[];

static fsc_status get_program(const fsc_opencl_device *device, fsc_user_code *code,
                              fsc_pixel_type source, void **program, fsc_text *messages,
                              fsc_error *error)
{
    const fsc_user_target target = {.code = code,
                                    .compiler = &fsc_opencl_compiler,
                                    .device = device->gpu->number,
                                    .source = source,
                                    .before = (const char *)fsc_user_opencl_maths,
                                    .after = (const char *)fsc_user_opencl_entry,
                                    .data = device->gpu};
    return code->form == FSC_FORM_RAW ? fsc_user_needs_cuda(code, error)
                                      : fsc_user_program_get(&target, program, messages, error);
}

fsc_status fsc_opencl_compile_user(fsc_device *device, fsc_user_code *code, fsc_pixel_type source,
                                   fsc_text *messages, fsc_error *error)
{
    void *program = NULL;
    return get_program((const fsc_opencl_device *)device, code, source, &program, messages, error);
}

static fsc_status run_frame(const fsc_opencl_device *device, void *program, const fsc_job *job,
                            fsc_error *error)
{
    const fsc_opencl_place from = fsc_opencl_find(job->source.pixels, 1);
    const fsc_opencl_place to = fsc_opencl_find(job->destination.pixels, 1);
    const fsc_extent extent = {job->destination.width, job->destination.height};
    const fsc_opencl_argument arguments[] = {{sizeof(cl_mem), &from.buffer},
                                             {sizeof(cl_long), &(cl_long){(cl_long)from.offset}},
                                             {sizeof(cl_long), &(cl_long){job->source.stride}},
                                             {sizeof(cl_mem), &to.buffer},
                                             {sizeof(cl_long), &(cl_long){(cl_long)to.offset}},
                                             {sizeof(cl_long), &(cl_long){job->destination.stride}},
                                             {sizeof(cl_int), &extent.width},
                                             {sizeof(cl_int), &extent.height},
                                             {sizeof(fsc_user_settings), job->settings},
                                             {0}};
    return fsc_opencl_launch(device->queue, program, arguments, extent, 1, error);
}

fsc_status fsc_opencl_run_user(const fsc_opencl_device *device, const fsc_job *job,
                               fsc_error *error)
{
    void *program = NULL;
    fsc_status status = get_program(device, job->kernel->user, fsc_pixel_type_of(&job->source),
                                    &program, NULL, error);
    for (int frame = 0; status == FSC_OK && frame < job->destination.frames; frame++) {
        const fsc_job part = fsc_job_frame(job, frame);
        status = run_frame(device, program, &part, error);
    }
    return status;
}
