/* NumPy's .npy files. The last of three or more axes is the channels if it is at most four long.
 * The two axes before the channels are rows and columns, and any before those count pages. */
#include "io/common/bytes.h"
#include "io/decoders/npy/npy_header.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_CHANNELS = 4, WINDOW_BYTES = 1 << 20, LONGEST_GAP_BYTES = 1 << 12 };

typedef struct array {
    npy_header header;
    int page_axes;
    int64_t height;
    int64_t width;
    int channels;
} array;

bool npy_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "\x93NUMPY");
}

static size_t row_bytes(const array *file)
{
    return (size_t)file->width * (size_t)file->channels * (size_t)file->header.type.bytes;
}

static fsc_status name_axes(const decoding *job, array *file)
{
    const npy_header *header = &file->header;
    int count = header->axis_count;
    if (count < 2) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                        "the NPY array has %s, and a picture needs at least two",
                        count == 1 ? "one axis" : "no axes");
    }
    for (int axis = 0; axis < count; axis++) {
        if (header->shape[axis] == 0) {
            return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED, "the NPY array is empty");
        }
    }
    bool has_channels = count > 2 && header->shape[count - 1] <= MOST_CHANNELS;
    file->channels = has_channels ? (int)header->shape[count - 1] : 1;
    file->page_axes = count - 2 - has_channels;
    file->height = header->shape[file->page_axes];
    file->width = header->shape[file->page_axes + 1];
    return fsc_frame_check_size(file->width, file->height, job->error);
}

fsc_status npy_open(decoding *job)
{
    array *file = job->state = malloc(sizeof *file);
    if (!file) {
        return decoding_out_of_memory(job);
    }
    fsc_status status = npy_header_read(job, &file->header);
    if (status != FSC_OK || (status = name_axes(job, file)) != FSC_OK) {
        return status;
    }
    for (int axis = 0; axis < file->page_axes; axis++) {
        if (file->header.shape[axis] > INT_MAX / job->page_count) {
            return fsc_fail(job->error, FSC_ERROR_LIMIT,
                            "the NPY array is past the limit of %d pages", INT_MAX);
        }
        job->page_count *= (int)file->header.shape[axis];
    }
    uint64_t data_bytes = job->source->size - file->header.data_offset;
    bool whole = data_bytes / row_bytes(file) / (uint64_t)file->height >= (uint64_t)job->page_count;
    return whole ? FSC_OK : decoding_truncated(job);
}

/* A true boolean may be any byte but 0: those that came from Pillow are 255. */
static fsc_status read_numbers(const decoding *job, const array *file, uint64_t offset,
                               uint8_t *numbers, size_t size)
{
    const fsc_status status = decoding_read(job, offset, numbers, size);
    const bool booleans = file->header.type.white == 1;
    for (size_t index = 0; status == FSC_OK && booleans && index < size; index++) {
        numbers[index] = numbers[index] != 0;
    }
    return status;
}

static fsc_status read_rows(const decoding *job, const array *file, uint8_t *window)
{
    size_t size = row_bytes(file);
    int height = (int)file->height;
    int step = size < WINDOW_BYTES ? (int)(WINDOW_BYTES / size) : 1;
    uint64_t start = file->header.data_offset + (uint64_t)(job->page - 1) * (uint64_t)height * size;
    for (int top = 0; top < height; top += step) {
        int rows = step < height - top ? step : height - top;
        fsc_status status =
            read_numbers(job, file, start + (uint64_t)top * size, window, (size_t)rows * size);
        if (status != FSC_OK) {
            return status;
        }
        for (int row = 0; row < rows; row++) {
            samples_store_row(job, top + row, file->channels, file->header.type,
                              window + (size_t)row * size);
        }
    }
    return FSC_OK;
}

/* Where the job's page stands among the pages, when their first axis varies fastest. */
static uint64_t fortran_position(const decoding *job, const array *file)
{
    uint64_t position = 0;
    uint64_t rest = (uint64_t)job->page - 1;
    for (int axis = file->page_axes - 1; axis >= 0; axis--) {
        uint64_t length = (uint64_t)file->header.shape[axis];
        position = position * length + rest % length;
        rest /= length;
    }
    return position;
}

/* In Fortran's order the pages are interleaved, number by number. This picks out the job's page. */
static fsc_status gather_page(const decoding *job, const array *file, uint8_t *window,
                              uint8_t *page)
{
    size_t size = (size_t)file->header.type.bytes;
    size_t total = row_bytes(file) / size * (size_t)file->height;
    uint64_t gap = (uint64_t)job->page_count * size;
    size_t step = gap <= LONGEST_GAP_BYTES ? WINDOW_BYTES / (size_t)gap : 1;
    uint64_t start = file->header.data_offset + fortran_position(job, file) * size;
    for (size_t first = 0; first < total; first += step) {
        size_t count = step < total - first ? step : total - first;
        fsc_status status = read_numbers(job, file, start + first * gap, window,
                                         (size_t)((count - 1) * gap) + size);
        if (status != FSC_OK) {
            return status;
        }
        for (size_t index = 0; index < count; index++) {
            memcpy(page + (first + index) * size, window + index * gap, size);
        }
    }
    return FSC_OK;
}

static fsc_status read_columns(const decoding *job, const array *file, uint8_t *window)
{
    size_t size = (size_t)file->header.type.bytes;
    size_t column_bytes = (size_t)file->height * size;
    uint8_t *page = malloc(row_bytes(file) * (size_t)file->height);
    if (!page) {
        return decoding_out_of_memory(job);
    }
    fsc_status status = gather_page(job, file, window, page);
    for (int channel = 0; status == FSC_OK && channel < file->channels; channel++) {
        const uint8_t *plane = page + (size_t)channel * (size_t)file->width * column_bytes;
        for (int y = 0; y < file->height; y++) {
            sample_run run = {0, y, (int)file->width, channel, file->channels};
            samples_store_channel(job, run, file->header.type, plane + (size_t)y * size,
                                  column_bytes);
        }
    }
    free(page);
    return status;
}

fsc_status npy_decode(decoding *job)
{
    const array *file = job->state;
    fsc_status status =
        samples_start(job, file->width, file->height, file->channels, file->header.type);
    if (status != FSC_OK) {
        return status;
    }
    uint8_t *window = malloc(row_bytes(file) > WINDOW_BYTES ? row_bytes(file) : WINDOW_BYTES);
    if (!window) {
        return decoding_out_of_memory(job);
    }
    status = (file->header.fortran_order ? read_columns : read_rows)(job, file, window);
    free(window);
    return status;
}
