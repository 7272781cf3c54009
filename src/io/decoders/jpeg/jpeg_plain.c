/* Recognises the JPEG files that may be given to a decoder which trusts its input, as a GPU's does:
 * it fills in for damage without a word. Any doubt is a refusal, and leaves the verdict to this
 * build's library. */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"
#include "io/decoders/jpeg/jpeg_huffman.h"
#include "io/decoders/jpeg/jpeg_segment.h"

#include <stdlib.h>

enum { MOST_COMPONENTS = 3, HUFFMAN_SLOTS = 2, QUANTISATION_SLOTS = 4, MOST_SIDE = 65500 };

typedef struct plain_file {
    const decoding *job;
    size_t offset;
    const uint8_t *components; /* three bytes each: a name, the sampling, a quantisation table */
    int component_count;
    unsigned quantisation_tables;          /* a bit for each that is defined */
    size_t restart_interval;               /* in MCUs; 0 if there are no restart markers */
    jpeg_huffman tables[2][HUFFMAN_SLOTS]; /* DC, then AC */
    jpeg_mcu mcu;
} plain_file;

static bool read_frame_header(plain_file *file, const jpeg_segment *header)
{
    const int count = header->size >= 6 ? header->data[5] : 0;
    if ((count != 1 && count != MOST_COMPONENTS) || header->size != 6 + 3 * (size_t)count) {
        return false;
    }
    const uint8_t *field = file->components = header->data + 6;
    file->component_count = count;
    if (count == 1) {
        return header->data[0] == 8 && field[1] == 0x11;
    }
    /* Other names may mean that the colours are not YCbCr. */
    const bool named = field[0] <= 1 && field[3] == field[0] + 1 && field[6] == field[0] + 2;
    const bool luma = field[1] == 0x11 || field[1] == 0x21 || field[1] == 0x12 || field[1] == 0x22;
    return header->data[0] == 8 && named && luma && field[4] == 0x11 && field[7] == 0x11;
}

static bool read_quantisation_tables(plain_file *file, const jpeg_segment *segment)
{
    size_t offset = 0;
    for (; offset < segment->size && segment->data[offset] < QUANTISATION_SLOTS; offset += 1 + 64) {
        file->quantisation_tables |= 1U << segment->data[offset];
    }
    return offset == segment->size;
}

static bool read_huffman_tables(plain_file *file, const jpeg_segment *segment)
{
    size_t offset = 0;
    while (offset + 1 + JPEG_LONGEST_CODE <= segment->size) {
        const int kind = segment->data[offset] >> 4;
        const int slot = segment->data[offset] & 15;
        const uint8_t *definition = segment->data + offset + 1;
        size_t symbols = 0;
        for (int length = 0; length < JPEG_LONGEST_CODE; length++) {
            symbols += definition[length];
        }
        offset += 1 + JPEG_LONGEST_CODE + symbols;
        if (kind > 1 || slot >= HUFFMAN_SLOTS || symbols > 256 || offset > segment->size ||
            !jpeg_huffman_build(&file->tables[kind][slot], definition, kind == 1)) {
            return false;
        }
    }
    return offset == segment->size;
}

static bool read_segment(plain_file *file, const jpeg_segment *segment)
{
    enum { ADOBE_BYTES = 12, ADOBE_YCBCR = 1 };
    switch (segment->marker) {
    case MARKER_FIRST_FRAME:
        return read_frame_header(file, segment);
    case MARKER_QUANTISATION_TABLES:
        return read_quantisation_tables(file, segment);
    case MARKER_HUFFMAN_TABLES:
        return read_huffman_tables(file, segment);
    case MARKER_RESTART_INTERVAL:
        file->restart_interval = segment->size == 2 ? bytes_big16(segment->data) : 0;
        return segment->size == 2;
    case MARKER_ADOBE:
        return !BYTES_MATCH(segment->data, segment->size, 0, "Adobe") ||
               (segment->size >= ADOBE_BYTES && segment->data[ADOBE_BYTES - 1] == ADOBE_YCBCR);
    default:
        return segment->marker == MARKER_COMMENT ||
               (segment->marker >= MARKER_APP0 && segment->marker <= MARKER_LAST_APP);
    }
}

/* The one scan must have every component, and all of each. */
static bool read_scan_header(plain_file *file, const jpeg_segment *header)
{
    const size_t count = (size_t)file->component_count;
    if (count == 0 || header->size != 4 + 2 * count || header->data[0] != count ||
        !bytes_match(header->data, header->size, header->size - 3, "\0\x3f", 3)) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        const uint8_t *component = file->components + 3 * index;
        const uint8_t *field = header->data + 1 + 2 * index;
        const int dc = field[1] >> 4;
        const int ac = field[1] & 15;
        if (field[0] != component[0] || dc >= HUFFMAN_SLOTS || ac >= HUFFMAN_SLOTS ||
            !file->tables[0][dc].definition || !file->tables[1][ac].definition ||
            component[2] >= QUANTISATION_SLOTS ||
            !(file->quantisation_tables >> component[2] & 1)) {
            return false;
        }
        for (int left = (component[1] >> 4) * (component[1] & 15); left > 0; left--) {
            file->mcu.dc[file->mcu.blocks] = &file->tables[0][dc];
            file->mcu.ac[file->mcu.blocks++] = &file->tables[1][ac];
        }
    }
    return true;
}

/* Reads up to the coded data. No stray byte may lie between the segments. */
static bool read_headers(plain_file *file)
{
    jpeg_segment segment;
    for (size_t expected = file->offset;
         jpeg_segment_next(file->job->bytes, file->job->size, &file->offset, &segment) &&
         segment.start == expected;
         expected = file->offset) {
        if (segment.marker == MARKER_START_OF_SCAN) {
            return read_scan_header(file, &segment);
        }
        if (!read_segment(file, &segment)) {
            break;
        }
    }
    return false;
}

/* Copies the coded data up to the next marker, without the zero that is stuffed after each 0xFF.
 * Steps over that marker and returns it, or 0 if the file ends. */
static int copy_interval(plain_file *file, uint8_t *data, size_t *size)
{
    const uint8_t *bytes = file->job->bytes;
    *size = 0;
    while (file->offset + 1 < file->job->size) {
        const uint8_t *start = bytes + file->offset;
        const uint8_t *found = memchr(start, 0xFF, file->job->size - file->offset - 1);
        if (!found) {
            break;
        }
        memcpy(data + *size, start, (size_t)(found - start) + 1);
        *size += (size_t)(found - start) + (found[1] == 0);
        file->offset = (size_t)(found - bytes) + 2;
        if (found[1] != 0) {
            return found[1];
        }
    }
    return 0;
}

static bool has_every_block(plain_file *file, uint8_t *data)
{
    const fsc_frame *frame = &file->job->result->frame;
    const int across = 8 * (file->components[1] >> 4);
    const int down = 8 * (file->components[1] & 15);
    size_t left = (size_t)((frame->width + across - 1) / across) *
                  (size_t)((frame->height + down - 1) / down);
    for (int number = 0; left > 0; number = (number + 1) % 8) {
        const bool last = file->restart_interval == 0 || left <= file->restart_interval;
        const size_t count = last ? left : file->restart_interval;
        size_t size = 0;
        if (copy_interval(file, data, &size) !=
                (last ? MARKER_END_OF_IMAGE : MARKER_FIRST_RESTART + number) ||
            !jpeg_huffman_holds(&file->mcu, count, data, size)) {
            return false;
        }
        left -= count;
    }
    return true;
}

bool jpeg_is_plain(const decoding *job)
{
    const fsc_frame *frame = &job->result->frame;
    plain_file *file = calloc(1, sizeof *file);
    uint8_t *data = calloc(job->size + JPEG_SLACK_BYTES, 1);
    bool plain = file && data && frame->width <= MOST_SIDE && frame->height <= MOST_SIDE;
    if (plain) {
        file->job = job;
        file->offset = 2; /* past the start of the image */
        plain = read_headers(file) && has_every_block(file, data);
    }
    free(data);
    free(file);
    return plain;
}
