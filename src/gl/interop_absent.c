/* Stands in for interop.c in a build without CUDA, where every route is the CPU's. */
#include "gl/interop.h"

static fsc_status fail_absent(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_NO_DEVICE, "this build of filterscope has no CUDA");
}

fsc_status fsc_interop_find_device(const char *renderer, int *device, fsc_error *error)
{
    (void)renderer;
    *device = FSC_DEVICE_CPU;
    return fail_absent(error);
}

fsc_status fsc_interop_create(const fsc_gl_image *image, fsc_interop **interop, fsc_error *error)
{
    (void)image, (void)interop;
    return fail_absent(error);
}

void fsc_interop_destroy(fsc_interop *interop, bool has_gl)
{
    (void)interop, (void)has_gl;
}

fsc_status fsc_interop_map(fsc_gl_use *uses, int count, void *stream, fsc_error *error)
{
    (void)uses, (void)count, (void)stream;
    return fail_absent(error);
}

fsc_status fsc_interop_unmap(const fsc_gl_use *uses, int count, void *stream, fsc_error *error)
{
    (void)uses, (void)count, (void)stream;
    return fail_absent(error);
}

fsc_status fsc_interop_wait(int device, void *stream, fsc_error *error)
{
    (void)device, (void)stream;
    return fail_absent(error);
}

bool fsc_interop_pin(int device, void *memory, size_t size)
{
    (void)device, (void)memory, (void)size;
    return false;
}

void fsc_interop_unpin(int device, void *memory)
{
    (void)device, (void)memory;
}
