#include "core/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "core/context.h"

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_PAGE = 2 << 20, MEGABYTE = 1000000 };

static void *allocate_host(size_t size)
{
    bool large = size >= 2 * (size_t)HUGE_PAGE;
    void *bytes = NULL;
    if (posix_memalign(&bytes, large ? PAGE : CACHE_LINE, size) != 0) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (large) {
        /* With small pages, first touching a frame costs more than most filters do. */
        (void)madvise(bytes, size, MADV_HUGEPAGE);
    }
#endif
    return bytes;
}

fsc_status fsc_memory_allocate(fsc_gpu *gpu, fsc_memory memory, size_t size, void **bytes,
                               fsc_error *error)
{
    if (memory != FSC_MEMORY_HOST) {
        return fsc_gpu_allocate(gpu, memory, size, bytes, error);
    }
    *bytes = allocate_host(size);
    if (!*bytes) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a frame of %zu MB",
                        (size + MEGABYTE - 1) / MEGABYTE);
    }
    return FSC_OK;
}

fsc_status fsc_frame_create(fsc_context *context, int width, int height, fsc_memory memory,
                            fsc_frame *frame, fsc_error *error)
{
    if (!frame || (unsigned)memory > FSC_MEMORY_CUDA) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a new frame needs a place and a known kind of memory");
    }
    *frame = (fsc_frame){0};
    fsc_gpu *gpu = context ? fsc_context_home(context)->gpu : NULL;
    if (!gpu && memory == FSC_MEMORY_CUDA) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a frame in CUDA memory needs a context with a GPU");
    }
    fsc_frame made = {.stride = (size_t)width * 4,
                      .width = width,
                      .height = height,
                      .memory = gpu ? memory : FSC_MEMORY_HOST};
    fsc_status status = fsc_frame_check_size(width, height, error);
    if (status == FSC_OK) {
        size_t size = made.stride * (size_t)height;
        status = fsc_memory_allocate(gpu, made.memory, size, &made.pixels, error);
    }
    if (status == FSC_OK) {
        *frame = made;
    }
    return status;
}

void fsc_frame_destroy(fsc_frame *frame)
{
    if (!frame) {
        return;
    }
    if (frame->memory == FSC_MEMORY_HOST) {
        free(frame->pixels);
    } else {
        fsc_gpu_free(frame->pixels, frame->memory);
    }
    *frame = (fsc_frame){0};
}
