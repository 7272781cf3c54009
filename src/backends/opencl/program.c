#include "backends/opencl/program.h"

#include <stdio.h>

#include "base/arithmetic.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 4 };

struct fsc_opencl_program {
    cl_program program;
    cl_kernel kernel;
    size_t most_in_group;
    os_mutex lock; /* a kernel holds its arguments until it is queued */
};

static const char *options_for(const fsc_opencl_gpu *gpu)
{
    return gpu->rounds_division ? "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt"
                                : "-cl-std=CL1.2";
}

static fsc_status identify(const void *data, char identity[FSC_COMPILER_IDENTITY_SIZE],
                           fsc_error *error)
{
    const fsc_opencl_gpu *gpu = data;
    (void)snprintf(identity, FSC_COMPILER_IDENTITY_SIZE, "%s; %s; %s", gpu->info.name,
                   gpu->info.driver, options_for(gpu));
    return fsc_opencl_start(error);
}

static void read_log(const fsc_opencl_gpu *gpu, cl_program program, fsc_text *log)
{
    size_t size = 0;
    (void)fsc_cl.GetProgramBuildInfo(program, gpu->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    log->bytes = calloc(size + 1, 1);
    if (log->bytes) {
        log->size = size;
        (void)fsc_cl.GetProgramBuildInfo(program, gpu->id, CL_PROGRAM_BUILD_LOG, size, log->bytes,
                                         NULL);
    }
}

static cl_int read_binary(cl_program program, fsc_text *binary)
{
    const cl_int result = fsc_cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES,
                                                sizeof binary->size, &binary->size, NULL);
    if (result != CL_SUCCESS) {
        return result;
    }
    binary->bytes = calloc(binary->size + 1, 1);
    return binary->bytes ? fsc_cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary->bytes,
                                                 &binary->bytes, NULL)
                         : CL_OUT_OF_HOST_MEMORY;
}

static fsc_status compile(const void *data, const char *source, fsc_text *binary, fsc_text *log,
                          fsc_error *error)
{
    const fsc_opencl_gpu *gpu = data;
    cl_int result = CL_SUCCESS;
    cl_program program = fsc_cl.CreateProgramWithSource(gpu->context, 1, &source, NULL, &result);
    if (program) {
        result = fsc_cl.BuildProgram(program, 1, &gpu->id, options_for(gpu), NULL, NULL);
        read_log(gpu, program, log);
        result = result == CL_SUCCESS ? read_binary(program, binary) : result;
        (void)fsc_cl.ReleaseProgram(program);
    }
    return result == CL_BUILD_PROGRAM_FAILURE ? FSC_ERROR_COMPILE
                                              : fsc_opencl_check(result, "compile a filter", error);
}

static void unload(void *loaded)
{
    fsc_opencl_program *program = loaded;
    const bool usable = fsc_opencl_start(NULL) == FSC_OK;
    if (usable && program->kernel) {
        (void)fsc_cl.ReleaseKernel(program->kernel);
    }
    if (usable && program->program) {
        (void)fsc_cl.ReleaseProgram(program->program);
    }
    free(program);
}

static cl_int load_into(const fsc_opencl_gpu *gpu, const fsc_text *binary, fsc_opencl_program *made)
{
    const unsigned char *bytes = (const unsigned char *)binary->bytes;
    cl_int result = CL_SUCCESS;
    made->program = fsc_cl.CreateProgramWithBinary(gpu->context, 1, &gpu->id, &binary->size, &bytes,
                                                   NULL, &result);
    if (result == CL_SUCCESS) {
        result = fsc_cl.BuildProgram(made->program, 1, &gpu->id, options_for(gpu), NULL, NULL);
    }
    if (result == CL_SUCCESS) {
        made->kernel = fsc_cl.CreateKernel(made->program, "fsc_run", &result);
    }
    return result != CL_SUCCESS
               ? result
               : fsc_cl.GetKernelWorkGroupInfo(made->kernel, gpu->id, CL_KERNEL_WORK_GROUP_SIZE,
                                               sizeof made->most_in_group, &made->most_in_group,
                                               NULL);
}

static fsc_status load(const void *data, const fsc_text *binary, void **loaded, fsc_error *error)
{
    fsc_opencl_program *made = calloc(1, sizeof *made);
    const cl_int result = made ? load_into(data, binary, made) : CL_OUT_OF_HOST_MEMORY;
    if (result == CL_SUCCESS) {
        *loaded = made;
    } else if (made) {
        unload(made);
    }
    return fsc_opencl_check(result, "load a filter's code", error);
}

const fsc_compiler fsc_opencl_compiler = {identify, compile, load, unload};

fsc_status fsc_opencl_launch(cl_command_queue queue, fsc_opencl_program *program,
                             const fsc_opencl_argument *arguments, fsc_extent extent, int frames,
                             fsc_error *error)
{
    const size_t group[] = {GROUP_WIDTH, GROUP_HEIGHT, 1};
    const size_t items[] = {fsc_round_up((size_t)extent.width, group[0]),
                            fsc_round_up((size_t)extent.height, group[1]), (size_t)frames};
    const bool fits = group[0] * group[1] <= program->most_in_group;
    cl_int result = CL_SUCCESS;
    os_mutex_lock(&program->lock);
    for (cl_uint index = 0; result == CL_SUCCESS && arguments[index].size > 0; index++) {
        result = fsc_cl.SetKernelArg(program->kernel, index, arguments[index].size,
                                     arguments[index].value);
    }
    if (result == CL_SUCCESS) {
        result = fsc_cl.EnqueueNDRangeKernel(queue, program->kernel, 3, NULL, items,
                                             fits ? group : NULL, 0, NULL, NULL);
    }
    os_mutex_unlock(&program->lock);
    return fsc_opencl_check(result, "run a filter", error);
}
