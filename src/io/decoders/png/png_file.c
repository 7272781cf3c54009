/* The part of reading a PNG that is the same for libspng and stb_image: limits, checksums and
 * metadata. The library gets a copy with only the chunks that make up the picture, so that neither
 * a flaw in another chunk nor the number of chunks can stop it. */
#include "io/common/bytes.h"
#include "io/common/png_chunk.h"
#include "io/decoders/colour/code_points.h"
#include "io/decoders/exif.h"

#include <stdio.h>

enum { HEADER_BYTES = 13, HAS_COLOUR = 2, PALETTED = 3, HAS_ALPHA = 4 };

typedef struct png {
    decoding *job;
    buffer copy;
    uint32_t width;
    uint32_t height;
    int depth;
    int colour_type;
    size_t palette_entries;
    bool has_pixels;
    bool has_transparency; /* in a chunk of its own */
    bool has_profile;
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
    file->width = bytes_big32(chunk->data);
    file->height = bytes_big32(chunk->data + 4);
    job->grey = !(file->colour_type & HAS_COLOUR);
    return decoding_check_size(job, file->width, file->height);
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
        file->job->grey = true;
        for (const uint8_t *entry = chunk->data; entry < chunk->data + 3 * entries; entry += 3) {
            file->job->grey &= entry[0] == entry[1] && entry[0] == entry[2];
        }
    }
    if (colours && entries * entry_size < chunk->size) {
        notes_add(&file->job->result->notes, "its palette is too long, but the picture is whole");
    }
    png_chunk_write(&file->copy, (const char *)chunk->type, chunk->data, entries * entry_size);
}

static void read_metadata(decoding *job, const png_chunk *chunk)
{
    const uint8_t *data = chunk->data;
    if (png_chunk_is(chunk, "eXIf")) {
        job->orientation = exif_orientation(data, chunk->size);
    } else if (png_chunk_is(chunk, "acTL") && chunk->size >= 4) {
        job->more_frames = bytes_big32(data) > 1;
    } else if (png_chunk_is(chunk, "pHYs") && chunk->size >= 9) {
        double x = bytes_big32(data);
        double y = bytes_big32(data + 4);
        job->result->resolution =
            data[8] == 1 ? resolution_from_metres(x, y) : resolution_from(x, y, 0);
    } else if (png_chunk_is(chunk, "cICP") && chunk->size >= 4) {
        job->space = (code_points){data[0], data[1]};
        if (data[3] == 0) {
            notes_add(&job->result->notes,
                      "its cICP chunk says it has video's narrow range, which was not expanded");
        }
    }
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
    file->has_transparency |= png_chunk_is(chunk, "tRNS");
    file->has_profile |= png_chunk_is(chunk, "iCCP");
    if (file->colour_type == PALETTED &&
        (png_chunk_is(chunk, "PLTE") || png_chunk_is(chunk, "tRNS"))) {
        copy_palette(file, chunk);
    } else if (essential || png_chunk_is(chunk, "iCCP")) {
        png_chunk_copy(&file->copy, chunk);
    } else {
        read_metadata(job, chunk);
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

static fsc_status start_frame(const png *file)
{
    bool grey = file->colour_type == 0 && !file->has_transparency;
    return decoding_start_as(file->job, file->width, file->height,
                             fsc_format_of(grey ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA,
                                           file->depth == 16 ? FSC_SAMPLE_U16 : FSC_SAMPLE_U8));
}

/* cICP outranks a profile in a 16-bit file. An 8-bit one keeps the pixels that it has always had.
 */
static void choose_colour_space(const png *file)
{
    decoding *job = file->job;
    if (file->depth == 16 && job->space.primaries) {
        job->profile.size = 0;
        return;
    }
    if (!file->has_profile && !job->options.as_stored && !code_points_are_srgb(job->space)) {
        notes_add(
            &job->result->notes,
            "its cICP chunk (primaries %d, transfer %d) was ignored, so its colours may be wrong",
            job->space.primaries, job->space.transfer);
    }
    job->space = (code_points){0};
}

fsc_status png_file_decode(decoding *job)
{
    png file = {.job = job};
    buffer_reserve(&file.copy, job->size);
    buffer_append(&file.copy, PNG_SIGNATURE, PNG_SIGNATURE_BYTES);
    fsc_status status = read_chunks(&file);
    status = status == FSC_OK ? start_frame(&file) : status;
    if (status == FSC_OK) {
        png_chunk_write(&file.copy, "IEND", NULL, 0);
        status = decoding_from_copy(job, &file.copy, png_file_decode_pixels);
        status = file.ended ? status : decoding_without_end(job, status);
        choose_colour_space(&file);
    }
    if (file.wrong_checksum) {
        notes_add(&job->result->notes, "metadata with a wrong checksum was ignored");
    }
    buffer_destroy(&file.copy);
    return status;
}
