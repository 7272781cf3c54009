#include "io/decoders/decoding.h"

#include <string.h>

fsc_status decoding_check_size(const decoding *job, int64_t width, int64_t height)
{
    fsc_status status = fsc_frame_check_size(width, height, job->error);
    if (status != FSC_OK) {
        return status == FSC_ERROR_LIMIT ? status : decoding_corrupt(job, "it has no pixels");
    }
    return job->size_only ? FSC_ERROR_CANCELLED : FSC_OK;
}

fsc_status decoding_start_as(decoding *job, int64_t width, int64_t height, fsc_format format)
{
    fsc_status status = decoding_check_size(job, width, height);
    if (status != FSC_OK) {
        return status;
    }
    fsc_frame *frame = &job->result->frame;
    job->result->borrowed = job->options.provide_frame != NULL;
    if (job->options.provide_frame) {
        return job->options.provide_frame(job->options.provider, (int)width, (int)height, format,
                                          frame, job->error);
    }
    return fsc_frame_create_as(NULL, (int)width, (int)height, format, FSC_MEMORY_HOST, frame,
                               job->error);
}

fsc_status decoding_start(decoding *job, int64_t width, int64_t height)
{
    return decoding_start_as(job, width, height, FSC_FORMAT_RGBA8);
}

void decoding_replace_frame(const decoding *job, fsc_frame frame)
{
    if (!job->result->borrowed) {
        fsc_frame_destroy(&job->result->frame);
    }
    job->result->frame = frame;
    job->result->borrowed = false;
}

fsc_status decoding_read(const decoding *job, uint64_t offset, void *bytes, size_t count)
{
    return file_source_read(job->source, offset, bytes, count) == count ? FSC_OK
                                                                        : decoding_truncated(job);
}

uint8_t *decoding_row(const decoding *job, int y)
{
    return (uint8_t *)job->result->frame.pixels + (size_t)y * job->result->frame.stride;
}

void decoding_clear(const decoding *job)
{
    const fsc_frame *frame = &job->result->frame;
    memset(frame->pixels, 0, frame->stride * (size_t)frame->height);
}

fsc_status decoding_from_copy(decoding *job, const buffer *copy, fsc_status (*decode)(decoding *))
{
    if (copy->failed) {
        return decoding_out_of_memory(job);
    }
    const uint8_t *bytes = job->bytes;
    size_t size = job->size;
    job->bytes = copy->bytes;
    job->size = copy->size;
    fsc_status status = decode(job);
    job->bytes = bytes;
    job->size = size;
    return status;
}

fsc_status decoding_without_end(const decoding *job, fsc_status status)
{
    if (status == FSC_OK) {
        notes_add(&job->result->notes, "its end marker is missing, but the picture is whole");
    }
    return status == FSC_ERROR_IO ? decoding_truncated(job) : status;
}

fsc_status decoding_truncated(const decoding *job)
{
    return fsc_fail(job->error, FSC_ERROR_IO, "the %s file is truncated: it ends after %llu bytes",
                    job->result->format, (unsigned long long)job->source->size);
}

fsc_status decoding_corrupt(const decoding *job, const char *cause)
{
    return fsc_fail(job->error, FSC_ERROR_IO, "the %s file is corrupt: %s", job->result->format,
                    cause);
}

fsc_status decoding_unsupported(const decoding *job, const char *kind)
{
    return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED, "%s %s is not supported", kind,
                    job->result->format);
}

fsc_status decoding_out_of_memory(const decoding *job)
{
    return fsc_fail(job->error, FSC_ERROR_MEMORY, "out of memory while decoding the %s file",
                    job->result->format);
}
