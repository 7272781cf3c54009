/* Writes a PNG. Every row gets the Paeth filter, and each band of rows is compressed into a chunk
 * and written while it is still in the cache. */
#include "io/common/bytes.h"
#include "io/common/png_chain.h"
#include "io/common/png_chunk.h"
#include "io/common/stb.h"
#include "io/encoders/deflate.h"
#include "io/encoders/encoding.h"
#include "io/encoders/vectorised.h"

#include <stdlib.h>

/* Rows are kept after a margin of zeros, which stands for the pixel left of the first. */
enum { MARGIN = 4, PAETH = 4, RGB = 2, RGBA = 6, BAND_BYTES = 1 << 18 };

_Static_assert(BAND_BYTES >= FSC_MAX_SIDE * 4 + 1, "a band holds at least one row");

typedef struct bands {
    int channels;
    size_t row_size;
    uint8_t *rows[2]; /* the last two, packed, by the parity of y */
    uint8_t *filtered;
    deflater *compressor;
} bands;

static int16_t magnitude(int16_t value)
{
    return (int16_t)(value < 0 ? -value : value);
}

VECTORISED static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above,
                                  ptrdiff_t size, ptrdiff_t step, uint8_t *restrict filtered)
{
    for (ptrdiff_t index = 0; index < size; index++) {
        uint8_t left = row[index - step];
        uint8_t up = above[index];
        uint8_t corner = above[index - step];
        int16_t left_miss = magnitude((int16_t)(up - corner));
        int16_t up_miss = magnitude((int16_t)(left - corner));
        int16_t corner_miss = magnitude((int16_t)(left + up - 2 * corner));
        uint8_t other = up_miss <= corner_miss ? up : corner;
        int16_t other_miss = (int16_t)(up_miss <= corner_miss ? up_miss : corner_miss);
        filtered[index] = (uint8_t)(row[index] - (left_miss <= other_miss ? left : other));
    }
}

static void write_header(const encoding *job)
{
    uint8_t header[13] = {[8] = 8, [9] = job->frame->opaque ? RGB : RGBA};
    bytes_put_big32(header, (uint32_t)job->frame->width);
    bytes_put_big32(header + 4, (uint32_t)job->frame->height);
    buffer_append(job->file, PNG_SIGNATURE, PNG_SIGNATURE_BYTES);
    size_t start = png_chunk_begin(job->file, "IHDR");
    buffer_append(job->file, header, sizeof header);
    png_chunk_end(job->file, start);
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

static void write_band(const encoding *job, bands *work, int top, int bottom)
{
    size_t size = 0;
    for (int y = top; y < bottom; y++, size += work->row_size) {
        uint8_t *row = work->rows[y % 2] + MARGIN;
        encoding_pack_row(job, y, work->channels, row);
        work->filtered[size++] = PAETH;
        filter_row(row, work->rows[1 - y % 2] + MARGIN, (ptrdiff_t)work->row_size, work->channels,
                   work->filtered + size);
    }
    size_t start = png_chunk_begin(job->file, "IDAT");
    size_t empty = job->file->size;
    deflater_write(work->compressor, work->filtered, size, bottom == job->frame->height, job->file);
    if (job->file->size > empty) {
        png_chunk_end(job->file, start);
    } else {
        job->file->size = start;
    }
}

static fsc_status write_file(encoding *job, bands *work)
{
    write_header(job);
    if (job->options.chain_json) {
        write_chain(job->file, job->options.chain_json);
    }
    int height = job->frame->height;
    int rows = (int)(BAND_BYTES / (work->row_size + 1));
    fsc_status status = FSC_OK;
    for (int top = 0; status == FSC_OK && top < height; top += rows) {
        write_band(job, work, top, top + rows < height ? top + rows : height);
        status = encoding_flush(job);
    }
    png_chunk_end(job->file, png_chunk_begin(job->file, "IEND"));
    return status;
}

fsc_status png_file_encode(encoding *job)
{
    int channels = job->frame->opaque ? 3 : 4;
    size_t row_size = (size_t)job->frame->width * (size_t)channels;
    if (!IO_WITH_ISAL && (row_size + 1) * (size_t)job->frame->height > STB_MOST_COMPRESSED_BYTES) {
        return fsc_fail(job->error, FSC_ERROR_LIMIT,
                        "a build without ISA-L writes PNGs of at most %d MiB of pixels",
                        STB_MOST_COMPRESSED_BYTES >> 20);
    }
    bands work = {.channels = channels,
                  .row_size = row_size,
                  .rows = {calloc(1, MARGIN + row_size), calloc(1, MARGIN + row_size)},
                  .filtered = malloc(BAND_BYTES),
                  .compressor = deflater_create()};
    bool ready = work.rows[0] && work.rows[1] && work.filtered && work.compressor;
    fsc_status status = ready ? write_file(job, &work) : encoding_out_of_memory(job);
    free(work.rows[0]);
    free(work.rows[1]);
    free(work.filtered);
    deflater_destroy(work.compressor);
    return status;
}
