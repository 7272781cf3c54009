/* OpenCL makes a new event for each mark, so one of ours is a place that holds the latest. */
#include "backends/opencl/events.h"

#include "backends/opencl/device.h"

static fsc_status create(fsc_device *device, void **event, fsc_error *error)
{
    (void)device;
    *event = calloc(1, sizeof(cl_event));
    return *event ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a timer");
}

static void forget(cl_event *latest)
{
    if (*latest && fsc_opencl_start(NULL) == FSC_OK) {
        (void)fsc_cl.ReleaseEvent(*latest);
    }
    *latest = NULL;
}

static void destroy(fsc_device *device, void *event)
{
    (void)device;
    if (event) {
        forget(event);
    }
    free(event);
}

static fsc_status record(fsc_device *device, void *event, fsc_error *error)
{
    forget(event);
    cl_command_queue queue = ((fsc_opencl_device *)device)->queue;
    const fsc_status status = fsc_opencl_start(error);
    return status == FSC_OK
               ? fsc_opencl_check(fsc_cl.EnqueueMarkerWithWaitList(queue, 0, NULL, event),
                                  "mark the time", error)
               : status;
}

static fsc_status span(fsc_device *device, void *first, void *last, double *milliseconds,
                       fsc_error *error)
{
    (void)device;
    const fsc_status status = fsc_opencl_start(error);
    if (status != FSC_OK) {
        return status;
    }
    const cl_event marks[] = {*(cl_event *)first, *(cl_event *)last};
    cl_ulong nanoseconds[2] = {0};
    cl_int result = fsc_cl.WaitForEvents(2, marks);
    for (int index = 0; result == CL_SUCCESS && index < 2; index++) {
        result = fsc_cl.GetEventProfilingInfo(marks[index], CL_PROFILING_COMMAND_END,
                                              sizeof *nanoseconds, &nanoseconds[index], NULL);
    }
    *milliseconds = (double)(int64_t)(nanoseconds[1] - nanoseconds[0]) * 1e-6;
    return fsc_opencl_check(result, "read the time", error);
}

const fsc_events fsc_opencl_events = {create, destroy, record, span};
