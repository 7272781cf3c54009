#include "io/decoders/decoding.h"

#include <spng.h>

/* A compressed profile may not grow without bound. */
enum { MOST_CHUNK_BYTES = 64 << 20, MOST_CACHED_BYTES = 128 << 20 };

/* SPNG_FMT_PNG is the file's own layout, in this machine's byte order. */
static int format_for(const fsc_frame *frame)
{
    switch (frame->format) {
    case FSC_FORMAT_GREY8:
        return SPNG_FMT_G8;
    case FSC_FORMAT_GREY16:
        return SPNG_FMT_PNG;
    case FSC_FORMAT_RGBA16:
        return SPNG_FMT_RGBA16;
    default:
        return SPNG_FMT_RGBA8;
    }
}

fsc_status png_file_decode_pixels(decoding *job)
{
    const fsc_frame *frame = &job->result->frame;
    spng_ctx *reader = spng_ctx_new(0);
    if (!reader) {
        return decoding_out_of_memory(job);
    }
    spng_set_chunk_limits(reader, MOST_CHUNK_BYTES, MOST_CACHED_BYTES);
    int code = spng_set_png_buffer(reader, job->bytes, job->size);
    if (code == 0) {
        code = spng_decode_image(reader, frame->pixels, frame->stride * (size_t)frame->height,
                                 format_for(frame), SPNG_DECODE_TRNS);
    }
    struct spng_iccp profile;
    if (code == 0 && spng_get_iccp(reader, &profile) == 0) {
        buffer_append(&job->profile, profile.profile, profile.profile_len);
    }
    spng_ctx_free(reader);
    if (code == SPNG_EMEM) {
        return decoding_out_of_memory(job);
    }
    return code == 0 ? FSC_OK : decoding_corrupt(job, spng_strerror(code));
}
