/* The functions of nvJPEG, and the few of NVIDIA's driver that give it a device and a stream. Both
 * libraries are loaded at run time, so the program starts without them. */
#ifndef IO_NVJPEG_FUNCTIONS_H
#define IO_NVJPEG_FUNCTIONS_H

#include <filterscope/error.h>

#include <cuda.h>
#include <nvjpeg.h>

/* clang-format off */
#define NVJPEG_FUNCTIONS(X) \
    X(nvjpegCreateEx) \
    X(nvjpegJpegStateCreate) \
    X(nvjpegDecodeBatchedSupported) \
    X(nvjpegDecodeBatchedInitialize) \
    X(nvjpegDecodeBatched) \
    X(nvjpegJpegStreamParseHeader) \
    X(nvjpegDecoderCreate) \
    X(nvjpegDecoderDestroy) \
    X(nvjpegDecoderStateCreate) \
    X(nvjpegJpegStateDestroy) \
    X(nvjpegJpegStreamCreate) \
    X(nvjpegJpegStreamDestroy) \
    X(nvjpegJpegStreamParse) \
    X(nvjpegDecodeParamsCreate) \
    X(nvjpegDecodeParamsDestroy) \
    X(nvjpegDecodeParamsSetOutputFormat) \
    X(nvjpegBufferPinnedCreate) \
    X(nvjpegBufferPinnedDestroy) \
    X(nvjpegBufferDeviceCreate) \
    X(nvjpegBufferDeviceDestroy) \
    X(nvjpegStateAttachPinnedBuffer) \
    X(nvjpegStateAttachDeviceBuffer) \
    X(nvjpegDecodeJpegHost) \
    X(nvjpegDecodeJpegTransferToDevice) \
    X(nvjpegDecodeJpegDevice) \
    X(nvjpegEncoderStateCreate) \
    X(nvjpegEncoderStateDestroy) \
    X(nvjpegEncoderParamsCreate) \
    X(nvjpegEncoderParamsDestroy) \
    X(nvjpegEncoderParamsSetQuality) \
    X(nvjpegEncoderParamsSetSamplingFactors) \
    X(nvjpegEncodeImage) \
    X(nvjpegEncodeYUV) \
    X(nvjpegEncodeRetrieveBitstream)

#define DRIVER_FUNCTIONS(X) \
    X(cuDeviceGet) \
    X(cuDevicePrimaryCtxRetain) \
    X(cuMemAllocHost_v2) \
    X(cuMemFreeHost) \
    X(cuCtxSetCurrent) \
    X(cuEventCreate) \
    X(cuEventRecord) \
    X(cuEventSynchronize) \
    X(cuStreamCreate) \
    X(cuStreamDestroy_v2) \
    X(cuStreamSynchronize)
/* clang-format on */

#define DECLARE_POINTER(name) __typeof__(name) *(name);
typedef struct nvjpeg_functions {
    NVJPEG_FUNCTIONS(DECLARE_POINTER)
    DRIVER_FUNCTIONS(DECLARE_POINTER)
} nvjpeg_functions;
#undef DECLARE_POINTER

/* Any thread may call this. NULL, with FSC_ERROR_UNSUPPORTED, if either library is missing. */
const nvjpeg_functions *nvjpeg_functions_load(fsc_error *error);

#endif
