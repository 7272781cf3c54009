/* The part of writing a PNG that is the same whichever library compresses the pixels. */
#include "io/common/bytes.h"
#include "io/common/png_chain.h"
#include "io/common/png_chunk.h"
#include "io/encoders/png_filter.h"

enum { GREY = 0, RGB = 2, RGBA = 6 };

static void write_header(const encoding *job)
{
    int channels = encoding_channels(job);
    uint8_t header[13] = {[8] = (uint8_t)png_sample_bits(job),
                          [9] = channels == 1   ? GREY
                                : channels == 3 ? RGB
                                                : RGBA};
    bytes_put_big32(header, (uint32_t)job->frame->width);
    bytes_put_big32(header + 4, (uint32_t)job->frame->height);
    buffer_append(job->file, PNG_SIGNATURE, PNG_SIGNATURE_BYTES);
    png_chunk_write(job->file, "IHDR", header, sizeof header);
}

static void write_resolution(const encoding *job)
{
    const image_resolution whole = encoding_whole_resolution(job, RESOLUTION_METRE, INT32_MAX);
    uint8_t data[9] = {[8] = whole.absolute};
    bytes_put_big32(data, (uint32_t)whole.x);
    bytes_put_big32(data + 4, (uint32_t)whole.y);
    if (whole.x > 0) {
        png_chunk_write(job->file, "pHYs", data, sizeof data);
    }
}

/* tEXt, which more programs show, is Latin-1; so anything but ASCII goes in iTXt. */
static void write_chain(buffer *file, const char *json)
{
    bool ascii = true;
    for (const char *letter = json; *letter; letter++) {
        ascii &= (unsigned char)*letter < 0x80;
    }
    size_t start = png_chunk_begin(file, ascii ? "tEXt" : "iTXt");
    buffer_append(file, PNG_CHAIN_KEYWORD "\0\0\0\0", sizeof PNG_CHAIN_KEYWORD + (ascii ? 0 : 4));
    buffer_append(file, json, strlen(json));
    png_chunk_end(file, start);
}

fsc_status png_file_encode(encoding *job)
{
    write_header(job);
    write_resolution(job);
    if (job->options.chain_json) {
        write_chain(job->file, job->options.chain_json);
    }
    fsc_status status = png_file_encode_pixels(job);
    png_chunk_write(job->file, "IEND", NULL, 0);
    return status;
}
