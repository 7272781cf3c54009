/* The part of writing a PNG that is the same whichever library compresses the pixels. */
#include "io/common/bytes.h"
#include "io/common/png_chain.h"
#include "io/common/png_chunk.h"
#include "io/encoders/encoding.h"

enum { RGB = 2, RGBA = 6 };

static void write_header(const encoding *job)
{
    uint8_t header[13] = {[8] = 8, [9] = job->frame->opaque ? RGB : RGBA};
    bytes_put_big32(header, (uint32_t)job->frame->width);
    bytes_put_big32(header + 4, (uint32_t)job->frame->height);
    buffer_append(job->file, PNG_SIGNATURE, PNG_SIGNATURE_BYTES);
    png_chunk_write(job->file, "IHDR", header, sizeof header);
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
    if (job->options.chain_json) {
        write_chain(job->file, job->options.chain_json);
    }
    fsc_status status = png_file_encode_pixels(job);
    png_chunk_write(job->file, "IEND", NULL, 0);
    return status;
}
