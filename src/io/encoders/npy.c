/* NumPy's .npy files, of version 1, in this machine's byte order. */
#include "io/encoders/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PREFIX_BYTES = 10, HEADER_BYTES = 128, MOST_CHANNELS = 4, FLUSH_BYTES = 1 << 20 };

/* What the first page settles for all of them. */
typedef struct page_shape {
    int width;
    int height;
    int channels;
    fsc_sample sample;
} page_shape;

static void write_header(const encoding *job, const page_shape *shape)
{
    static const char *const types[] = {"u1", "u2", "f4"};
    char order = shape->sample == FSC_SAMPLE_U8           ? '|'
                 : __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>'
                                                          : '<';
    char pages[16] = "";
    char channels[16] = "";
    if (job->page_count > 1) {
        snprintf(pages, sizeof pages, "%d, ", job->page_count);
    }
    /* Without this axis, the columns of very narrow pages would be read back as channels. */
    if (shape->channels > 1 || (job->page_count > 1 && shape->width <= MOST_CHANNELS)) {
        snprintf(channels, sizeof channels, ", %d", shape->channels);
    }
    char header[HEADER_BYTES] = "\x93NUMPY\1";
    header[PREFIX_BYTES - 2] = HEADER_BYTES - PREFIX_BYTES;
    int length =
        PREFIX_BYTES +
        snprintf(header + PREFIX_BYTES, HEADER_BYTES - PREFIX_BYTES,
                 "{'descr': '%c%s', 'fortran_order': False, 'shape': (%s%d, %d%s), }", order,
                 types[shape->sample], pages, shape->height, shape->width, channels);
    memset(header + length, ' ', (size_t)(HEADER_BYTES - length));
    header[HEADER_BYTES - 1] = '\n';
    buffer_append(job->file, header, sizeof header);
}

/* A later page may have fewer channels than the first, as those can be filled in. */
static fsc_status check_page(const encoding *job, const page_shape *first, const page_shape *page)
{
    const char *difference = page->width != first->width || page->height != first->height
                                 ? "another size than"
                             : page->sample != first->sample     ? "another depth than"
                             : page->channels <= first->channels ? NULL
                             : page->channels == 4               ? "transparency, unlike"
                                                                 : "colour, unlike";
    if (!difference) {
        return FSC_OK;
    }
    return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                    "page %d has %s the first, and an NPY array's pages are all alike; write a "
                    "TIFF or a folder",
                    job->page, difference);
}

fsc_status npy_encode(encoding *job)
{
    const fsc_frame *frame = job->frame;
    const page_shape page = {frame->width, frame->height, encoding_channels(job),
                             fsc_format_sample(frame->format)};
    if (!job->state) {
        if (!(job->state = malloc(sizeof page))) {
            return encoding_out_of_memory(job);
        }
        memcpy(job->state, &page, sizeof page);
        write_header(job, &page);
    }
    const page_shape *first = job->state;
    size_t row_bytes = encoding_row_bytes(job, first->channels);
    fsc_status status = check_page(job, first, &page);
    for (int y = 0; status == FSC_OK && y < frame->height; y++) {
        uint8_t *row = buffer_reserve(job->file, row_bytes);
        if (!row) {
            return encoding_out_of_memory(job);
        }
        encoding_pack_row(job, y, first->channels, row);
        job->file->size += row_bytes;
        status = job->file->size >= FLUSH_BYTES ? encoding_flush(job) : FSC_OK;
    }
    return status;
}
