#include "io/decoders/decoding.h"

#include <spng.h>
#include <stdlib.h>

/* A compressed profile may not grow without bound. */
enum { MOST_CHUNK_BYTES = 64 << 20, MOST_CACHED_BYTES = 128 << 20 };

/* libspng's own reduction drops the low byte, where this rounds. */
static int decode_deep(const decoding *job, spng_ctx *reader, size_t samples)
{
    uint16_t *deep = malloc(samples * sizeof *deep);
    if (!deep) {
        return SPNG_EMEM;
    }
    int code =
        spng_decode_image(reader, deep, samples * sizeof *deep, SPNG_FMT_RGBA16, SPNG_DECODE_TRNS);
    uint8_t *pixels = decoding_row(job, 0);
    for (size_t index = 0; code == 0 && index < samples; index++) {
        pixels[index] = decoding_round(deep[index], UINT16_MAX);
    }
    free(deep);
    return code;
}

fsc_status png_file_decode_pixels(decoding *job)
{
    const fsc_frame *frame = &job->result->frame;
    size_t samples = frame->stride * (size_t)frame->height;
    spng_ctx *reader = spng_ctx_new(0);
    if (!reader) {
        return decoding_out_of_memory(job);
    }
    spng_set_chunk_limits(reader, MOST_CHUNK_BYTES, MOST_CACHED_BYTES);
    int code = spng_set_png_buffer(reader, job->bytes, job->size);
    if (code == 0) {
        code = job->deep_bits == 16 ? decode_deep(job, reader, samples)
                                    : spng_decode_image(reader, frame->pixels, samples,
                                                        SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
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
