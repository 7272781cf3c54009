/* Reading FITS through CFITSIO. A file is a run of header and data units, and each plane of each
 * unit that holds an image is a page.
 *
 * A CFITSIO function does nothing if its `status` is already a failure, so a run of them needs one
 * check. */
#include "io/common/module.h"
#include "io/decoders/samples.h"
#include "io/modules/fits.h"
#include "io/modules/fits_stream.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AXES = 9 };

typedef struct unit {
    int number;     /* from 1 */
    int first_page; /* from 1 */
    int pages;      /* 0 for a table, or a unit with no data */
    int channels;
    int bitpix; /* bits a number; negative for floats */
    int axis_count;
    LONGLONG axes[MOST_AXES]; /* the width comes first */
} unit;

typedef struct reader {
    fits_stream stream;
    buffer images; /* the units that have pages */
} reader;

static fsc_status report(const decoding *job, int status)
{
    if (status == 0) {
        return FSC_OK;
    }
    char cause[FLEN_STATUS];
    fits_get_errstatus(status, cause);
    return status == END_OF_FILE || status == READ_ERROR || status == NO_END
               ? decoding_truncated(job)
           : status == MEMORY_ALLOCATION ? decoding_out_of_memory(job)
                                         : decoding_corrupt(job, cause);
}

static bool find_number(fitsfile *file, const char *keyword, double *value)
{
    int status = 0;
    double found = 0;
    if (fits_read_key(file, TDOUBLE, keyword, &found, NULL, &status) == 0) {
        *value = found;
    }
    return status == 0;
}

static int count_channels(fitsfile *file, const unit *found)
{
    int status = 0;
    char kind[FLEN_VALUE];
    const char *name = found->axis_count > 2 ? fits_colour_name(found->axes[2]) : NULL;
    bool colour = name && !fits_read_key(file, TSTRING, FITS_COLOUR_KEYWORD, kind, NULL, &status) &&
                  strcmp(kind, name) == 0;
    return colour ? (int)found->axes[2] : 1;
}

/* Describes the current unit, if it is an image. */
static fsc_status measure_unit(const decoding *job, fitsfile *file, unit *found)
{
    int status = 0;
    int type = 0;
    if (fits_get_hdu_type(file, &type, &status) || type != IMAGE_HDU ||
        fits_get_img_paramll(file, MOST_AXES, &found->bitpix, &found->axis_count, found->axes,
                             &status) ||
        found->axis_count < 2) {
        return report(job, status);
    }
    if (found->axis_count > MOST_AXES) {
        return decoding_unsupported(job, "with more than nine axes,");
    }
    for (int axis = 0; axis < found->axis_count; axis++) {
        if (found->axes[axis] < 1) {
            return FSC_OK;
        }
    }
    found->channels = count_channels(file, found);
    found->pages = 1;
    for (int axis = found->channels > 1 ? 3 : 2; axis < found->axis_count; axis++) {
        if (found->axes[axis] > (INT_MAX - found->first_page) / found->pages) {
            return fsc_fail(job->error, FSC_ERROR_LIMIT,
                            "the FITS file is past the limit of %d pages", INT_MAX - 1);
        }
        found->pages *= (int)found->axes[axis];
    }
    return fsc_frame_check_size(found->axes[0], found->axes[1], job->error);
}

/* Refuses a unit whose data is cut short, and says whether another follows it. */
static fsc_status find_end(const decoding *job, fitsfile *file, const unit *found, bool *last)
{
    int status = 0;
    LONGLONG start = 0;
    LONGLONG next = 0;
    if (fits_get_hduaddrll(file, NULL, &start, &next, &status)) {
        return report(job, status);
    }
    /* Only a plain image may lack its padding: the length of other data is not known here. */
    double end = (double)next;
    if (found->pages > 0 && !fits_is_compressed_image(file, &status)) {
        end = (double)start + (double)(found->axes[0] * found->axes[1]) * found->channels *
                                  found->pages * abs(found->bitpix) / 8;
    }
    char mark[8];
    size_t count = file_source_read(job->source, (uint64_t)next, mark, sizeof mark);
    *last = count == 0 || memcmp(mark, "XTENSION", count) != 0;
    return end > (double)job->source->size ? decoding_truncated(job) : FSC_OK;
}

/* A header that the file ends in is followed by zeros, which CFITSIO would call bad keywords. */
static fsc_status report_header(const decoding *job, int status, LONGLONG start)
{
    bool cut = status != 0 && job->source->size - (uint64_t)start < FITS_RECORD_BYTES;
    return cut ? decoding_truncated(job) : report(job, status);
}

static fsc_status open_file(decoding *job)
{
    reader *state = job->state = calloc(1, sizeof *state);
    if (!state) {
        return decoding_out_of_memory(job);
    }
    state->stream.source = job->source;
    fsc_status status = report_header(job, fits_stream_open(&state->stream), 0);
    fitsfile *file = state->stream.file;
    job->page_count = 0;
    bool last = false;
    for (int number = 1; status == FSC_OK && !last; number++) {
        unit found = {.number = number, .first_page = job->page_count + 1};
        int failure = 0;
        LONGLONG start = 0;
        fits_get_hduaddrll(file, NULL, NULL, &start, &failure);
        fits_movabs_hdu(file, number, NULL, &failure);
        if ((status = report_header(job, failure, start)) == FSC_OK &&
            (status = measure_unit(job, file, &found)) == FSC_OK &&
            (status = find_end(job, file, &found, &last)) == FSC_OK && found.pages > 0) {
            buffer_append(&state->images, &found, sizeof found);
            job->page_count += found.pages;
        }
    }
    if (status == FSC_OK && job->page_count == 0) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                        "the FITS file holds no picture, only headers, tables or spectra");
    }
    return state->images.failed ? decoding_out_of_memory(job) : status;
}

static void close_file(void *state)
{
    reader *open = state;
    fits_stream_close(&open->stream);
    buffer_destroy(&open->images);
    free(open);
}

/* How a unit's numbers are asked of CFITSIO, which applies BSCALE and BZERO. */
typedef struct request {
    int code;
    number_type type;
    bool blank_is_nan;
    fsc_units units;
} request;

static request choose_request(fitsfile *file, int bitpix)
{
    double scale = 1;
    double zero = 0;
    double blank = 0;
    find_number(file, "BSCALE", &scale);
    find_number(file, "BZERO", &zero);
    bool has_blank =
        find_number(file, "ZBLANK", &blank) || (bitpix > 0 && find_number(file, "BLANK", &blank));
    if (scale == 1 &&
        ((bitpix == BYTE_IMG && zero == 0) || (bitpix == SHORT_IMG && zero == 32768))) {
        fsc_units units = {.no_data = (float)(blank + zero), .has_no_data = has_blank};
        return (request){bitpix == BYTE_IMG ? TBYTE : TUSHORT,
                         {.kind = NUMBER_UNSIGNED, .bytes = bitpix / 8},
                         .units = units};
    }
    /* CFITSIO would take infinities and the smallest floats for blanks too, so it is asked to look
     * only where they are declared. */
    request real = {TDOUBLE, {.kind = NUMBER_FLOAT, .bytes = 8}, .blank_is_nan = has_blank};
    if (bitpix > 0) {
        double lowest = bitpix == BYTE_IMG ? 0 : -ldexp(1, bitpix - 1);
        float one = (float)(zero + scale * lowest);
        float other = (float)(zero + scale * (lowest + ldexp(1, bitpix) - 1));
        if (one != other && isfinite(one) && isfinite(other)) {
            real.units.range = (fsc_range){fminf(one, other), fmaxf(one, other)};
        }
    }
    return real;
}

static fsc_status read_planes(const decoding *job, fitsfile *file, const unit *found,
                              const request *asked)
{
    const fsc_frame *frame = &job->result->frame;
    /* A compressed image is read by whole rows of tiles: part of a tile costs as much as all. */
    double tile_rows = 1;
    find_number(file, "ZTILE2", &tile_rows);
    int band_rows = (int)fmin(fmax(tile_rows, 1), frame->height);
    size_t size = (size_t)asked->type.bytes;
    size_t row_bytes = (size_t)frame->width * size;
    uint8_t *band = malloc(row_bytes * (size_t)band_rows);
    if (!band) {
        return decoding_out_of_memory(job);
    }
    double nan = NAN;
    int status = 0;
    int blanks = 0;
    LONGLONG next = 1 + (LONGLONG)(job->page - found->first_page) * found->channels * frame->width *
                            frame->height;
    for (int channel = 0; channel < found->channels; channel++) {
        for (int first = 0; first < frame->height && status == 0; first += band_rows) {
            int rows = band_rows < frame->height - first ? band_rows : frame->height - first;
            LONGLONG count = (LONGLONG)rows * frame->width;
            fits_read_img(file, asked->code, next, count, asked->blank_is_nan ? &nan : NULL, band,
                          &blanks, &status);
            next += count;
            for (int row = 0; row < rows && status == 0; row++) {
                sample_run run = {0, fits_picture_row(frame, first + row, job->options.as_stored),
                                  frame->width, channel, found->channels};
                samples_store_channel(job, run, asked->type, band + (size_t)row * row_bytes, size);
            }
        }
    }
    free(band);
    return report(job, status);
}

static int compare_with_page(const void *page, const void *element)
{
    const unit *found = element;
    int offset = *(const int *)page - found->first_page;
    return offset < 0 ? -1 : offset >= found->pages;
}

static fsc_status decode(decoding *job)
{
    reader *state = job->state;
    const unit *found = bsearch(&job->page, state->images.bytes, state->images.size / sizeof *found,
                                sizeof *found, compare_with_page);
    fitsfile *file = state->stream.file;
    int failure = 0;
    fits_stream_select(&state->stream);
    if (fits_movabs_hdu(file, found->number, NULL, &failure)) {
        return report(job, failure);
    }
    const request asked = choose_request(file, found->bitpix);
    fsc_status status =
        samples_start(job, found->axes[0], found->axes[1], found->channels, asked.type);
    job->result->units = asked.units;
    return status == FSC_OK ? read_planes(job, file, found, &asked) : status;
}

const module_functions filterscope_module = {
    .open = open_file, .close = close_file, .decode = decode, .encode = fits_encode};
