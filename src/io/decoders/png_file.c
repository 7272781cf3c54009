/* What is the same for PNG whichever library reads the pixels: limits, checksums and metadata. */
#include "io/bytes.h"
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"
#include "io/png_chunk.h"

#include <stdio.h>

enum { HEADER_BYTES = 13 };

static bool depth_suits(int colour_type, int depth)
{
    bool whole_bytes = depth == 8 || depth == 16;
    bool packed = depth == 1 || depth == 2 || depth == 4;
    switch (colour_type) {
    case 0:
        return whole_bytes || packed;
    case 3:
        return depth == 8 || packed;
    default:
        return whole_bytes && (colour_type == 2 || colour_type == 4 || colour_type == 6);
    }
}

static fsc_status read_header(decoding *job, const png_chunk *chunk)
{
    if (!png_chunk_is(chunk, "IHDR") || chunk->size != HEADER_BYTES) {
        return decoding_damaged(job, "it does not start with its header");
    }
    if (!depth_suits(chunk->data[9], chunk->data[8])) {
        return decoding_damaged(job, "its bit depth or colour type is impossible");
    }
    job->deep_bits = chunk->data[8];
    return decoding_start(job, bytes_big32(chunk->data), bytes_big32(chunk->data + 4));
}

static fsc_status check_chunk(const decoding *job, const png_chunk *chunk)
{
    if (png_chunk_is_intact(chunk)) {
        return FSC_OK;
    }
    char cause[80];
    snprintf(cause, sizeof cause, "the chunk at byte %td has a wrong checksum",
             chunk->type - 4 - job->bytes);
    return decoding_damaged(job, cause);
}

fsc_status png_file_decode(decoding *job)
{
    size_t offset = PNG_SIGNATURE_BYTES;
    bool has_pixels = false;
    png_chunk chunk;
    for (bool first = true; png_chunk_next(job->bytes, job->size, &offset, &chunk); first = false) {
        fsc_status status = first ? read_header(job, &chunk) : FSC_OK;
        status = status == FSC_OK ? check_chunk(job, &chunk) : status;
        if (status != FSC_OK) {
            return status;
        }
        if (png_chunk_is(&chunk, "IDAT")) {
            has_pixels = true;
        } else if (png_chunk_is(&chunk, "eXIf")) {
            job->orientation = exif_orientation(chunk.data, chunk.size);
        } else if (png_chunk_is(&chunk, "acTL") && chunk.size >= 4) {
            job->more_frames = bytes_big32(chunk.data) > 1;
        } else if (png_chunk_is(&chunk, "IEND")) {
            return has_pixels ? png_file_decode_pixels(job)
                              : decoding_damaged(job, "it has no image data");
        }
    }
    return decoding_cut_short(job);
}
