/* A page of a TIFF file, read a strip or a tile at a time. */
#include "io/decoders/tiff/tiff_metadata.h"
#include "io/decoders/tiff/tiff_pages.h"
#include "io/decoders/tiff/tiff_samples.h"
#include "io/decoders/unsupported_formats.h"

#include <stdlib.h>
#include <string.h>

/* A tile may be larger than its picture, but not absurdly. */
enum { SPARE_BLOCK_BYTES = 64 << 20 };

/* A strip or a tile, of one plane if the file is planar. */
typedef struct block {
    uint8_t *bytes;
    tmsize_t size;
    tmsize_t stride;
    uint32_t width;
    uint32_t height;
    uint32_t left;
    uint32_t top;
    int plane;
} block;

static bool read_block(const tiff_unpacker *work, TIFF *file, const block *part)
{
    const decoding *job = work->job;
    uint32_t width = (uint32_t)job->result->frame.width - part->left;
    uint32_t height = (uint32_t)job->result->frame.height - part->top;
    width = width < part->width ? width : part->width;
    height = height < part->height ? height : part->height;
    uint16_t plane = (uint16_t)part->plane;
    tmsize_t size = TIFFIsTiled(file)
                        ? TIFFReadTile(file, part->bytes, part->left, part->top, 0, plane)
                        : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, part->top, plane),
                                               part->bytes, part->size);
    if (size < part->stride * height) {
        return false;
    }
    for (uint32_t y = 0; y < height; y++) {
        const sample_run run = {(int)part->left, (int)(part->top + y), .count = (int)width};
        tiff_unpack_row(work, part->plane, part->bytes + part->stride * y, run);
    }
    return true;
}

static bool measure_blocks(const fsc_frame *frame, TIFF *file, block *part)
{
    if (TIFFIsTiled(file)) {
        *part = (block){.size = TIFFTileSize(file), .stride = TIFFTileRowSize(file)};
        TIFFGetField(file, TIFFTAG_TILEWIDTH, &part->width);
        TIFFGetField(file, TIFFTAG_TILELENGTH, &part->height);
    } else {
        *part = (block){.size = TIFFStripSize(file), .stride = TIFFScanlineSize(file)};
        part->width = (uint32_t)frame->width;
        TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &part->height);
    }
    /* The largest pixel that is allowed for has sixteen samples of eight bytes. */
    int64_t most = (int64_t)frame->width * frame->height * 128 + SPARE_BLOCK_BYTES;
    return part->width > 0 && part->height > 0 && part->size > 0 && part->size <= most;
}

static bool read_samples(const tiff_unpacker *work, TIFF *file)
{
    const tiff_layout *form = work->form;
    const fsc_frame *frame = &work->job->result->frame;
    block part;
    if (!measure_blocks(frame, file, &part)) {
        return false;
    }
    part.bytes = calloc(1, (size_t)part.size);
    bool good = part.bytes != NULL;
    for (; good && part.plane < (form->planar ? tiff_used_samples(form) : 1); part.plane++) {
        for (int64_t top = 0; good && top < frame->height; top += part.height) {
            for (int64_t left = 0; good && left < frame->width; left += part.width) {
                part.left = (uint32_t)left;
                part.top = (uint32_t)top;
                good = read_block(work, file, &part);
            }
        }
    }
    free(part.bytes);
    return good;
}

static bool read_through_libtiff(const decoding *job, TIFF *file)
{
    const fsc_frame *frame = &job->result->frame;
    uint32_t *packed = frame->pixels;
    block part;
    /* Asking for the file's own orientation leaves the rows as they are stored. */
    if (!measure_blocks(frame, file, &part) ||
        !TIFFReadRGBAImageOriented(file, (uint32_t)frame->width, (uint32_t)frame->height, packed,
                                   job->orientation, 1)) {
        return false;
    }
    for (size_t index = 0; index < (size_t)frame->width * (size_t)frame->height; index++) {
        uint32_t value = packed[index];
        uint8_t pixel[4] = {TIFFGetR(value), TIFFGetG(value), TIFFGetB(value), TIFFGetA(value)};
        memcpy(packed + index, pixel, sizeof pixel);
    }
    return true;
}

static fsc_status report_failure(const decoding *job, const tiff_stream *stream)
{
    if (stream->past_end) {
        return decoding_truncated(job);
    }
    return decoding_corrupt(job,
                            stream->first_error[0] ? stream->first_error : "its layout is wrong");
}

static fsc_status read_header(decoding *job, TIFF *file, tiff_layout *form, tiff_unpacker *work)
{
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    fsc_status status = decoding_check_size(job, width, height);
    if (status != FSC_OK) {
        return status;
    }
    if (!TIFFIsCODECConfigured(tiff_short_field(file, TIFFTAG_COMPRESSION))) {
        return decoding_unsupported(job, "with this compression,");
    }
    tiff_metadata_read(job, file);
    status = tiff_layout_read(job, file, form);
    if (status != FSC_OK) {
        return status;
    }
    char reason[1024];
    if (form->colours == 0) {
        job->premultiplied = true;
        return TIFFRGBAImageOK(file, reason) ? decoding_start(job, width, height)
                                             : decoding_unsupported(job, "in this colour space,");
    }
    status = tiff_unpacker_start(work, width, height);
    if (form->from_lab || tiff_is_logarithmic(form)) {
        job->profile.size = 0; /* these have a colour space of their own */
    } else if (!form->palette[0] && !job->cmyk && form->bits >= 8) {
        tiff_metadata_read_units(file, &job->result->units);
    }
    return status;
}

static fsc_status read_pixels(const tiff_unpacker *work, TIFF *file, tiff_stream *stream)
{
    stream->first_error[0] = '\0'; /* any so far was about a tag, and cost no pixel */
    bool good =
        work->form->colours ? read_samples(work, file) : read_through_libtiff(work->job, file);
    if (!good || stream->past_end || stream->first_error[0]) {
        return report_failure(work->job, stream);
    }
    return tiff_unpacker_finish(work);
}

static fsc_status read_page(decoding *job, TIFF *file, tiff_stream *stream)
{
    tiff_layout form = {0};
    tiff_unpacker work = {.job = job, .form = &form};
    fsc_status status = read_header(job, file, &form, &work);
    if (status == FSC_OK) {
        status = read_pixels(&work, file, stream);
    } else if (status != FSC_ERROR_LIMIT && stream->past_end) {
        status = report_failure(job, stream);
    }
    tiff_unpacker_end(&work);
    return status;
}

fsc_status tiff_open(decoding *job)
{
    tiff_pages *pages = job->state = calloc(1, sizeof *pages);
    if (!pages) {
        return decoding_out_of_memory(job);
    }
    tiff_stream stream = {.source = job->source};
    TIFF *file = tiff_stream_open(&stream, "rm");
    bool found = file && tiff_pages_find(file, pages);
    tiff_stream_close(file);
    if (found) {
        job->page_count = pages->count;
        return FSC_OK;
    }
    if (unsupported_format_is_dicom(job->bytes, job->size)) {
        return unsupported_format_refuse("DICOM", job->error);
    }
    return pages->offsets.failed ? decoding_out_of_memory(job) : report_failure(job, &stream);
}

void tiff_close(void *state)
{
    tiff_pages *pages = state;
    buffer_destroy(&pages->offsets);
    free(pages);
}

/* Each page opens the file anew, so that damage in one is not held against another. */
fsc_status tiff_decode(decoding *job)
{
    const tiff_pages *pages = job->state;
    job->orientation = job->page == 1 ? pages->orientation : ORIENTATION_TOPLEFT;
    if (pages->missing) {
        notes_add(&job->result->notes,
                  "ImageJ's description counts %ld images, but it holds only the first",
                  pages->missing);
    }
    tiff_stream stream = {.source = job->source};
    TIFF *file = tiff_pages_open(pages, job->page, &stream);
    fsc_status status = file ? read_page(job, file, &stream) : report_failure(job, &stream);
    tiff_stream_close(file);
    job->end = (size_t)(stream.furthest > pages->end ? stream.furthest : pages->end);
    return status;
}
