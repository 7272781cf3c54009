/* Each thread has a decoder of nvJPEG's "GPU hybrid" kind and a stream of its own, so a batch is
 * the images that the threads have in hand. That kind runs on every GPU and starts in milliseconds.
 * The hardware decoder of a few large ones takes 0.1 s to start for each thread, and is fast only
 * if threads wait for each other to fill a call. */
#include "io/nvjpeg/gpu_jpeg.h"

#include "io/common/bytes.h"
#include "io/encoders/encoding.h"
#include "io/nvjpeg/functions.h"
#include "platform/thread.h"

#include <stdlib.h>

/* Colour is then interpolated as libjpeg-turbo does it. Older versions repeat each sample. */
#ifdef NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION
#define LIBRARY_FLAGS (NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION)
#else
#define LIBRARY_FLAGS NVJPEG_FLAGS_DEFAULT
#endif

/* nvJPEG on one GPU. It is slow to make, so threads share it until the process ends. */
typedef struct started_gpu {
    int device;
    CUcontext context;
    nvjpegHandle_t handle;
    struct started_gpu *next;
} started_gpu;

struct gpu_jpeg {
    const nvjpeg_functions *call;
    nvjpegHandle_t handle;
    CUstream stream;
    nvjpegJpegDecoder_t decoder;
    nvjpegJpegState_t decoder_state;
    nvjpegDecodeParams_t decoder_settings;
    nvjpegJpegStream_t parsed;
    nvjpegBufferPinned_t host_scratch;
    nvjpegBufferDevice_t device_scratch;
    nvjpegEncoderState_t encoder_state;
    nvjpegEncoderParams_t encoder_settings;
};

/* These two return whether the call failed, so that calls can be joined by ||. */
static bool fails(nvjpegStatus_t result, fsc_error *error)
{
    switch (result) {
    case NVJPEG_STATUS_SUCCESS:
        return false;
    case NVJPEG_STATUS_ALLOCATOR_FAILURE:
        return fsc_fail(error, FSC_ERROR_DEVICE_MEMORY, "the GPU is out of memory for nvJPEG");
    case NVJPEG_STATUS_EXECUTION_FAILED:
    case NVJPEG_STATUS_ARCH_MISMATCH:
        return fsc_fail(error, FSC_ERROR_DEVICE, "nvJPEG failed with status %d", (int)result);
    default:
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "nvJPEG refused with status %d", (int)result);
    }
}

static bool driver_fails(CUresult result, fsc_error *error)
{
    return result != CUDA_SUCCESS &&
           fsc_fail(error, FSC_ERROR_DEVICE, "CUDA failed with error %d in nvJPEG", (int)result);
}

fsc_status gpu_jpeg_load(fsc_error *error)
{
    return nvjpeg_functions_load(error) ? FSC_OK : FSC_ERROR_UNSUPPORTED;
}

static started_gpu *start_gpu(const nvjpeg_functions *call, int device, fsc_error *error)
{
    started_gpu *gpu = calloc(1, sizeof *gpu);
    CUdevice chosen = 0;
    if (!gpu) {
        fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    } else if (driver_fails(call->cuDeviceGet(&chosen, device), error) ||
               driver_fails(call->cuDevicePrimaryCtxRetain(&gpu->context, chosen), error) ||
               driver_fails(call->cuCtxSetCurrent(gpu->context), error) ||
               fails(call->nvjpegCreateEx(NVJPEG_BACKEND_GPU_HYBRID, NULL, NULL, LIBRARY_FLAGS,
                                          &gpu->handle),
                     error)) {
        free(gpu);
        return NULL;
    }
    return gpu;
}

static const started_gpu *find_gpu(const nvjpeg_functions *call, int device, fsc_error *error)
{
    static os_mutex lock;
    static started_gpu *started;
    os_mutex_lock(&lock);
    started_gpu *gpu = started;
    while (gpu && gpu->device != device) {
        gpu = gpu->next;
    }
    if (!gpu && (gpu = start_gpu(call, device, error))) {
        gpu->device = device;
        gpu->next = started;
        started = gpu;
    }
    os_mutex_unlock(&lock);
    return gpu;
}

static bool create_parts(gpu_jpeg *codec, const started_gpu *gpu, fsc_error *error)
{
    const nvjpeg_functions *call = codec->call;
    nvjpegHandle_t handle = codec->handle = gpu->handle;
    return !(driver_fails(call->cuCtxSetCurrent(gpu->context), error) ||
             driver_fails(call->cuStreamCreate(&codec->stream, CU_STREAM_NON_BLOCKING), error) ||
             fails(call->nvjpegDecoderCreate(handle, NVJPEG_BACKEND_GPU_HYBRID, &codec->decoder),
                   error) ||
             fails(call->nvjpegDecoderStateCreate(handle, codec->decoder, &codec->decoder_state),
                   error) ||
             fails(call->nvjpegDecodeParamsCreate(handle, &codec->decoder_settings), error) ||
             fails(call->nvjpegJpegStreamCreate(handle, &codec->parsed), error) ||
             fails(call->nvjpegBufferPinnedCreate(handle, NULL, &codec->host_scratch), error) ||
             fails(call->nvjpegBufferDeviceCreate(handle, NULL, &codec->device_scratch), error) ||
             fails(call->nvjpegStateAttachPinnedBuffer(codec->decoder_state, codec->host_scratch),
                   error) ||
             fails(call->nvjpegStateAttachDeviceBuffer(codec->decoder_state, codec->device_scratch),
                   error) ||
             fails(call->nvjpegEncoderStateCreate(handle, &codec->encoder_state, codec->stream),
                   error) ||
             fails(call->nvjpegEncoderParamsCreate(handle, &codec->encoder_settings, codec->stream),
                   error));
}

fsc_status gpu_jpeg_create(int device, gpu_jpeg **codec, fsc_error *error)
{
    const nvjpeg_functions *call = nvjpeg_functions_load(error);
    const started_gpu *gpu = call ? find_gpu(call, device, error) : NULL;
    *codec = gpu ? calloc(1, sizeof **codec) : NULL;
    if (!*codec) {
        return gpu ? fsc_fail(error, FSC_ERROR_MEMORY, "out of memory") : error->status;
    }
    (*codec)->call = call;
    if (create_parts(*codec, gpu, error)) {
        return FSC_OK;
    }
    gpu_jpeg_destroy(*codec);
    *codec = NULL;
    return error->status;
}

#define DESTROY(function, part) ((part) ? (void)codec->call->function(part) : (void)0)

void gpu_jpeg_destroy(gpu_jpeg *codec)
{
    if (codec) {
        DESTROY(nvjpegEncoderParamsDestroy, codec->encoder_settings);
        DESTROY(nvjpegEncoderStateDestroy, codec->encoder_state);
        DESTROY(nvjpegJpegStateDestroy, codec->decoder_state);
        DESTROY(nvjpegBufferDeviceDestroy, codec->device_scratch);
        DESTROY(nvjpegBufferPinnedDestroy, codec->host_scratch);
        DESTROY(nvjpegJpegStreamDestroy, codec->parsed);
        DESTROY(nvjpegDecodeParamsDestroy, codec->decoder_settings);
        DESTROY(nvjpegDecoderDestroy, codec->decoder);
        DESTROY(cuStreamDestroy_v2, codec->stream);
        free(codec);
    }
}

static nvjpegImage_t image_of(const fsc_frame *frame)
{
    return (nvjpegImage_t){.channel = {frame->pixels}, .pitch = {frame->stride}};
}

/* Work that was queued before a failure must end too, as it uses the caller's memory. */
static fsc_status finish(const gpu_jpeg *codec, bool failed, fsc_error *error)
{
    const bool lost = driver_fails(codec->call->cuStreamSynchronize(codec->stream), error);
    return failed || lost ? error->status : FSC_OK;
}

fsc_status gpu_jpeg_decode(gpu_jpeg *codec, const uint8_t *bytes, size_t size,
                           const fsc_frame *frame, fsc_error *error)
{
    const nvjpeg_functions *call = codec->call;
    nvjpegImage_t image = image_of(frame);
    const nvjpegOutputFormat_t format =
        frame->format == FSC_FORMAT_GREY8 ? NVJPEG_OUTPUT_Y : NVJPEG_OUTPUT_RGBI;
    const bool failed =
        fails(call->nvjpegDecodeParamsSetOutputFormat(codec->decoder_settings, format), error) ||
        fails(call->nvjpegJpegStreamParse(codec->handle, bytes, size, 0, 0, codec->parsed),
              error) ||
        fails(call->nvjpegDecodeJpegHost(codec->handle, codec->decoder, codec->decoder_state,
                                         codec->decoder_settings, codec->parsed),
              error) ||
        fails(call->nvjpegDecodeJpegTransferToDevice(codec->handle, codec->decoder,
                                                     codec->decoder_state, codec->parsed,
                                                     codec->stream),
              error) ||
        fails(call->nvjpegDecodeJpegDevice(codec->handle, codec->decoder, codec->decoder_state,
                                           &image, codec->stream),
              error);
    return finish(codec, failed, error);
}

/* Colour has half the resolution each way, as from the usual encoder. */
static fsc_status compress(gpu_jpeg *codec, const fsc_frame *frame, int quality, fsc_error *error)
{
    const nvjpeg_functions *call = codec->call;
    nvjpegEncoderParams_t settings = codec->encoder_settings;
    const nvjpegImage_t image = image_of(frame);
    const bool grey = frame->format == FSC_FORMAT_GREY8;
    const nvjpegChromaSubsampling_t sampling = grey ? NVJPEG_CSS_GRAY : NVJPEG_CSS_420;
    const bool failed =
        fails(call->nvjpegEncoderParamsSetQuality(settings, quality, codec->stream), error) ||
        fails(call->nvjpegEncoderParamsSetSamplingFactors(settings, sampling, codec->stream),
              error) ||
        fails(grey ? call->nvjpegEncodeYUV(codec->handle, codec->encoder_state, settings, &image,
                                           sampling, frame->width, frame->height, codec->stream)
                   : call->nvjpegEncodeImage(codec->handle, codec->encoder_state, settings, &image,
                                             NVJPEG_INPUT_RGBI, frame->width, frame->height,
                                             codec->stream),
              error);
    return finish(codec, failed, error);
}

/* With no `bytes`, it gives only the size. */
static fsc_status retrieve(gpu_jpeg *codec, uint8_t *bytes, size_t *size, fsc_error *error)
{
    const nvjpegStatus_t result = codec->call->nvjpegEncodeRetrieveBitstream(
        codec->handle, codec->encoder_state, bytes, size, codec->stream);
    return finish(codec, fails(result, error), error);
}

/* nvJPEG starts a file with a JFIF header, but has no way to fill in its resolution. */
static fsc_status set_resolution(const buffer *file, const save_options *options, fsc_error *error)
{
    enum { UNIT_OFFSET = 13, FIELD_BYTES = 5 };
    const image_resolution whole =
        encoding_whole_resolution(&(encoding){.options = *options}, 1, UINT16_MAX);
    if (file->size < UNIT_OFFSET + FIELD_BYTES ||
        !BYTES_MATCH(file->bytes, file->size, 0, "\xff\xd8\xff\xe0\0\x10JFIF\0")) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "nvJPEG wrote no JFIF header");
    }
    const unsigned x = (unsigned)whole.x;
    const unsigned y = (unsigned)whole.y;
    const uint8_t fields[FIELD_BYTES] = {whole.absolute, x >> 8, x & 0xFF, y >> 8, y & 0xFF};
    if (x > 0) {
        memcpy(file->bytes + UNIT_OFFSET, fields, sizeof fields);
    }
    return FSC_OK;
}

fsc_status gpu_jpeg_encode(gpu_jpeg *codec, const fsc_frame *frame, const save_options *options,
                           buffer *file, fsc_error *error)
{
    size_t size = 0;
    file->size = 0;
    if (compress(codec, frame, options->quality ? options->quality : SAVE_JPEG_QUALITY, error) ||
        retrieve(codec, NULL, &size, error)) {
        return error->status;
    }
    uint8_t *room = buffer_reserve(file, size);
    if (!room) {
        buffer_destroy(file);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    if (retrieve(codec, room, &size, error) != FSC_OK) {
        return error->status;
    }
    file->size = size;
    return set_resolution(file, options, error);
}
