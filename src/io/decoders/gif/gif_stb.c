/* The first frame of a GIF, in a build without giflib. */
#include "io/common/bytes.h"
#include "io/decoders/gif/gif_file.h"
#include "io/decoders/stb_formats.h"

/* Whether as many pixels are opaque as the frame has. */
static bool is_fully_drawn(const fsc_frame *canvas, const animation_frame *frame)
{
    const uint8_t *pixels = canvas->pixels;
    size_t drawn = 0;
    for (size_t alpha = 3; alpha < canvas->stride * (size_t)canvas->height; alpha += 4) {
        drawn += pixels[alpha] != 0;
    }
    return drawn >= (size_t)frame->width * (size_t)frame->height;
}

/* Decodes `copy`, and keeps only its alpha. */
static fsc_status decode_alpha(decoding *job, const buffer *copy)
{
    const fsc_frame *canvas = &job->result->frame;
    uint8_t *pixels = canvas->pixels;
    buffer opaque = {0};
    buffer_append(&opaque, pixels, canvas->stride * (size_t)canvas->height);
    fsc_status status = opaque.failed ? decoding_out_of_memory(job)
                                      : decoding_from_copy(job, copy, stb_decode_pixels);
    for (size_t offset = 0; status == FSC_OK && offset < opaque.size; offset += 4) {
        memcpy(pixels + offset, opaque.bytes + offset, 3);
    }
    buffer_destroy(&opaque);
    return status;
}

/* stb_image leaves out the colour of transparent pixels, and does not say if the data ends early.
 * A first pass with no transparency and no background colour gives the one and shows the other. */
fsc_status gif_file_decode_pixels(decoding *job)
{
    enum { BACKGROUND_OFFSET = 11 };
    const animation_frame *first = animation_frame_at(job->state, 1);
    fsc_status status =
        decoding_start(job, bytes_little16(job->bytes + 6), bytes_little16(job->bytes + 8));
    if (status != FSC_OK) {
        return status;
    }
    buffer copy = {0};
    buffer_append(&copy, job->bytes, job->size);
    buffer_append(&copy, "\0;", first->data.offset + first->data.size > job->size ? 2 : 0);
    if (copy.failed) {
        buffer_destroy(&copy);
        return decoding_out_of_memory(job);
    }
    const bool transparent = first->control && job->bytes[first->control] & 1;
    copy.bytes[BACKGROUND_OFFSET] = 0;
    copy.bytes[first->control] ^= transparent;
    status = decoding_from_copy(job, &copy, stb_decode_pixels);
    if (status == FSC_OK && !is_fully_drawn(&job->result->frame, first)) {
        status = decoding_corrupt(job, "its image data is wrong");
    }
    if (status == FSC_OK && transparent) {
        copy.bytes[first->control] |= 1;
        status = decode_alpha(job, &copy);
    }
    buffer_destroy(&copy);
    return status;
}
