#include "backends/opencl/loader.h"

#include "platform/library.h"
#include "platform/thread.h"

/* As the library itself is, these are the whole process's. */
fsc_opencl_functions fsc_cl;
static fsc_error load_failure;
static int64_t first_user;

static void load(void)
{
    first_user = os_process_id();
    os_library *library = os_library_open("libOpenCL.so.1");
    if (!library) {
        fsc_fail(&load_failure, FSC_ERROR_NO_DEVICE, "OpenCL is not installed: %s",
                 os_library_failure());
        return;
    }
    static const struct {
        const char *name;
        void *pointer;
    } functions[] = {
#define NAMED(name) {"cl" #name, &fsc_cl.name},
        FSC_EACH_OPENCL_FUNCTION(NAMED)};
    for (size_t index = 0; index < sizeof functions / sizeof *functions; index++) {
        os_library_find(library, functions[index].name, functions[index].pointer);
        if (!*(void **)functions[index].pointer) {
            fsc_fail(&load_failure, FSC_ERROR_NO_DEVICE,
                     "this machine's OpenCL is older than 1.2: it has no %s",
                     functions[index].name);
        }
    }
}

fsc_status fsc_opencl_start(fsc_error *error)
{
    static os_once_flag once;
    os_once(&once, load);
    if (load_failure.status != FSC_OK) {
        return fsc_fail(error, load_failure.status, "%s", load_failure.message);
    }
    if (first_user != os_process_id()) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "OpenCL cannot be used in a process that was forked after it started");
    }
    return FSC_OK;
}

fsc_status fsc_opencl_check(cl_int result, const char *action, fsc_error *error)
{
    static const struct {
        cl_int result;
        fsc_status status;
        const char *cause;
    } known[] = {
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, FSC_ERROR_DEVICE_MEMORY, "the device is out of memory"},
        {CL_INVALID_BUFFER_SIZE, FSC_ERROR_DEVICE_MEMORY, "the device allows no buffer so large"},
        {CL_OUT_OF_HOST_MEMORY, FSC_ERROR_MEMORY, "the host is out of memory"},
        {CL_DEVICE_NOT_AVAILABLE, FSC_ERROR_NO_DEVICE, "the device is not available"},
        {CL_OUT_OF_RESOURCES, FSC_ERROR_DEVICE, "the device failed, or is out of resources"},
        /* What drivers say of a queue whose work has faulted or been reset. */
        {CL_INVALID_COMMAND_QUEUE, FSC_ERROR_DEVICE_LOST, "the device has stopped"},
        {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, FSC_ERROR_DEVICE_LOST,
         "the device has stopped"},
    };
    if (result == CL_SUCCESS) {
        return FSC_OK;
    }
    for (size_t index = 0; index < sizeof known / sizeof *known; index++) {
        if (known[index].result == result) {
            return fsc_fail(error, known[index].status, "OpenCL could not %s: %s", action,
                            known[index].cause);
        }
    }
    return fsc_fail(error, FSC_ERROR_DEVICE, "OpenCL could not %s: error %d", action, result);
}
