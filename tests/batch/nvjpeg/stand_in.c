/* Stands in for nvJPEG and NVIDIA's driver beside the CUDA emulator, whose device memory the host
 * can read. It works through libjpeg, and like nvJPEG it passes over damage without a word.
 *
 * STAND_IN_LOG names a file that gets a line for each image: "decode WxH" or "encode WxH".
 * STAND_IN_DECODE and STAND_IN_ENCODE give a status with which each of those then fails.
 * Its hardware decoder refuses files of an odd size, and with STAND_IN_NO_HARDWARE there is none.
 */
#include <cuda.h>
#include <nvjpeg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#include <jpeglib.h>

/* NOLINTBEGIN(misc-unused-parameters,readability-inconsistent-declaration-parameter-name) */
struct nvjpegJpegStream {
    const unsigned char *bytes;
    size_t size;
};
struct nvjpegDecodeParams {
    nvjpegOutputFormat_t format;
};
struct nvjpegJpegState {
    struct nvjpegJpegStream file;
    nvjpegOutputFormat_t format;
    int batch_size;
};
struct nvjpegEncoderParams {
    int quality;
    nvjpegChromaSubsampling_t sampling;
};
struct nvjpegEncoderState {
    unsigned char *bytes;
    unsigned long size;
};

enum { LARGEST_PART = sizeof(struct nvjpegJpegState) };

#define CREATES(function, ...)                                                                     \
    nvjpegStatus_t function(__VA_ARGS__)                                                           \
    {                                                                                              \
        *made = calloc(1, LARGEST_PART);                                                           \
        return NVJPEG_STATUS_SUCCESS;                                                              \
    }
#define DOES(action, function, ...)                                                                \
    nvjpegStatus_t function(__VA_ARGS__)                                                           \
    {                                                                                              \
        action;                                                                                    \
        return NVJPEG_STATUS_SUCCESS;                                                              \
    }
#define DRIVER(function, ...)                                                                      \
    CUresult function(__VA_ARGS__)                                                                 \
    {                                                                                              \
        return CUDA_SUCCESS;                                                                       \
    }

/* clang-format off */
DRIVER(cuDeviceGet, CUdevice *device, int number)
DRIVER(cuDevicePrimaryCtxRetain, CUcontext *context, CUdevice device)
DRIVER(cuCtxSetCurrent, CUcontext context)
DRIVER(cuEventCreate, CUevent *event, unsigned flags)
DRIVER(cuEventRecord, CUevent event, CUstream stream)
DRIVER(cuEventSynchronize, CUevent event)
DRIVER(cuStreamCreate, CUstream *stream, unsigned flags)
DRIVER(cuStreamDestroy, CUstream stream)
DRIVER(cuStreamSynchronize, CUstream stream)

CREATES(nvjpegJpegStateCreate, nvjpegHandle_t handle, nvjpegJpegState_t *made)
CREATES(nvjpegDecoderCreate, nvjpegHandle_t handle, nvjpegBackend_t kind, nvjpegJpegDecoder_t *made)
CREATES(nvjpegDecoderStateCreate, nvjpegHandle_t handle, nvjpegJpegDecoder_t decoder,
        nvjpegJpegState_t *made)
CREATES(nvjpegJpegStreamCreate, nvjpegHandle_t handle, nvjpegJpegStream_t *made)
CREATES(nvjpegDecodeParamsCreate, nvjpegHandle_t handle, nvjpegDecodeParams_t *made)
CREATES(nvjpegBufferPinnedCreate, nvjpegHandle_t handle, nvjpegPinnedAllocator_t *allocator,
        nvjpegBufferPinned_t *made)
CREATES(nvjpegBufferDeviceCreate, nvjpegHandle_t handle, nvjpegDevAllocator_t *allocator,
        nvjpegBufferDevice_t *made)
CREATES(nvjpegEncoderStateCreate, nvjpegHandle_t handle, nvjpegEncoderState_t *made,
        cudaStream_t stream)
CREATES(nvjpegEncoderParamsCreate, nvjpegHandle_t handle, nvjpegEncoderParams_t *made,
        cudaStream_t stream)

DOES(free(part), nvjpegDecoderDestroy, nvjpegJpegDecoder_t part)
DOES(free(part), nvjpegJpegStateDestroy, nvjpegJpegState_t part)
DOES(free(part), nvjpegJpegStreamDestroy, nvjpegJpegStream_t part)
DOES(free(part), nvjpegDecodeParamsDestroy, nvjpegDecodeParams_t part)
DOES(free(part), nvjpegBufferPinnedDestroy, nvjpegBufferPinned_t part)
DOES(free(part), nvjpegBufferDeviceDestroy, nvjpegBufferDevice_t part)
DOES(free(part), nvjpegEncoderParamsDestroy, nvjpegEncoderParams_t part)
DOES(free(part->bytes); free(part), nvjpegEncoderStateDestroy, nvjpegEncoderState_t part)

DOES((void)0, nvjpegStateAttachPinnedBuffer, nvjpegJpegState_t state, nvjpegBufferPinned_t buffer)
DOES((void)0, nvjpegStateAttachDeviceBuffer, nvjpegJpegState_t state, nvjpegBufferDevice_t buffer)
DOES(settings->format = format, nvjpegDecodeParamsSetOutputFormat, nvjpegDecodeParams_t settings,
     nvjpegOutputFormat_t format)
DOES(file->bytes = bytes; file->size = size, nvjpegJpegStreamParse, nvjpegHandle_t handle,
     const unsigned char *bytes, size_t size, int metadata, int copy, nvjpegJpegStream_t file)
DOES(file->size = size, nvjpegJpegStreamParseHeader, nvjpegHandle_t handle,
     const unsigned char *bytes, size_t size, nvjpegJpegStream_t file)
DOES(*refusal = (int)(file->size % 2), nvjpegDecodeBatchedSupported, nvjpegHandle_t handle,
     nvjpegJpegStream_t file, int *refusal)
DOES(state->batch_size = count; state->format = format, nvjpegDecodeBatchedInitialize,
     nvjpegHandle_t handle, nvjpegJpegState_t state, int count, int threads,
     nvjpegOutputFormat_t format)
DOES(state->format = settings->format, nvjpegDecodeJpegHost, nvjpegHandle_t handle,
     nvjpegJpegDecoder_t decoder, nvjpegJpegState_t state, nvjpegDecodeParams_t settings,
     nvjpegJpegStream_t file)
DOES(state->file = *file, nvjpegDecodeJpegTransferToDevice, nvjpegHandle_t handle,
     nvjpegJpegDecoder_t decoder, nvjpegJpegState_t state, nvjpegJpegStream_t file,
     cudaStream_t stream)
DOES(settings->quality = quality, nvjpegEncoderParamsSetQuality, nvjpegEncoderParams_t settings,
     const int quality, cudaStream_t stream)
DOES(settings->sampling = sampling, nvjpegEncoderParamsSetSamplingFactors,
     nvjpegEncoderParams_t settings, const nvjpegChromaSubsampling_t sampling, cudaStream_t stream)
DOES(*size = state->size; if (bytes) { memcpy(bytes, state->bytes, *size); },
     nvjpegEncodeRetrieveBitstream, nvjpegHandle_t handle, nvjpegEncoderState_t state,
     unsigned char *bytes, size_t *size, cudaStream_t stream)
/* clang-format on */

nvjpegStatus_t nvjpegCreateEx(nvjpegBackend_t kind, nvjpegDevAllocator_t *device,
                              nvjpegPinnedAllocator_t *pinned, unsigned flags, nvjpegHandle_t *made)
{
    return kind == NVJPEG_BACKEND_HARDWARE && getenv("STAND_IN_NO_HARDWARE")
               ? NVJPEG_STATUS_ARCH_MISMATCH
               : NVJPEG_STATUS_SUCCESS;
}

CUresult cuMemAllocHost(void **bytes, size_t size)
{
    *bytes = malloc(size);
    return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *bytes)
{
    free(bytes);
    return CUDA_SUCCESS;
}

static nvjpegStatus_t report(const char *work, unsigned width, unsigned height,
                             const char *variable)
{
    const char *path = getenv("STAND_IN_LOG");
    const char *status = getenv(variable);
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%s %ux%u\n", work, width, height);
        fclose(log);
    }
    return status ? (nvjpegStatus_t)strtol(status, NULL, 10) : NVJPEG_STATUS_SUCCESS;
}

static void ignore_warning(j_common_ptr codec, int level)
{
}

nvjpegStatus_t nvjpegDecodeJpegDevice(nvjpegHandle_t handle, nvjpegJpegDecoder_t decoder,
                                      nvjpegJpegState_t state, nvjpegImage_t *image,
                                      cudaStream_t stream)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_std_error(&errors)};
    errors.emit_message = ignore_warning;
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, state->file.bytes, state->file.size);
    jpeg_read_header(&codec, TRUE);
    codec.out_color_space = state->format == NVJPEG_OUTPUT_Y ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_start_decompress(&codec);
    while (codec.output_scanline < codec.output_height) {
        JSAMPROW row = image->channel[0] + codec.output_scanline * image->pitch[0];
        jpeg_read_scanlines(&codec, &row, 1);
    }
    jpeg_destroy_decompress(&codec);
    return report("decode", codec.output_width, codec.output_height, "STAND_IN_DECODE");
}

nvjpegStatus_t nvjpegDecodeBatched(nvjpegHandle_t handle, nvjpegJpegState_t state,
                                   const unsigned char *const *bytes, const size_t *sizes,
                                   nvjpegImage_t *images, cudaStream_t stream)
{
    nvjpegStatus_t status = NVJPEG_STATUS_SUCCESS;
    /* It takes a while, so that other threads' files gather for the next batch. */
    thrd_sleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    for (int index = 0; index < state->batch_size && status == NVJPEG_STATUS_SUCCESS; index++) {
        state->file = (struct nvjpegJpegStream){bytes[index], sizes[index]};
        status = nvjpegDecodeJpegDevice(handle, NULL, state, &images[index], stream);
    }
    return status;
}

static nvjpegStatus_t encode(nvjpegEncoderState_t state, nvjpegEncoderParams_t settings,
                             const nvjpegImage_t *image, int channels, int width, int height)
{
    if (settings->sampling != (channels == 1 ? NVJPEG_CSS_GRAY : NVJPEG_CSS_420)) {
        abort();
    }
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    free(state->bytes);
    *state = (struct nvjpegEncoderState){0};
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &state->bytes, &state->size);
    codec.image_width = (JDIMENSION)width;
    codec.image_height = (JDIMENSION)height;
    codec.input_components = channels;
    codec.in_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, settings->quality, TRUE);
    jpeg_start_compress(&codec, TRUE);
    while (codec.next_scanline < codec.image_height) {
        JSAMPROW row = image->channel[0] + codec.next_scanline * image->pitch[0];
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return report("encode", codec.image_width, codec.image_height, "STAND_IN_ENCODE");
}

nvjpegStatus_t nvjpegEncodeImage(nvjpegHandle_t handle, nvjpegEncoderState_t state,
                                 nvjpegEncoderParams_t settings, const nvjpegImage_t *image,
                                 nvjpegInputFormat_t format, int width, int height,
                                 cudaStream_t stream)
{
    return encode(state, settings, image, 3, width, height);
}

nvjpegStatus_t nvjpegEncodeYUV(nvjpegHandle_t handle, nvjpegEncoderState_t state,
                               nvjpegEncoderParams_t settings, const nvjpegImage_t *image,
                               nvjpegChromaSubsampling_t sampling, int width, int height,
                               cudaStream_t stream)
{
    return encode(state, settings, image, 1, width, height);
}
/* NOLINTEND(misc-unused-parameters,readability-inconsistent-declaration-parameter-name) */
