#include "cli/batch/device/fast_jpeg.h"

#include "io/decoders/orientation.h"
#include "io/user_filters/trial.h"

bool batch_fast_jpeg_is_on(const batch_fast_jpeg *self)
{
    return self->contexts->request->fast_jpeg && !*self->given_up && !self->contexts->gpu_failed;
}

/* It waits for the GPU, so that a file's pixels do not depend on when its turn came. */
static fsc_status open_codec(batch_fast_jpeg *self, fsc_error *error)
{
    batch_contexts *contexts = self->contexts;
    fsc_status status = gpu_jpeg_load(error);
    if (status == FSC_OK) {
        status = batch_contexts_open_device(contexts, error);
    }
    if (status == FSC_OK) {
        const int device = fsc_context_device(contexts->own, 0);
        status = device < 0 ? fsc_fail(error, FSC_ERROR_UNSUPPORTED, "it needs a GPU with CUDA")
                            : gpu_jpeg_create(device, &self->codec, error);
    }
    if (status == FSC_ERROR_UNSUPPORTED && !atomic_exchange(self->given_up, true)) {
        batch_progress_note(self->progress, "--fast-jpeg is ignored", error->message);
    }
    self->frames.gpu = contexts->own;
    return status;
}

static fsc_status turn_upright(batch_fast_jpeg *self, int orientation, fsc_frame *frame,
                               fsc_error *error)
{
    static const char *const specs[] = {[2] = "flip=horizontal", [3] = "flip=both",
                                        [4] = "flip=vertical",   [5] = "rotate=90,flip=horizontal",
                                        [6] = "rotate=90",       [7] = "rotate=90,flip=vertical",
                                        [8] = "rotate=270"};
    const fsc_frame stored = *frame;
    const bool transposed = orientation_transposes(orientation);
    fsc_chain *chain = NULL;
    const bool failed =
        fsc_chain_parse(specs[orientation], &chain, error) ||
        batch_frames_get(&self->frames, BATCH_FRAME_CONVERTED,
                         transposed ? stored.height : stored.width,
                         transposed ? stored.width : stored.height, stored.format, frame, error) ||
        fsc_run(self->contexts->own, chain, &stored, frame, NULL, error);
    fsc_chain_destroy(chain);
    return failed ? error->status : FSC_OK;
}

/* A loaded filter's trial is in another process, which is sent the pixels. */
static fsc_status copy_to_host(const batch_fast_jpeg *self, const fsc_frame *decoded,
                               fsc_frame *host, fsc_error *error)
{
    host->width = decoded->width;
    host->height = decoded->height;
    host->stride = (size_t)host->width * fsc_format_pixel_bytes(host->format);
    return fsc_run(self->contexts->own, NULL, decoded, host, NULL, error);
}

fsc_status batch_fast_jpeg_decode(batch_fast_jpeg *self, const plain_jpeg *file, fsc_frame *frame,
                                  fsc_error *error)
{
    const fsc_format format =
        frame->format == FSC_FORMAT_GREY8 ? FSC_FORMAT_GREY8 : FSC_FORMAT_RGB8;
    fsc_frame decoded;
    if ((!self->codec && open_codec(self, error)) ||
        batch_frames_get(&self->frames, BATCH_FRAME_SOURCE, frame->width, frame->height, format,
                         &decoded, error) ||
        gpu_jpeg_decode(self->codec, file->bytes, file->size, &decoded, error) ||
        (file->orientation > 1 && turn_upright(self, file->orientation, &decoded, error))) {
        return error->status;
    }
    if (trial_is_needed(self->contexts->request->chain)) {
        return copy_to_host(self, &decoded, frame, error);
    }
    *frame = decoded;
    return FSC_OK;
}

void batch_fast_jpeg_release(batch_fast_jpeg *self)
{
    gpu_jpeg_destroy(self->codec);
    self->codec = NULL;
    batch_frames_release(&self->frames);
}
