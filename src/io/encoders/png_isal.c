/* A PNG's image data, compressed by ISA-L.
 *
 * A band is as many rows as stay in the cache while they are filtered and compressed, and becomes
 * one chunk. A strip is a run of bands that share a setting and a thread. No band refers to the
 * bytes of another, so the file is the same with any number of threads. */
#include "io/common/bytes.h"
#include "io/common/png_chunk.h"
#include "io/encoders/png_filter.h"
#include "platform/machine.h"
#include "platform/thread.h"

#include <isa-l/igzip_lib.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { BAND_BYTES = 1 << 18, STRIP_BANDS = 16, TRIAL_BYTES = 1 << 15, MOST_THREADS = 8 };
enum { SHORT_START = 16, DISK_BLOCK_BYTES = 1 << 12, MOST_ROW_BYTES = FSC_MAX_SIDE * 8 + 1 };

_Static_assert((int)MOST_ROW_BYTES >= (int)BAND_BYTES, "the room for a row also holds a band");

typedef struct setting {
    uint32_t level;
    uint16_t window_bits;
} setting;

/* Every level and window takes about the same time on a photograph, so size alone decides. In a
 * blurred picture a short, distant match takes more bits than its bytes would. */
static const setting far_matches = {.level = 2, .window_bits = 15};
static const setting near_matches = {.level = 1, .window_bits = 2};

typedef struct strip {
    const encoding *job;
    int top;
    int bottom;
    buffer chunks;
    uint32_t adler; /* of this strip's filtered rows alone */
    os_thread thread;
    bool on_thread;
    struct isal_zstream codec;
    uint8_t filtered[MOST_ROW_BYTES];
    uint8_t scratch[ISAL_DEF_LVL2_DEFAULT];
} strip;

static int smaller(int first, int second)
{
    return first < second ? first : second;
}

static int band_rows(const encoding *job)
{
    size_t size = png_filtered_row_bytes(job);
    return size < BAND_BYTES ? (int)(BAND_BYTES / size) : 1;
}

/* Compresses the next `size` bytes. False if they did not all fit in the output. */
static bool feed(struct isal_zstream *codec, size_t size, uint16_t flush, bool last)
{
    codec->avail_in = (uint32_t)size;
    codec->flush = flush;
    codec->end_of_stream = last;
    return isal_deflate(codec) == COMP_OK && codec->avail_in == 0 && codec->avail_out > 0;
}

/* Compresses the start of `filtered` to the space after `chunks`, and returns its new size. */
static size_t compress(strip *part, const setting *how, size_t size, bool last)
{
    enum { SPARE_BYTES = 1 << 10 }; /* with an eighth more, enough for bytes that do not shrink */
    struct isal_zstream *codec = &part->codec;
    isal_deflate_init(codec);
    codec->level = how->level;
    codec->hist_bits = how->window_bits;
    codec->level_buf = part->scratch;
    codec->level_buf_size = sizeof part->scratch;
    codec->next_in = part->filtered;
    codec->avail_out = (uint32_t)(size + size / 8) + SPARE_BYTES;
    codec->next_out = buffer_reserve(&part->chunks, codec->avail_out);
    /* Given a long run of bytes to start with, ISA-L hashes its own address in place of some of
     * them, and the same pixels now and then give another file. A short start takes other code. */
    const size_t start = size < SHORT_START ? size : SHORT_START;
    if (!codec->next_out || !feed(codec, start, SYNC_FLUSH, false) ||
        !feed(codec, size - start, FULL_FLUSH, last)) {
        part->chunks.failed = true;
        return 0;
    }
    return codec->total_out;
}

/* Tries both on a sample. Near matches, which are a little slower, must save a fiftieth. A tiny
 * picture gets no trial, which would triple its time and save no room on a disk. */
static const setting *choose_setting(strip *part, size_t size)
{
    if (size <= DISK_BLOCK_BYTES) {
        return &far_matches;
    }
    size_t sample = size < TRIAL_BYTES ? size : TRIAL_BYTES;
    size_t far_size = compress(part, &far_matches, sample, false);
    size_t near_size = compress(part, &near_matches, sample, false);
    return near_size < far_size - far_size / 50 ? &near_matches : &far_matches;
}

static void compress_strip(void *data)
{
    strip *part = data;
    const encoding *job = part->job;
    const setting *how = NULL;
    part->chunks.size = 0;
    part->adler = 1;
    for (int top = part->top; top < part->bottom; top += band_rows(job)) {
        int bottom = smaller(top + band_rows(job), part->bottom);
        size_t size = png_filtered_row_bytes(job) * (size_t)(bottom - top);
        part->chunks.failed |= !png_filter_rows(job, top, bottom, part->filtered);
        part->adler = isal_adler32(part->adler, part->filtered, size);
        how = how ? how : choose_setting(part, size);

        size_t start = png_chunk_begin(&part->chunks, "IDAT");
        buffer_append(&part->chunks, "\x78\x01", top == 0 ? 2 : 0); /* zlib's header */
        size_t written = compress(part, how, size, bottom == job->frame->height);
        part->chunks.size += written;
        png_chunk_end(&part->chunks, start);
    }
}

/* The Adler-32 of everything up to the end of a strip, given that of everything before it. */
static uint32_t extend_adler(uint32_t before, const strip *part)
{
    enum { MODULUS = 65521 };
    uint64_t size = png_filtered_row_bytes(part->job) * (size_t)(part->bottom - part->top);
    uint64_t sum_before = (before & 0xFFFF) + MODULUS - 1; /* without the 1 that it starts from */
    uint64_t low = sum_before + (part->adler & 0xFFFF);
    uint64_t high = (before >> 16) + (part->adler >> 16) + sum_before * size;
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

/* The calling thread takes the first strip, and any for which no thread can be started. */
static fsc_status write_strips(encoding *job, strip *parts, int count, uint32_t *adler)
{
    for (strip *part = parts + 1; part < parts + count; part++) {
        part->on_thread = os_thread_start(&part->thread, compress_strip, part, NULL) == FSC_OK;
    }
    fsc_status status = FSC_OK;
    for (strip *part = parts; part < parts + count; part++) {
        if (part->on_thread) {
            os_thread_join(&part->thread);
        } else {
            compress_strip(part);
        }
        *adler = extend_adler(*adler, part);
        status = status == FSC_OK ? encoding_write(job, &part->chunks) : status;
    }
    return status;
}

fsc_status png_file_encode_pixels(encoding *job)
{
    int height = job->frame->height;
    int rows = band_rows(job) * STRIP_BANDS;
    int threads = job->options.one_thread ? 1 : smaller((height + rows - 1) / rows, MOST_THREADS);
    threads = threads > 1 ? smaller(threads, os_usable_cores()) : 1;
    strip *parts = malloc((size_t)threads * sizeof *parts);
    if (!parts) {
        return encoding_out_of_memory(job);
    }
    /* Clearing the buffers too would take a fifth of a small picture's time. */
    for (int index = 0; index < threads; index++) {
        memset(&parts[index], 0, offsetof(strip, filtered));
    }
    fsc_status status = FSC_OK;
    uint32_t adler = 1;
    for (int top = 0; status == FSC_OK && top < height;) {
        int count = 0;
        for (; count < threads && top < height; count++, top += rows) {
            parts[count].job = job;
            parts[count].top = top;
            parts[count].bottom = smaller(top + rows, height);
        }
        status = write_strips(job, parts, count, &adler);
    }
    uint8_t trailer[4];
    bytes_put_big32(trailer, adler);
    png_chunk_write(job->file, "IDAT", trailer, sizeof trailer);
    for (int index = 0; index < threads; index++) {
        buffer_destroy(&parts[index].chunks);
    }
    free(parts);
    return status;
}
