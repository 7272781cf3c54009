/* Stands in for this folder in a build without CUDA. No fsc_gpu can be made, so the functions
 * that take one are there only for the linker. */
#include <filterscope/device.h>

#include "cuda/gpu.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

static fsc_status absent(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                    "this build has no CUDA: install the CUDA Toolkit and build again");
}

bool fsc_cuda_built(void)
{
    return false;
}

fsc_status fsc_device_count(int *count, fsc_error *error)
{
    if (count) {
        *count = 0;
    }
    return absent(error);
}

fsc_status fsc_device_describe(int device, fsc_device_info *info, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_create(int device, fsc_gpu **gpu, fsc_error *error)
{
    return absent(error);
}

void fsc_gpu_destroy(fsc_gpu *gpu)
{
}

const char *fsc_gpu_name(const fsc_gpu *gpu)
{
    return "";
}

size_t fsc_gpu_scratch_bytes(const fsc_gpu *gpu)
{
    return 0;
}

fsc_status fsc_gpu_wait(fsc_gpu *gpu, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_allocate(fsc_gpu *gpu, fsc_memory memory, size_t size, void **bytes,
                            fsc_error *error)
{
    return absent(error);
}

void fsc_gpu_free(void *bytes, fsc_memory memory)
{
}

fsc_status fsc_gpu_event_create(fsc_gpu *gpu, void **event, fsc_error *error)
{
    return absent(error);
}

void fsc_gpu_event_destroy(void *event)
{
}

fsc_status fsc_gpu_event_record(fsc_gpu *gpu, void *event, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_event_span(void *first, void *last, double *milliseconds, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_begin(fsc_gpu *gpu, void *stream, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_end(fsc_gpu *gpu, fsc_status status, bool wait, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_holds(fsc_gpu *gpu, const fsc_frame *frame, const char *role, bool *local,
                         fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_transfer(fsc_gpu *gpu, const fsc_frame *source, const fsc_frame *destination,
                            fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_prepare(fsc_gpu *gpu, const fsc_plan *plan, int width, int height,
                           fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_launch(fsc_gpu *gpu, const fsc_pass *pass, const fsc_job *job, fsc_error *error)
{
    return absent(error);
}

fsc_status fsc_gpu_histogram(fsc_gpu *gpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error)
{
    return absent(error);
}

void *fsc_gpu_stream(const fsc_gpu *gpu)
{
    return NULL;
}

fsc_status fsc_gpu_transfer_for_cpu(const fsc_frame *source, const fsc_frame *destination,
                                    void *stream, fsc_error *error)
{
    return absent(error);
}

void fsc_gpu_reach_peer(fsc_gpu *gpu, const fsc_gpu *peer)
{
}
/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
