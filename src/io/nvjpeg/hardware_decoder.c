#include "io/nvjpeg/hardware_decoder.h"

enum { MOST_FILES = 16, WORTHWHILE_FILES = 6 };

typedef struct batch {
    int count;
    hardware_request *requests[MOST_FILES];
    const uint8_t *bytes[MOST_FILES];
    size_t sizes[MOST_FILES];
    nvjpegImage_t images[MOST_FILES];
} batch;

/* Takes the oldest request, and those that can share its call. */
static void take_batch(hardware_decoder *decoder, batch *taken)
{
    const nvjpegOutputFormat_t format = decoder->waiting->format;
    taken->count = 0;
    for (hardware_request **link = &decoder->waiting; *link && taken->count < MOST_FILES;) {
        hardware_request *request = *link;
        if (request->format != format) {
            link = &request->next;
            continue;
        }
        *link = request->next;
        request->taken = true;
        taken->bytes[taken->count] = request->bytes;
        taken->sizes[taken->count] = request->size;
        taken->images[taken->count] = request->image;
        taken->requests[taken->count++] = request;
    }
}

/* A wait for the stream would spin, on a core that the other threads need. */
static void sleep_until_finished(const nvjpeg_functions *call, hardware_slot *slot, CUstream stream)
{
    const unsigned flags = CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING;
    if ((slot->finished || call->cuEventCreate(&slot->finished, flags) == CUDA_SUCCESS) &&
        call->cuEventRecord(slot->finished, stream) == CUDA_SUCCESS) {
        (void)call->cuEventSynchronize(slot->finished);
    }
}

static bool decode_batch(const hardware_decoder *decoder, hardware_slot *slot, batch *files,
                         CUstream stream)
{
    const nvjpeg_functions *call = decoder->call;
    const bool queued =
        (slot->state ||
         call->nvjpegJpegStateCreate(decoder->handle, &slot->state) == NVJPEG_STATUS_SUCCESS) &&
        call->nvjpegDecodeBatchedInitialize(decoder->handle, slot->state, files->count, 1,
                                            files->requests[0]->format) == NVJPEG_STATUS_SUCCESS &&
        call->nvjpegDecodeBatched(decoder->handle, slot->state, files->bytes, files->sizes,
                                  files->images, stream) == NVJPEG_STATUS_SUCCESS;
    sleep_until_finished(call, slot, stream);
    return call->cuStreamSynchronize(stream) == CUDA_SUCCESS && queued;
}

/* The engines take as long over one file as over a file each. So while they have work, the next
 * batch is left to grow. */
static hardware_slot *find_free_slot(hardware_decoder *decoder)
{
    hardware_slot *found = NULL;
    bool idle = true;
    for (hardware_slot *slot = decoder->slots; slot < decoder->slots + HARDWARE_SLOTS; slot++) {
        found = found || slot->busy ? found : slot;
        idle &= !slot->busy;
    }
    int waiting = 0;
    for (const hardware_request *request = decoder->waiting; request; request = request->next) {
        waiting++;
    }
    return idle || waiting >= WORTHWHILE_FILES ? found : NULL;
}

bool hardware_decoder_run(hardware_decoder *decoder, hardware_request *request, CUstream stream)
{
    os_mutex_lock(&decoder->lock);
    hardware_request **end = &decoder->waiting;
    while (*end) {
        end = &(*end)->next;
    }
    *end = request;
    while (!request->done) {
        hardware_slot *slot = request->taken ? NULL : find_free_slot(decoder);
        if (!slot) {
            os_condition_wait(&decoder->changed, &decoder->lock);
            continue;
        }
        batch files;
        take_batch(decoder, &files);
        slot->busy = true;
        os_mutex_unlock(&decoder->lock);
        const bool decoded = decode_batch(decoder, slot, &files, stream);
        os_mutex_lock(&decoder->lock);
        for (int index = 0; index < files.count; index++) {
            files.requests[index]->decoded = decoded;
            files.requests[index]->done = true;
        }
        slot->busy = false;
        os_condition_broadcast(&decoder->changed);
    }
    os_mutex_unlock(&decoder->lock);
    return request->decoded;
}
