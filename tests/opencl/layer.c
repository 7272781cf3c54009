/* An OpenCL layer that makes PoCL pass for other devices, good and bad. PRETEND has the words that
 * apply, and the file that PRETEND_LOG names gains a line for each compile and each new context.
 *
 *     gpu            every device is a GPU
 *     no-doubles, rough-division      it lacks those
 *     slow           each wait for a kernel takes a fifth of a second more
 *     fast           a large launch that repeats an earlier one takes no time, since it is left out
 *     wrong          no kernel runs
 *     small          no buffer over 100 kB finds room, which shows only when it is used
 *     lost           the device stops at its first kernel
 *     crash          the process ends as it compiles
 *     halting        each compile waits while the file PRETEND_HOLD exists
 *     new-driver     the driver has another version */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LAUNCHES = 64, SMALL_BYTES = 100000, SMALL_ITEMS = 256 * 256 };

static cl_icd_dispatch own;
static const cl_icd_dispatch *real;
static bool stopped;
static bool working;

static bool pretends(const char *word)
{
    const char *words = getenv("PRETEND");
    return words && strstr(words, word);
}

static void note(const char *line)
{
    const char *path = getenv("PRETEND_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        (void)fprintf(log, "%s\n", line);
        (void)fclose(log);
    }
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *needed)
{
    const cl_int result = real->clGetDeviceInfo(device, name, size, value, needed);
    if (result != CL_SUCCESS || !value) {
        return result;
    }
    if (name == CL_DEVICE_TYPE && pretends("gpu")) {
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    } else if (name == CL_DEVICE_DOUBLE_FP_CONFIG && pretends("no-doubles")) {
        *(cl_device_fp_config *)value = 0;
    } else if (name == CL_DEVICE_SINGLE_FP_CONFIG && pretends("rough-division")) {
        *(cl_device_fp_config *)value &= ~(cl_ulong)CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    } else if (name == CL_DRIVER_VERSION && pretends("new-driver")) {
        (void)snprintf(value, size, "99");
    }
    return result;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *result)
{
    note("context");
    return real->clCreateContext(properties, count, devices, notify, data, result);
}

static cl_program from_source(cl_context context, cl_uint count, const char **texts,
                              const size_t *lengths, cl_int *result)
{
    note("compile");
    if (pretends("crash")) {
        _Exit(EXIT_FAILURE);
    }
    const char *hold = getenv("PRETEND_HOLD");
    while (pretends("halting") && hold && access(hold, F_OK) == 0) {
        usleep(10000);
    }
    return real->clCreateProgramWithSource(context, count, texts, lengths, result);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *buffers,
                      cl_mem_migration_flags flags, cl_uint waits, const cl_event *events,
                      cl_event *event)
{
    size_t size = 0;
    real->clGetMemObjectInfo(*buffers, CL_MEM_SIZE, sizeof size, &size, NULL);
    return pretends("small") && size > SMALL_BYTES
               ? CL_MEM_OBJECT_ALLOCATION_FAILURE
               : real->clEnqueueMigrateMemObjects(queue, count, buffers, flags, waits, events,
                                                  event);
}

static bool is_repeat(cl_kernel kernel, const size_t *items)
{
    static struct {
        cl_kernel kernel;
        size_t items[3];
    } seen[MOST_LAUNCHES];
    static int count;
    for (int index = 0; index < count; index++) {
        if (seen[index].kernel == kernel &&
            memcmp(seen[index].items, items, sizeof seen->items) == 0) {
            return true;
        }
    }
    if (count < MOST_LAUNCHES) {
        seen[count].kernel = kernel;
        memcpy(seen[count++].items, items, sizeof seen->items);
    }
    return false;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
                     const size_t *items, const size_t *group, cl_uint waits,
                     const cl_event *events, cl_event *event)
{
    working = true;
    stopped |= pretends("lost");
    const bool spared =
        pretends("fast") && items[0] * items[1] > SMALL_ITEMS && is_repeat(kernel, items);
    return stopped || spared || pretends("wrong")
               ? CL_SUCCESS
               : real->clEnqueueNDRangeKernel(queue, kernel, axes, offset, items, group, waits,
                                              events, event);
}

static cl_int finish(cl_command_queue queue)
{
    const cl_int result = real->clFinish(queue);
    if (working && pretends("slow")) {
        usleep(200000);
    }
    working = false;
    return stopped ? CL_INVALID_COMMAND_QUEUE : result;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && size < sizeof version)) {
        return CL_INVALID_VALUE;
    }
    if (value) {
        memcpy(value, &version, sizeof version);
    }
    if (size_ret) {
        *size_ret = sizeof version;
    }
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *entries_ret,
                   const cl_icd_dispatch **dispatch_ret)
{
    (void)entries;
    real = target;
    own.clGetDeviceInfo = device_info;
    own.clCreateContext = create_context;
    own.clCreateProgramWithSource = from_source;
    own.clEnqueueMigrateMemObjects = migrate;
    own.clEnqueueNDRangeKernel = launch;
    own.clFinish = finish;
    *entries_ret = sizeof own / sizeof own.clFinish;
    *dispatch_ret = &own;
    return CL_SUCCESS;
}
