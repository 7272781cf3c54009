/* Windows and OS/2 bitmaps: 1 to 32 bits a pixel, bit fields, and both run-length codings. */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, OS2_HEADER = 64, V5_HEADER = 124 };
enum { PLAIN = 0, RUNS_8 = 1, RUNS_4 = 2, FIELDS = 3, ALPHA_FIELDS = 6 };
enum { END_OF_ROW = 0, END_OF_PICTURE = 1, JUMP = 2 };

#define FOURTH_BYTE 0xFF000000U

typedef struct bmp {
    decoding *job;
    uint32_t header_size;
    uint32_t data_offset;
    int64_t width;
    int64_t height;
    bool top_down;
    uint32_t bits;
    uint32_t compression;
    uint32_t colours_used;
    uint32_t shifts[4];
    uint32_t maxima[4]; /* of red, green, blue and alpha; 0 if there is no such field */
    uint8_t palette[256][4];
} bmp;

bool bmp_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "BM") &&
           (size < FILE_HEADER + 4 || bytes_little32(bytes + FILE_HEADER) <= V5_HEADER);
}

/* A field that the header is too short for is 0. */
static uint32_t header_field(const bmp *file, uint32_t offset)
{
    const uint8_t *header = file->job->bytes + FILE_HEADER;
    return offset + 4 <= file->header_size ? bytes_little32(header + offset) : 0;
}

static fsc_status read_header(bmp *file)
{
    decoding *job = file->job;
    if (job->size < FILE_HEADER + CORE_HEADER ||
        job->size < FILE_HEADER + bytes_little32(job->bytes + FILE_HEADER)) {
        return decoding_truncated(job);
    }
    file->data_offset = bytes_little32(job->bytes + 10);
    file->header_size = bytes_little32(job->bytes + FILE_HEADER);
    bool core = file->header_size == CORE_HEADER;
    int64_t height = core ? (int64_t)(header_field(file, 4) >> 16) : (int32_t)header_field(file, 8);
    file->width = core ? (int64_t)(header_field(file, 4) & 0xFFFF) : (int32_t)header_field(file, 4);
    file->top_down = height < 0;
    file->height = file->top_down ? -height : height;
    file->bits = header_field(file, core ? 8 : 12) >> 16;
    file->compression = header_field(file, 16);
    file->colours_used = header_field(file, 32);

    uint32_t bits = file->bits;
    bool fields = file->compression == FIELDS || file->compression == ALPHA_FIELDS;
    if ((file->compression > FIELDS && !fields) || (fields && file->header_size == OS2_HEADER) ||
        bits == 64) {
        return decoding_unsupported(job, "with this compression or depth,");
    }
    bool suits = fields                        ? bits == 16 || bits == 32
                 : file->compression == RUNS_8 ? bits == 8
                 : file->compression == RUNS_4
                     ? bits == 4
                     : bits == 24 || (bits >= 1 && bits <= 32 && (bits & (bits - 1)) == 0);
    if (!suits || file->data_offset < FILE_HEADER + file->header_size) {
        return decoding_corrupt(job, "its header is wrong");
    }
    fsc_status status = decoding_start(job, file->width, file->height);
    return status == FSC_OK && file->data_offset > job->size ? decoding_truncated(job) : status;
}

/* Entries that the file lacks are black, as Windows shows them. */
static void read_palette(bmp *file)
{
    uint32_t entry_size = file->header_size == CORE_HEADER ? 3 : 4;
    uint32_t start = FILE_HEADER + file->header_size;
    uint32_t count = (file->data_offset - start) / entry_size;
    count = file->colours_used && file->colours_used < count ? file->colours_used : count;
    file->job->grey = true;
    for (size_t index = 0; index < 256; index++) {
        for (size_t channel = 0; channel < 3 && index < count; channel++) {
            file->palette[index][channel] =
                file->job->bytes[start + index * entry_size + 2 - channel];
        }
        file->palette[index][3] = 255;
        file->job->grey &= memcmp(file->palette[index], file->palette[index] + 1, 2) == 0;
    }
}

/* With no bit fields, a pixel's fourth byte is unused unless a long header has a mask for it. */
static bool declares_alpha(const bmp *file)
{
    return file->bits == 32 && header_field(file, 52) == FOURTH_BYTE;
}

static fsc_status read_fields(bmp *file)
{
    static const uint32_t usual[2][4] = {{0x7C00, 0x3E0, 0x1F, 0}, {0xFF0000, 0xFF00, 0xFF, 0}};
    size_t given = file->compression == ALPHA_FIELDS || file->header_size >= 56 ? 4 : 3;
    if (file->compression != PLAIN && file->data_offset < FILE_HEADER + INFO_HEADER + 4 * given) {
        return decoding_corrupt(file->job, "its bit fields are missing");
    }
    int widest = 0;
    for (size_t channel = 0; channel < 4; channel++) {
        uint32_t mask = usual[file->bits > 16][channel];
        if (file->compression == PLAIN && channel == 3 && declares_alpha(file)) {
            mask = FOURTH_BYTE;
        } else if (file->compression != PLAIN) {
            const uint8_t *masks = file->job->bytes + FILE_HEADER + INFO_HEADER;
            mask = channel < given ? bytes_little32(masks + 4 * channel) : 0;
        }
        for (; mask && mask % 2 == 0; mask /= 2) {
            file->shifts[channel]++;
        }
        if (mask & (mask + 1)) {
            return decoding_corrupt(file->job, "a bit field has a gap");
        }
        file->maxima[channel] = mask;
        while ((uint64_t)mask >> widest) {
            widest++;
        }
    }
    if (widest > 8) {
        notes_add(&file->job->result->notes, "%d-bit samples were rounded to 8 bits", widest);
    }
    return FSC_OK;
}

static uint8_t *picture_row(const bmp *file, int64_t y)
{
    return decoding_row(file->job, (int)(file->top_down ? y : file->height - 1 - y));
}

static void unpack_pixel(const bmp *file, const uint8_t *row, size_t x, uint8_t *pixel)
{
    size_t bit = x * file->bits;
    const uint8_t *bytes = row + bit / 8;
    if (file->bits <= 8) {
        memcpy(pixel,
               file->palette[*bytes >> (8 - file->bits - bit % 8) & ((1U << file->bits) - 1)], 4);
        return;
    }
    uint32_t value = file->bits == 32 ? bytes_little32(bytes) : bytes_little16(bytes);
    value |= file->bits == 24 ? (uint32_t)bytes[2] << 16 : 0;
    for (int channel = 0; channel < 4; channel++) {
        uint32_t maximum = file->maxima[channel];
        uint32_t sample = value >> file->shifts[channel] & maximum;
        pixel[channel] =
            maximum == 255 || maximum == 0 ? (uint8_t)sample : decoding_round(sample, maximum);
    }
}

static fsc_status read_rows(const bmp *file)
{
    uint64_t used = ((uint64_t)file->width * file->bits + 7) / 8;
    uint64_t stride = (used + 3) / 4 * 4;
    if (file->data_offset + stride * (uint64_t)(file->height - 1) + used > file->job->size) {
        return decoding_truncated(file->job);
    }
    uint8_t any_alpha = 0;
    for (int64_t y = 0; y < file->height; y++) {
        const uint8_t *row = file->job->bytes + file->data_offset + stride * (uint64_t)y;
        uint8_t *pixel = picture_row(file, y);
        for (size_t x = 0; x < (size_t)file->width; x++, pixel += 4) {
            unpack_pixel(file, row, x, pixel);
            any_alpha |= pixel[3];
        }
    }
    /* Some writers declare alpha in a plain file, and leave it zero everywhere. */
    bool has_alpha = any_alpha || (file->compression != PLAIN && file->maxima[3]);
    uint8_t *pixels = decoding_row(file->job, 0);
    for (int64_t index = 0; !has_alpha && index < file->width * file->height; index++) {
        pixels[4 * index + 3] = 255;
    }
    return FSC_OK;
}

typedef struct position {
    int64_t x;
    int64_t y;
} position;

/* `step` is 0 to repeat one byte and 1 to copy. Writers often overrun a row into its padding. */
static void draw_run(const bmp *file, position *at, const uint8_t *bytes, size_t step, size_t count)
{
    for (size_t index = 0; index < count; index++, at->x++) {
        uint8_t byte = bytes[index * file->bits / 8 * step];
        int entry = file->bits == 8 ? byte : index % 2 ? byte & 15 : byte >> 4;
        if (at->x < file->width) {
            memcpy(picture_row(file, at->y) + 4 * at->x, file->palette[entry], 4);
        }
    }
}

/* Pixels that the runs jump over are transparent, as in browsers. */
static fsc_status read_runs(const bmp *file)
{
    const uint8_t *next = file->job->bytes + file->data_offset;
    const uint8_t *end = file->job->bytes + file->job->size;
    decoding_clear(file->job);
    for (position at = {0, 0}; at.y < file->height;) {
        if (end - next < 2) {
            return decoding_truncated(file->job);
        }
        size_t count = next[0];
        size_t code = next[1];
        size_t extra = count || code < JUMP ? 0
                       : code == JUMP       ? 2
                                            : (code * file->bits + 15) / 16 * 2;
        if ((size_t)(end - next) < 2 + extra) {
            return decoding_truncated(file->job);
        }
        if (count > 0) {
            draw_run(file, &at, next + 1, 0, count);
        } else if (code == END_OF_ROW) {
            at = (position){0, at.y + 1};
        } else if (code == END_OF_PICTURE) {
            break;
        } else if (code == JUMP) {
            at = (position){at.x + next[2], at.y + next[3]};
        } else {
            draw_run(file, &at, next + 2, 1, code);
        }
        if (at.x > file->width + 8) {
            return decoding_corrupt(file->job, "a run passes the end of its row");
        }
        next += 2 + extra;
    }
    return FSC_OK;
}

static fsc_status read_profile(const bmp *file)
{
    enum { EMBEDDED = 0x4D424544 };
    if (file->header_size != V5_HEADER || header_field(file, 56) != EMBEDDED) {
        return FSC_OK;
    }
    uint64_t start = (uint64_t)header_field(file, 112) + FILE_HEADER;
    if (start + header_field(file, 116) > file->job->size) {
        return decoding_truncated(file->job);
    }
    buffer_append(&file->job->profile, file->job->bytes + start, header_field(file, 116));
    return FSC_OK;
}

fsc_status bmp_decode(decoding *job)
{
    bmp file = {.job = job};
    fsc_status status = read_header(&file);
    if (status != FSC_OK) {
        return status;
    }
    job->end = bytes_little32(job->bytes + 2);
    job->result->resolution =
        resolution_from_metres((int32_t)header_field(&file, 24), (int32_t)header_field(&file, 28));
    if (file.bits <= 8) {
        read_palette(&file);
    } else {
        status = read_fields(&file);
    }
    if (status == FSC_OK) {
        bool runs = file.compression == RUNS_8 || file.compression == RUNS_4;
        status = runs ? read_runs(&file) : read_rows(&file);
    }
    return status == FSC_OK ? read_profile(&file) : status;
}
