/* Decodes and encodes JPEG in a GPU's memory, through NVIDIA's nvJPEG, which is loaded at the first
 * call. Its pixels differ from libjpeg-turbo's by a few levels. */
#ifndef IO_NVJPEG_GPU_JPEG_H
#define IO_NVJPEG_GPU_JPEG_H

#include "io/encoders/options.h"

#include <filterscope/frame.h>

/* Only the thread that creates one may use it. Those of several threads work at once. */
typedef struct gpu_jpeg gpu_jpeg;

/* FSC_ERROR_UNSUPPORTED, with the reason, if this build or this machine has no nvJPEG. It does not
 * start CUDA. */
fsc_status gpu_jpeg_load(fsc_error *error);

/* `device` is a CUDA device's number. `*codec` is NULL after a failure. */
fsc_status gpu_jpeg_create(int device, gpu_jpeg **codec, fsc_error *error);
/* Takes NULL. */
void gpu_jpeg_destroy(gpu_jpeg *codec);

/* In these two the frame is RGB8 or GREY8, on that device, and the work is done on return. They
 * give FSC_ERROR_UNSUPPORTED for an image that nvJPEG refuses. */

/* nvJPEG does not notice damage, so the file must be known to be whole, and of the frame's size. */
fsc_status gpu_jpeg_decode(gpu_jpeg *codec, const uint8_t *bytes, size_t size,
                           const fsc_frame *frame, fsc_error *error);
/* The bytes are good until the next call. It follows the options' quality and resolution. */
fsc_status gpu_jpeg_encode(gpu_jpeg *codec, const fsc_frame *frame, const save_options *options,
                           const uint8_t **bytes, size_t *size, fsc_error *error);

#endif
