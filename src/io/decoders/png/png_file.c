/* The part of reading a PNG that is the same for libspng and stb_image: limits, checksums and
 * metadata. The library gets a copy with only the chunks that make up the picture, so that neither
 * a flaw in another chunk nor the number of chunks can stop it. */
#include "io/common/bytes.h"
#include "io/common/png_chunk.h"
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"

#include <stdio.h>

enum { HEADER_BYTES = 13, PALETTED = 3, HAS_ALPHA = 4 };

typedef struct png {
    decoding *job;
    buffer copy;
    int depth;
    int colour_type;
    size_t palette_entries;
    bool has_pixels;
    bool ended;
    bool wrong_checksum;
} png;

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

static fsc_status read_header(png *file, const png_chunk *chunk)
{
    decoding *job = file->job;
    if (!png_chunk_is(chunk, "IHDR") || chunk->size != HEADER_BYTES) {
        return decoding_corrupt(job, "it does not start with its header");
    }
    file->depth = chunk->data[8];
    file->colour_type = chunk->data[9];
    if (!depth_suits(file->colour_type, file->depth)) {
        return decoding_corrupt(job, "its bit depth or colour type is impossible");
    }
    job->deep_bits = file->depth;
    return decoding_start(job, bytes_big32(chunk->data), bytes_big32(chunk->data + 4));
}

/* Whether the pixels depend on it. A type that starts with a capital letter says so. */
static bool is_essential(const png *file, const png_chunk *chunk)
{
    if (png_chunk_is(chunk, "PLTE")) {
        return file->colour_type == PALETTED;
    }
    if (png_chunk_is(chunk, "tRNS")) {
        return !(file->colour_type & HAS_ALPHA);
    }
    return chunk->type[0] >= 'A' && chunk->type[0] <= 'Z' && !png_chunk_is(chunk, "IEND");
}

/* Cuts a palette, or its transparency, to the entries that a pixel can name. */
static void copy_palette(png *file, const png_chunk *chunk)
{
    bool colours = png_chunk_is(chunk, "PLTE");
    size_t entry_size = colours ? 3 : 1;
    size_t most = colours ? (size_t)1 << file->depth : file->palette_entries;
    size_t entries = chunk->size / entry_size < most ? chunk->size / entry_size : most;
    if (colours) {
        file->palette_entries = entries;
    }
    if (colours && entries * entry_size < chunk->size) {
        notes_add(&file->job->result->notes, "its palette is too long, but the picture is whole");
    }
    png_chunk_write(&file->copy, (const char *)chunk->type, chunk->data, entries * entry_size);
}

static fsc_status read_chunk(png *file, const png_chunk *chunk)
{
    decoding *job = file->job;
    bool essential = is_essential(file, chunk);
    file->ended = png_chunk_is(chunk, "IEND");
    file->has_pixels |= png_chunk_is(chunk, "IDAT");
    if (!png_chunk_is_intact(chunk)) {
        char cause[80];
        snprintf(cause, sizeof cause, "the chunk at byte %td has a wrong checksum",
                 chunk->type - 4 - job->bytes);
        file->wrong_checksum = true;
        return essential ? decoding_corrupt(job, cause) : FSC_OK;
    }
    if (file->colour_type == PALETTED &&
        (png_chunk_is(chunk, "PLTE") || png_chunk_is(chunk, "tRNS"))) {
        copy_palette(file, chunk);
    } else if (essential || png_chunk_is(chunk, "iCCP")) {
        png_chunk_copy(&file->copy, chunk);
    } else if (png_chunk_is(chunk, "eXIf")) {
        job->orientation = exif_orientation(chunk->data, chunk->size);
    } else if (png_chunk_is(chunk, "acTL") && chunk->size >= 4) {
        job->more_frames = bytes_big32(chunk->data) > 1;
    }
    return FSC_OK;
}

static fsc_status read_chunks(png *file)
{
    decoding *job = file->job;
    fsc_status status = FSC_OK;
    png_chunk chunk;
    job->end = PNG_SIGNATURE_BYTES;
    for (bool first = true; status == FSC_OK && !file->ended &&
                            png_chunk_next(job->bytes, job->size, &job->end, &chunk);
         first = false) {
        status = first ? read_header(file, &chunk) : FSC_OK;
        status = status == FSC_OK ? read_chunk(file, &chunk) : status;
    }
    if (status == FSC_OK && !file->has_pixels) {
        return file->ended ? decoding_corrupt(job, "it has no image data")
                           : decoding_truncated(job);
    }
    return status;
}

fsc_status png_file_decode(decoding *job)
{
    png file = {.job = job};
    buffer_reserve(&file.copy, job->size);
    buffer_append(&file.copy, PNG_SIGNATURE, PNG_SIGNATURE_BYTES);
    fsc_status status = read_chunks(&file);
    if (status == FSC_OK) {
        png_chunk_write(&file.copy, "IEND", NULL, 0);
        status = decoding_from_copy(job, &file.copy, png_file_decode_pixels);
        status = file.ended ? status : decoding_without_end(job, status);
    }
    if (file.wrong_checksum) {
        notes_add(&job->result->notes, "metadata with a wrong checksum was ignored");
    }
    buffer_destroy(&file.copy);
    return status;
}
