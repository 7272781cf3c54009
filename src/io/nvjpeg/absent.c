/* Stands in for gpu_jpeg.c in a build without nvJPEG's header. */
#include "io/nvjpeg/gpu_jpeg.h"

fsc_status gpu_jpeg_load(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this build was made without nvJPEG");
}

fsc_status gpu_jpeg_create(int device, gpu_jpeg **codec, fsc_error *error)
{
    (void)device;
    *codec = NULL;
    return gpu_jpeg_load(error);
}

void gpu_jpeg_destroy(gpu_jpeg *codec)
{
    (void)codec;
}

fsc_status gpu_jpeg_decode(gpu_jpeg *codec, const uint8_t *bytes, size_t size,
                           const fsc_frame *frame, fsc_error *error)
{
    (void)codec, (void)bytes, (void)size, (void)frame;
    return gpu_jpeg_load(error);
}

fsc_status gpu_jpeg_encode(gpu_jpeg *codec, const fsc_frame *frame, const save_options *options,
                           const uint8_t **bytes, size_t *size, fsc_error *error)
{
    (void)codec, (void)frame, (void)options, (void)bytes, (void)size;
    return gpu_jpeg_load(error);
}
