/* Files go to the GPU's hardware decoder, in batches, where there is one that takes them. The rest
 * go to nvJPEG's "GPU hybrid" decoder, which runs on every GPU but leaves more to the CPU. Each
 * thread has one of those, an encoder and a stream of its own. */
#include "io/nvjpeg/gpu_jpeg.h"

#include "io/common/bytes.h"
#include "io/encoders/encoding.h"
#include "io/nvjpeg/hardware_decoder.h"
#include "platform/thread.h"

#include <stdlib.h>

/* Colour is then interpolated as libjpeg-turbo does it. Older versions repeat each sample. */
#ifdef NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION
#define LIBRARY_FLAGS (NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION)
#else
#define LIBRARY_FLAGS NVJPEG_FLAGS_DEFAULT
#endif

/* Past this, nvJPEG would need gigabytes of the GPU's memory for each thread. */
enum { MOST_PIXELS = 1 << 27 };

/* nvJPEG on one GPU. It is slow to make, so threads share it until the process ends. */
typedef struct started_gpu {
    int device;
    CUcontext context;
    nvjpegHandle_t handle;
    hardware_decoder hardware; /* with no `call` if the GPU has none */
    struct started_gpu *next;
} started_gpu;

struct gpu_jpeg {
    const nvjpeg_functions *call;
    nvjpegHandle_t handle;
    hardware_decoder *hardware; /* NULL if the GPU has none */
    CUstream stream;
    nvjpegJpegDecoder_t decoder;
    nvjpegJpegState_t decoder_state;
    nvjpegDecodeParams_t decoder_settings;
    nvjpegJpegStream_t parsed;
    nvjpegBufferPinned_t host_scratch;
    nvjpegBufferDevice_t device_scratch;
    nvjpegEncoderState_t encoder_state;
    nvjpegEncoderParams_t encoder_settings;
    void *encoded; /* pinned, since copies to other memory are made one at a time */
    size_t encoded_room;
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

static nvjpegStatus_t create_handle(const nvjpeg_functions *call, started_gpu *gpu)
{
    if (call->nvjpegCreateEx(NVJPEG_BACKEND_HARDWARE, NULL, NULL, LIBRARY_FLAGS, &gpu->handle) !=
        NVJPEG_STATUS_SUCCESS) {
        return call->nvjpegCreateEx(NVJPEG_BACKEND_GPU_HYBRID, NULL, NULL, LIBRARY_FLAGS,
                                    &gpu->handle);
    }
    gpu->hardware = (hardware_decoder){.call = call, .handle = gpu->handle};
    return NVJPEG_STATUS_SUCCESS;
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
               fails(create_handle(call, gpu), error)) {
        free(gpu);
        return NULL;
    }
    return gpu;
}

static started_gpu *find_gpu(const nvjpeg_functions *call, int device, fsc_error *error)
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

static bool create_parts(gpu_jpeg *codec, started_gpu *gpu, fsc_error *error)
{
    const nvjpeg_functions *call = codec->call;
    nvjpegHandle_t handle = codec->handle = gpu->handle;
    codec->hardware = gpu->hardware.call ? &gpu->hardware : NULL;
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
    started_gpu *gpu = call ? find_gpu(call, device, error) : NULL;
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
        DESTROY(cuMemFreeHost, codec->encoded);
        DESTROY(cuStreamDestroy_v2, codec->stream);
        free(codec);
    }
}

static fsc_status check_size(const fsc_frame *frame, fsc_error *error)
{
    return (int64_t)frame->width * frame->height <= MOST_PIXELS
               ? FSC_OK
               : fsc_fail(error, FSC_ERROR_UNSUPPORTED, "the image is too large for nvJPEG");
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

static bool hardware_takes(const gpu_jpeg *codec, const uint8_t *bytes, size_t size)
{
    const nvjpeg_functions *call = codec->call;
    int refusal = 1;
    return codec->hardware &&
           call->nvjpegJpegStreamParseHeader(codec->handle, bytes, size, codec->parsed) ==
               NVJPEG_STATUS_SUCCESS &&
           call->nvjpegDecodeBatchedSupported(codec->handle, codec->parsed, &refusal) ==
               NVJPEG_STATUS_SUCCESS &&
           refusal == 0;
}

fsc_status gpu_jpeg_decode(gpu_jpeg *codec, const uint8_t *bytes, size_t size,
                           const fsc_frame *frame, fsc_error *error)
{
    const nvjpeg_functions *call = codec->call;
    nvjpegImage_t image = image_of(frame);
    const nvjpegOutputFormat_t format =
        frame->format == FSC_FORMAT_GREY8 ? NVJPEG_OUTPUT_Y : NVJPEG_OUTPUT_RGBI;
    if (check_size(frame, error) != FSC_OK) {
        return error->status;
    }
    hardware_request request = {.bytes = bytes, .size = size, .format = format, .image = image};
    if (hardware_takes(codec, bytes, size) &&
        hardware_decoder_run(codec->hardware, &request, codec->stream)) {
        return FSC_OK;
    }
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
static fsc_status set_resolution(uint8_t *bytes, size_t size, const save_options *options,
                                 fsc_error *error)
{
    enum { UNIT_OFFSET = 13, FIELD_BYTES = 5 };
    const image_resolution whole =
        encoding_whole_resolution(&(encoding){.options = *options}, 1, UINT16_MAX);
    if (!bytes || size < UNIT_OFFSET + FIELD_BYTES ||
        !BYTES_MATCH(bytes, size, 0, "\xff\xd8\xff\xe0\0\x10JFIF\0")) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "nvJPEG wrote no JFIF header");
    }
    const unsigned x = (unsigned)whole.x;
    const unsigned y = (unsigned)whole.y;
    const uint8_t fields[FIELD_BYTES] = {whole.absolute, x >> 8, x & 0xFF, y >> 8, y & 0xFF};
    if (x > 0) {
        memcpy(bytes + UNIT_OFFSET, fields, sizeof fields);
    }
    return FSC_OK;
}

/* Pinning is slow, so it leaves room for larger files. */
static fsc_status make_room(gpu_jpeg *codec, size_t size, fsc_error *error)
{
    if (size <= codec->encoded_room) {
        return FSC_OK;
    }
    DESTROY(cuMemFreeHost, codec->encoded);
    codec->encoded_room = size + size / 2;
    if (codec->call->cuMemAllocHost_v2(&codec->encoded, codec->encoded_room) != CUDA_SUCCESS) {
        codec->encoded = NULL;
        codec->encoded_room = 0;
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "no memory could be pinned");
    }
    return FSC_OK;
}

fsc_status gpu_jpeg_encode(gpu_jpeg *codec, const fsc_frame *frame, const save_options *options,
                           const uint8_t **bytes, size_t *size, fsc_error *error)
{
    const bool failed =
        check_size(frame, error) ||
        compress(codec, frame, options->quality ? options->quality : SAVE_JPEG_QUALITY, error) ||
        retrieve(codec, NULL, size, error) || make_room(codec, *size, error) ||
        retrieve(codec, codec->encoded, size, error) ||
        set_resolution(codec->encoded, *size, options, error);
    *bytes = codec->encoded;
    return failed ? error->status : FSC_OK;
}
