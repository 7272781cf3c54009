#include "backends/opencl/discovery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "platform/text.h"

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64, TEXT_SIZE = 256 };

static fsc_opencl_gpu gpus[MOST_DEVICES];
static int gpu_count;

/* A number or a set of bits, which is 0 if the device does not say. */
#define PROPERTY(type, id, name) (*(type *)read_property(id, name, sizeof(type), &(type){0}))

static void *read_property(cl_device_id id, cl_device_info name, size_t size, void *value)
{
    (void)fsc_cl.GetDeviceInfo(id, name, size, value, NULL);
    return value;
}

/* What the device lacks for the CPU's bytes, or NULL. */
static const char *shortcoming(cl_device_id id, const char *version)
{
    const cl_device_fp_config floats =
        PROPERTY(cl_device_fp_config, id, CL_DEVICE_SINGLE_FP_CONFIG);
    char profile[TEXT_SIZE] = "";
    read_property(id, CL_DEVICE_PROFILE, sizeof profile, profile);
    const struct {
        bool met;
        const char *name;
    } needs[] = {
        {strcmp(version, "OpenCL 1.2") >= 0, "OpenCL 1.2"},
        {strcmp(profile, "FULL_PROFILE") == 0, "the full profile of OpenCL"},
        {PROPERTY(cl_bool, id, CL_DEVICE_COMPILER_AVAILABLE), "a compiler"},
        {PROPERTY(cl_bool, id, CL_DEVICE_ENDIAN_LITTLE), "little-endian memory"},
        {PROPERTY(cl_device_fp_config, id, CL_DEVICE_DOUBLE_FP_CONFIG), "double precision"},
        {floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, "correctly rounded division and roots"},
        {floats & CL_FP_DENORM, "denormal floats"},
    };
    for (size_t index = 0; index < sizeof needs / sizeof *needs; index++) {
        if (!needs[index].met) {
            return needs[index].name;
        }
    }
    return NULL;
}

static fsc_opencl_gpu described(cl_platform_id platform, cl_device_id id)
{
    fsc_opencl_gpu gpu = {.platform = platform, .id = id};
    fsc_opencl_info *info = &gpu.info;
    char texts[3][TEXT_SIZE] = {""};
    (void)fsc_cl.GetPlatformInfo(platform, CL_PLATFORM_NAME, TEXT_SIZE, texts[0], NULL);
    read_property(id, CL_DEVICE_VERSION, TEXT_SIZE, texts[1]);
    read_property(id, CL_DRIVER_VERSION, TEXT_SIZE, texts[2]);
    read_property(id, CL_DEVICE_NAME, sizeof info->name, info->name);
    (void)snprintf(info->driver, sizeof info->driver, "%.60s, %.80s, driver %.100s", texts[0],
                   texts[1], texts[2]);
    os_text_make_printable(info->name);
    os_text_make_printable(info->driver);
    const cl_device_type type = PROPERTY(cl_device_type, id, CL_DEVICE_TYPE);
    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
    info->total_bytes = PROPERTY(cl_ulong, id, CL_DEVICE_GLOBAL_MEM_SIZE);
    gpu.largest_buffer = PROPERTY(cl_ulong, id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    gpu.rounds_division = PROPERTY(cl_device_fp_config, id, CL_DEVICE_SINGLE_FP_CONFIG) &
                          CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    const char *lacked = shortcoming(id, texts[1]);
    if (lacked) {
        fsc_fail(&info->fault, FSC_ERROR_NO_DEVICE,
                 "it lacks %s, and so cannot give the CPU's bytes", lacked);
    }
    return gpu;
}

static int rank_of(const fsc_opencl_info *info)
{
    return 2 * !info->is_gpu + (info->fault.status != FSC_OK);
}

/* After those that rank as well, so that equals keep their platform's order. */
static void insert(const fsc_opencl_gpu *gpu)
{
    int place = gpu_count++;
    for (; place > 0 && rank_of(&gpus[place - 1].info) > rank_of(&gpu->info); place--) {
        gpus[place] = gpus[place - 1];
    }
    gpus[place] = *gpu;
}

/* A platform with no devices, like a library with no platforms, gives an error and no count. */
static void find_all(void)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    (void)fsc_cl.GetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count);
    for (cl_uint platform = 0; platform < platform_count && platform < MOST_PLATFORMS; platform++) {
        cl_device_id ids[MOST_DEVICES];
        cl_uint count = 0;
        (void)fsc_cl.GetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids,
                                  &count);
        for (cl_uint index = 0; index < count && gpu_count < MOST_DEVICES; index++) {
            const fsc_opencl_gpu gpu = described(platforms[platform], ids[index]);
            insert(&gpu);
        }
    }
    for (int number = 0; number < gpu_count; number++) {
        gpus[number].number = number;
    }
}

bool fsc_opencl_built(void)
{
    return true;
}

fsc_status fsc_opencl_device_count(int *count, fsc_error *error)
{
    static os_once_flag once;
    if (!count) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the count");
    }
    *count = 0;
    const fsc_status status = fsc_opencl_start(error);
    if (status != FSC_OK) {
        return status;
    }
    os_once(&once, find_all);
    *count = gpu_count;
    return gpu_count > 0 ? FSC_OK
                         : fsc_fail(error, FSC_ERROR_NO_DEVICE,
                                    "OpenCL finds no device: install your GPU's OpenCL driver");
}

static fsc_status check_number(int number, fsc_error *error)
{
    int count = 0;
    const fsc_status status = fsc_opencl_device_count(&count, error);
    if (status == FSC_OK && (number < 0 || number >= count)) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "there is no opencl:%d: this machine's last OpenCL device is opencl:%d",
                        number, count - 1);
    }
    return status;
}

fsc_status fsc_opencl_device_describe(int device, fsc_opencl_info *info, fsc_error *error)
{
    if (!info) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the description");
    }
    size_t size = 0;
    fsc_status status = fsc_struct_size(info, &size, error);
    if (status == FSC_OK) {
        status = check_number(device, error);
    }
    if (status == FSC_OK) {
        fsc_opencl_info whole = gpus[device].info;
        whole.size = size < sizeof whole ? size : sizeof whole;
        memcpy(info, &whole, whole.size);
    }
    return status;
}

static fsc_status check_fault(const fsc_opencl_gpu *gpu, fsc_error *error)
{
    const char *choice = getenv("FILTERSCOPE_OPENCL");
    const bool allowed = choice && os_compare_ignoring_case("inexact", choice) == 0;
    if (choice && *choice && !allowed) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "FILTERSCOPE_OPENCL is \"%.40s\"; expected inexact, or nothing", choice);
    }
    /* Without them no filter compiles. */
    const bool has_doubles = PROPERTY(cl_device_fp_config, gpu->id, CL_DEVICE_DOUBLE_FP_CONFIG);
    if (gpu->info.fault.status != FSC_OK && !(allowed && has_doubles)) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "opencl:%d (%s) is not used: %s%s", gpu->number,
                        gpu->info.name, gpu->info.fault.message,
                        has_doubles ? "; FILTERSCOPE_OPENCL=inexact tries it anyway" : "");
    }
    return FSC_OK;
}

static cl_int start(fsc_opencl_gpu *gpu)
{
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)gpu->platform, 0};
    cl_int result = CL_SUCCESS;
    if (!gpu->context) {
        gpu->context = fsc_cl.CreateContext(properties, 1, &gpu->id, NULL, NULL, &result);
    }
    if (gpu->context && !gpu->queue) {
        gpu->queue = fsc_cl.CreateCommandQueue(gpu->context, gpu->id, 0, &result);
    }
    return result;
}

fsc_status fsc_opencl_gpu_open(int number, fsc_opencl_gpu **gpu, fsc_error *error)
{
    fsc_status status = check_number(number, error);
    if (status == FSC_OK) {
        status = check_fault(&gpus[number], error);
    }
    if (status != FSC_OK) {
        return status;
    }
    *gpu = &gpus[number];
    os_mutex_lock(&(*gpu)->lock);
    const cl_int result = start(*gpu);
    os_mutex_unlock(&(*gpu)->lock);
    return fsc_opencl_check(result, "start on the device", error);
}
