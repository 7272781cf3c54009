/* Tells harmless stray bytes in a JPEG file from damage, which no JPEG library does.
 *
 * Coded data has no length and no checksum. Bytes left over after its last block may be junk that
 * a camera appended, or the picture's own data, unused because damage made the decoder lose its
 * place. So this counts off the blocks, without computing pixels, and takes what is left for junk
 * only if every code was valid, the last byte is padded with ones, as encoders pad it, and what
 * follows is not itself a whole number of blocks. That is evidence, not proof: a trailer after a
 * file that was cut short may decode as the missing blocks.
 *
 * It runs only on files that a library refused. libjpeg cannot do this: it does not say at which
 * bit a scan ended, and passes over some invalid codes. */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"
#include "io/decoders/jpeg/jpeg_segment.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_COMPONENTS = 4, TABLE_SLOTS = 4, LONGEST_CODE = 16, LAST_COEFFICIENT = 63 };

typedef struct component {
    int id;
    int across; /* blocks in one MCU, the unit in which components are interleaved */
    int down;
    size_t blocks;     /* in a scan of this component alone */
    uint64_t *nonzero; /* if progressive: for each block, a bit for each coefficient seen so far */
    const uint8_t *dc_table; /* in the current scan */
    const uint8_t *ac_table;
} component;

typedef struct repair {
    const decoding *job;
    size_t offset;
    buffer *copy;
    bool progressive;
    component components[MOST_COMPONENTS];
    int component_count;
    size_t interleaved_mcus;
    size_t restart_interval; /* in MCUs; 0 if there are no restart markers */
    /* DC, then AC. A table is the number of codes of each length, and then their symbols. */
    const uint8_t *tables[2][TABLE_SLOTS];
} repair;

typedef struct scan {
    component *components[MOST_COMPONENTS];
    int component_count;
    int first; /* the band of coefficients that it codes */
    int last;
    bool progressive;
    bool refining; /* it adds one bit to coefficients that an earlier scan began */

    const uint8_t *next; /* the coded data, up to the next marker */
    const uint8_t *end;
    unsigned byte;
    int bits_left;         /* in `byte` */
    unsigned empty_blocks; /* still to come in an end-of-band run */
    bool failed;
} scan;

static unsigned read_bits(scan *data, int count)
{
    unsigned value = 0;
    for (; count > 0 && !data->failed; count--) {
        if (data->bits_left == 0 && data->next == data->end) {
            data->failed = true;
            break;
        }
        if (data->bits_left == 0) {
            data->byte = *data->next;
            data->next += data->byte == 0xFF ? 2 : 1; /* a zero is stuffed after 0xFF */
            data->bits_left = 8;
        }
        value = value << 1 | (data->byte >> --data->bits_left & 1);
    }
    return value;
}

static int read_symbol(scan *data, const uint8_t *table)
{
    unsigned rank = 0; /* among the codes of this length */
    for (size_t length = 0, first = LONGEST_CODE; table && length < LONGEST_CODE; length++) {
        rank = rank << 1 | read_bits(data, 1);
        if (rank < table[length]) {
            return table[first + rank];
        }
        rank -= table[length];
        first += table[length];
    }
    data->failed = true;
    return 0;
}

/* Steps from coefficient `index` past `zeros` zero coefficients, and returns the next zero one. On
 * the way, a refining scan has one bit for each coefficient that is not zero. */
static int skip_zeros(scan *data, uint64_t nonzero, int index, int zeros)
{
    for (; index <= data->last; index++) {
        if (data->refining && nonzero >> index & 1) {
            read_bits(data, 1);
        } else if (zeros-- == 0) {
            break;
        }
    }
    return index;
}

static void skip_block(scan *data, const component *part, uint64_t *nonzero)
{
    int index = data->first;
    if (index == 0) {
        read_bits(data, data->refining ? 1 : read_symbol(data, part->dc_table));
        index++;
    }
    while (index <= data->last && data->empty_blocks == 0 && !data->failed) {
        int symbol = read_symbol(data, part->ac_table);
        int zeros = symbol >> 4;
        int value_bits = symbol & 15;
        if (value_bits == 0 && zeros < 15) {
            data->empty_blocks = data->progressive ? (1U << zeros) + read_bits(data, zeros) : 1;
            break;
        }
        read_bits(data, value_bits);
        index = skip_zeros(data, *nonzero, index, zeros);
        data->failed |= index > data->last;
        *nonzero |= value_bits > 0 && !data->failed ? 1ULL << index : 0;
        index++;
    }
    if (data->empty_blocks > 0) {
        data->empty_blocks--;
        skip_zeros(data, *nonzero, index, data->refining ? LAST_COEFFICIENT : 0);
    }
}

static void skip_mcu(scan *data, uint64_t *nonzero)
{
    for (int index = 0; index < data->component_count; index++) {
        const component *part = data->components[index];
        int blocks = data->component_count > 1 ? part->across * part->down : 1;
        for (int block = 0; block < blocks; block++) {
            skip_block(data, part, nonzero ? nonzero : &(uint64_t){0});
        }
    }
}

static bool is_padded(const scan *data)
{
    unsigned padding = (1U << data->bits_left) - 1;
    return !data->failed && (data->byte & padding) == padding;
}

/* Whether the last blocks were read from a trailer's text. Coded data seldom looks like that. */
static bool ends_in_text(const uint8_t *start, const uint8_t *end)
{
    enum { SAMPLE_BYTES = 12 };
    if (end - start < SAMPLE_BYTES) {
        return false;
    }
    int letters = 0;
    for (const uint8_t *byte = end - SAMPLE_BYTES; byte < end; byte++) {
        if (*byte >= 0x80) {
            return false;
        }
        letters += isalnum(*byte) != 0;
    }
    return letters >= SAMPLE_BYTES / 3;
}

/* Whether the bytes that follow the last block are no part of the picture. */
static bool rest_is_junk(scan data)
{
    /* Zeros decode as valid blocks, and fill the place of what a broken download lacks. */
    if (!is_padded(&data) || (data.byte == 0 && *data.next == 0)) {
        return false;
    }
    if (data.refining || (data.end[-1] == 0 && data.end[-2] == 0)) {
        return true;
    }
    while (data.next < data.end && !data.failed) {
        data.empty_blocks = 0;
        skip_mcu(&data, NULL);
    }
    return !is_padded(&data);
}

/* Copies the coded data of `count` MCUs, which runs from the file's offset to the next marker. */
static bool copy_interval(repair *file, scan *data, size_t first, size_t count)
{
    const uint8_t *start = file->job->bytes + file->offset;
    const uint8_t *file_end = file->job->bytes + file->job->size;
    data->next = data->end = start;
    data->bits_left = 0;
    while (data->end < file_end &&
           (*data->end != 0xFF || (data->end + 1 < file_end && data->end[1] == 0))) {
        data->end += *data->end == 0xFF ? 2 : 1;
    }
    for (size_t mcu = first; mcu < first + count && !data->failed; mcu++) {
        skip_mcu(data, data->first > 0 ? &data->components[0]->nonzero[mcu] : NULL);
    }
    buffer_append(file->copy, start, (size_t)(data->next - start));
    file->offset = (size_t)(data->end - file->job->bytes);
    return !data->failed && data->empty_blocks == 0 &&
           (data->next == data->end || (!ends_in_text(start, data->next) && rest_is_junk(*data)));
}

static bool copy_restart_marker(repair *file, size_t number)
{
    const decoding *job = file->job;
    const char marker[] = {(char)0xFF, (char)(MARKER_FIRST_RESTART + number % 8)};
    while (BYTES_MATCH(job->bytes, job->size, file->offset, "\xff\xff")) {
        file->offset++;
    }
    buffer_append(file->copy, marker, sizeof marker);
    file->offset += sizeof marker;
    return bytes_match(job->bytes, job->size, file->offset - sizeof marker, marker, sizeof marker);
}

static bool read_scan_header(repair *file, const jpeg_segment *header, scan *data)
{
    int count = header->size > 0 ? header->data[0] : 0;
    if (count < 1 || count > file->component_count || header->size < 4 + 2 * (size_t)count) {
        return false;
    }
    const uint8_t *field = header->data + 1;
    *data = (scan){.last = LAST_COEFFICIENT, .progressive = file->progressive};
    for (int index = 0; index < file->component_count && data->component_count < count; index++) {
        component *part = &file->components[index];
        if (part->id == field[0]) {
            part->dc_table = file->tables[0][(field[1] >> 4) % TABLE_SLOTS];
            part->ac_table = file->tables[1][field[1] % TABLE_SLOTS];
            data->components[data->component_count++] = part;
            field += 2;
        }
    }
    if (file->progressive) {
        data->first = field[0];
        data->last = field[1];
        data->refining = field[2] >> 4;
    }
    return data->component_count == count && data->first <= data->last &&
           data->last <= LAST_COEFFICIENT && (data->first == 0 || count == 1);
}

static bool copy_scan(repair *file, const jpeg_segment *header)
{
    scan data;
    if (!read_scan_header(file, header, &data)) {
        return false;
    }
    size_t mcus = data.component_count > 1 ? file->interleaved_mcus : data.components[0]->blocks;
    size_t step = file->restart_interval ? file->restart_interval : mcus;
    for (size_t first = 0; first < mcus; first += step) {
        if ((first > 0 && !copy_restart_marker(file, first / step - 1)) ||
            !copy_interval(file, &data, first, mcus - first < step ? mcus - first : step)) {
            return false;
        }
    }
    return true;
}

/* How many blocks cover the picture, if they are sampled `across` times in `most_across`. */
static size_t count_blocks(const fsc_frame *frame, int across, int most_across, int down,
                           int most_down)
{
    return (size_t)((frame->width * across + 8 * most_across - 1) / (8 * most_across)) *
           (size_t)((frame->height * down + 8 * most_down - 1) / (8 * most_down));
}

static bool read_frame_header(repair *file, const jpeg_segment *header)
{
    int count = header->data[5];
    if (header->marker > MARKER_PROGRESSIVE_FRAME || count > MOST_COMPONENTS ||
        header->size < 6 + 3 * (size_t)count) {
        return false;
    }
    file->progressive = header->marker == MARKER_PROGRESSIVE_FRAME;
    file->component_count = count;
    int across = 1;
    int down = 1;
    for (int index = 0; index < count; index++) {
        const uint8_t *field = header->data + 6 + 3 * (size_t)index;
        component *part = &file->components[index];
        *part = (component){.id = field[0], .across = field[1] >> 4, .down = field[1] & 15};
        across = part->across > across ? part->across : across;
        down = part->down > down ? part->down : down;
    }
    const fsc_frame *frame = &file->job->result->frame;
    file->interleaved_mcus = count_blocks(frame, 1, across, 1, down);
    for (component *part = file->components; part < file->components + count; part++) {
        part->blocks = count_blocks(frame, part->across, across, part->down, down);
        part->nonzero = calloc(file->progressive ? part->blocks + 1 : 1, sizeof *part->nonzero);
        if (part->blocks == 0 || !part->nonzero) {
            return false;
        }
    }
    return true;
}

static bool read_tables(repair *file, const jpeg_segment *segment)
{
    size_t offset = 0;
    while (offset + 1 + LONGEST_CODE <= segment->size) {
        int slot = segment->data[offset];
        const uint8_t *table = segment->data + offset + 1;
        file->tables[slot >> 4 & 1][slot % TABLE_SLOTS] = table;
        offset += 1 + LONGEST_CODE;
        for (int length = 0; length < LONGEST_CODE; length++) {
            offset += table[length];
        }
    }
    return offset == segment->size;
}

static bool copy_segment(repair *file, const jpeg_segment *segment)
{
    buffer_append(file->copy, file->job->bytes + segment->start, file->offset - segment->start);
    if (segment->marker == MARKER_RESTART_INTERVAL && segment->size >= 2) {
        file->restart_interval = bytes_big16(segment->data);
    }
    switch (segment->marker) {
    case MARKER_HUFFMAN_TABLES:
        return read_tables(file, segment);
    case MARKER_START_OF_SCAN:
        return copy_scan(file, segment);
    default:
        return !jpeg_segment_is_frame(segment) ||
               (segment->size >= 6 && !file->component_count && read_frame_header(file, segment));
    }
}

bool jpeg_repair(const decoding *job, int scans, buffer *copy)
{
    repair file = {.job = job, .copy = copy};
    jpeg_segment segment;
    bool whole = true;
    while (whole && scans > 0) {
        whole = jpeg_segment_next(job->bytes, job->size, &file.offset, &segment) &&
                copy_segment(&file, &segment);
        scans -= segment.marker == MARKER_START_OF_SCAN;
    }
    buffer_append(copy, "\xff\xd9", 2);
    for (int index = 0; index < MOST_COMPONENTS; index++) {
        free(file.components[index].nonzero);
    }
    return whole;
}
