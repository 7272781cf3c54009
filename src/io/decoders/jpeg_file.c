/* What is the same for JPEG whichever library reads the pixels: limits, metadata, and a walk to
 * the end marker, since both would fill the rest of a truncated picture with grey. */
#include "io/bytes.h"
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"

enum {
    FIRST_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    RESERVED = 0xC8,
    ARITHMETIC_TABLES = 0xCC,
    LAST_FRAME = 0xCF,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    EXIF_SEGMENT = 0xE1,
    PROFILE_SEGMENT = 0xE2,
    PROFILE_LABEL_BYTES = 14,
    MOST_SCANS = 1000 /* each is a pass over the whole picture; real files have about ten */
};

typedef struct segment {
    const uint8_t *data;
    size_t size;
} segment;

typedef struct survey {
    segment profile_parts[256]; /* by their number, as they may come in any order */
    int frame_marker;           /* 0 until there is one */
    int components;
    int scans;
    int scanned_components; /* summed over the scans */
} survey;

bool jpeg_file_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "\xff\xd8\xff");
}

/* Steps over coded data to the next marker that is not part of it. 0 at the file's end. */
static int next_marker(const decoding *job, size_t *offset)
{
    while (*offset + 1 < job->size) {
        const uint8_t *found = memchr(job->bytes + *offset, 0xFF, job->size - *offset - 1);
        if (!found) {
            break;
        }
        int code = found[1];
        *offset = (size_t)(found - job->bytes) + 1;
        if (code > 1 && code != 0xFF && (code < FIRST_RESTART || code > START_OF_IMAGE)) {
            *offset += 1;
            return code;
        }
    }
    return 0;
}

static fsc_status read_frame(decoding *job, int marker, segment body, survey *found)
{
    if (body.size < 6 || found->frame_marker) {
        return decoding_damaged(job, "its frame header is wrong");
    }
    found->frame_marker = marker;
    found->components = body.data[5];
    if ((marker & 3) == 3 || marker & 4) {
        return decoding_unsupported(job, marker & 4 ? "hierarchical" : "lossless");
    }
    if (body.data[0] == 12) {
        return decoding_unsupported(job, "12-bit");
    }
    if (marker & 8 && !IO_WITH_JPEG) {
        return decoding_unsupported(job, "in a build without libjpeg-turbo, arithmetic");
    }
    return decoding_start(job, bytes_big16(body.data + 3), bytes_big16(body.data + 1));
}

static fsc_status read_segment(decoding *job, int marker, segment body, survey *found)
{
    if (marker >= FIRST_FRAME && marker <= LAST_FRAME && marker != HUFFMAN_TABLES &&
        marker != RESERVED && marker != ARITHMETIC_TABLES) {
        return read_frame(job, marker, body, found);
    }
    if (marker == START_OF_SCAN && ++found->scans > MOST_SCANS) {
        return decoding_damaged(job, "it has more than 1,000 scans");
    }
    if (marker == START_OF_SCAN && body.size > 0) {
        found->scanned_components += body.data[0];
    }
    if (marker == EXIF_SEGMENT && !job->orientation &&
        BYTES_MATCH(body.data, body.size, 0, "Exif\0")) {
        job->orientation = exif_orientation(body.data, body.size);
    }
    if (marker == PROFILE_SEGMENT && body.size > PROFILE_LABEL_BYTES &&
        BYTES_MATCH(body.data, body.size, 0, "ICC_PROFILE\0")) {
        found->profile_parts[body.data[12]] =
            (segment){body.data + PROFILE_LABEL_BYTES, body.size - PROFILE_LABEL_BYTES};
    }
    return FSC_OK;
}

/* Sets `*ended` if it comes to the end marker, and not the end of the file. */
static fsc_status walk(decoding *job, survey *found, bool *ended)
{
    size_t offset = 2;
    int marker = 0;
    while ((marker = next_marker(job, &offset)) != 0 && marker != END_OF_IMAGE) {
        size_t left = job->size - offset;
        if (left < 2 || bytes_big16(job->bytes + offset) > left) {
            return decoding_cut_short(job);
        }
        size_t length = bytes_big16(job->bytes + offset);
        segment body = {job->bytes + offset + 2, length < 2 ? 0 : length - 2};
        fsc_status status = read_segment(job, marker, body, found);
        if (status != FSC_OK) {
            return status;
        }
        offset += body.size + 2;
    }
    *ended = marker == END_OF_IMAGE;
    return FSC_OK;
}

/* Some phones leave out the end marker. Only in a sequential, Huffman-coded file does libjpeg
 * always notice if any data went with it. */
static fsc_status decode_without_end(decoding *job, const survey *found)
{
    if (!IO_WITH_JPEG || found->frame_marker >= PROGRESSIVE_FRAME ||
        jpeg_file_decode_pixels(job) != FSC_OK) {
        return decoding_cut_short(job);
    }
    notes_add(&job->result->notes, "its end marker is missing, but the picture is whole");
    return FSC_OK;
}

fsc_status jpeg_file_decode(decoding *job)
{
    survey found = {0};
    bool ended = false;
    fsc_status status = walk(job, &found, &ended);
    if (status != FSC_OK) {
        return status;
    }
    if (found.components == 0 || found.scanned_components < found.components) {
        return ended ? decoding_damaged(job, "image data is missing") : decoding_cut_short(job);
    }
    for (int part = 0; part < 256; part++) {
        if (found.profile_parts[part].size > 0) {
            buffer_append(&job->profile, found.profile_parts[part].data,
                          found.profile_parts[part].size);
        }
    }
    job->opaque = true;
    return ended ? jpeg_file_decode_pixels(job) : decode_without_end(job, &found);
}
