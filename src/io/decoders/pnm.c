/* Netpbm's formats: PBM, PGM and PPM as text or bytes (P1 to P6), PAM (P7) and PFM (Pf, PF). */
#include "io/common/bytes.h"
#include "io/decoders/samples.h"

#include <stdlib.h>

typedef struct pnm {
    decoding *job;
    size_t offset;
    int kind; /* the letter after the P */
    uint32_t width;
    uint32_t height;
    uint32_t channels;
    uint32_t maximum;
    bool floating;
    bool little_endian; /* of floats */
} pnm;

static bool is_space(int letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

bool pnm_recognises(const uint8_t *bytes, size_t size)
{
    return size >= 3 && bytes[0] == 'P' && bytes[1] && strchr("1234567fF", bytes[1]) &&
           (is_space(bytes[2]) || bytes[2] == '#');
}

/* -1 at the end. */
static int peek(const pnm *file)
{
    return file->offset < file->job->size ? file->job->bytes[file->offset] : -1;
}

static void skip_line(pnm *file)
{
    while (peek(file) >= 0 && peek(file) != '\n' && peek(file) != '\r') {
        file->offset++;
    }
}

static void skip_blanks(pnm *file)
{
    while (peek(file) == '#' || is_space(peek(file))) {
        if (peek(file) == '#') {
            skip_line(file);
        } else {
            file->offset++;
        }
    }
}

static fsc_status fail_here(const pnm *file, const char *cause)
{
    return peek(file) < 0 ? decoding_truncated(file->job) : decoding_corrupt(file->job, cause);
}

static fsc_status read_number(pnm *file, uint32_t *number)
{
    skip_blanks(file);
    size_t start = file->offset;
    uint64_t value = 0;
    for (; peek(file) >= '0' && peek(file) <= '9'; file->offset++) {
        value = value * 10 + (uint64_t)(peek(file) - '0');
        value = value < UINT32_MAX ? value : UINT32_MAX;
    }
    *number = (uint32_t)value;
    /* A number that the file ends in may have lost digits, unless it has no room for more. */
    bool ended = peek(file) < 0 ? file->maximum > 0 && value * 10 > file->maximum
                                : is_space(peek(file)) || peek(file) == '#';
    return file->offset > start && ended ? FSC_OK : fail_here(file, "a number was expected");
}

static bool take_word(pnm *file, const char *word)
{
    bool found = bytes_match(file->job->bytes, file->job->size, file->offset, word, strlen(word));
    file->offset += found ? strlen(word) : 0;
    return found;
}

static fsc_status read_pam_header(pnm *file)
{
    fsc_status status = FSC_OK;
    for (skip_blanks(file); status == FSC_OK && !take_word(file, "ENDHDR"); skip_blanks(file)) {
        uint32_t *field = take_word(file, "WIDTH")    ? &file->width
                          : take_word(file, "HEIGHT") ? &file->height
                          : take_word(file, "DEPTH")  ? &file->channels
                          : take_word(file, "MAXVAL") ? &file->maximum
                                                      : NULL;
        if (field) {
            status = read_number(file, field);
        } else if (take_word(file, "TUPLTYPE")) {
            skip_blanks(file);
            file->job->cmyk = take_word(file, "CMYK");
            skip_line(file);
        } else {
            skip_line(file);
            status = fail_here(file, "its header has an unknown line");
        }
    }
    return status;
}

static fsc_status read_plain_header(pnm *file)
{
    file->channels = strchr("36F", file->kind) ? 3 : 1;
    fsc_status status = read_number(file, &file->width);
    status = status == FSC_OK ? read_number(file, &file->height) : status;
    if (status == FSC_OK && strchr("2356", file->kind)) {
        return read_number(file, &file->maximum);
    }
    file->maximum = 1;
    if (file->floating) {
        skip_blanks(file);
        file->little_endian = peek(file) == '-';
        while (peek(file) >= 0 && !is_space(peek(file))) {
            file->offset++;
        }
    }
    return status;
}

static uint64_t row_bytes(const pnm *file)
{
    unsigned sample = file->floating ? 4 : file->maximum > UINT8_MAX ? 2 : 1;
    return file->kind == '4' ? (file->width + 7) / 8
                             : (uint64_t)file->width * file->channels * sample;
}

/* One white-space byte ends the header. A file written on Windows has CR LF there instead, and is
 * told apart by being one byte longer. */
static fsc_status find_binary_samples(pnm *file)
{
    if (peek(file) == '#') {
        skip_line(file);
    }
    uint64_t needed = row_bytes(file) * file->height;
    uint64_t left = file->job->size - file->offset;
    if (left < needed + 1) {
        return decoding_truncated(file->job);
    }
    bool two = BYTES_MATCH(file->job->bytes, file->job->size, file->offset, "\r\n");
    if (two && left == needed + 1 && memchr(file->job->bytes, '\n', file->offset)) {
        return decoding_truncated(file->job);
    }
    file->offset += two && left > needed + 1 ? 2 : 1;
    return FSC_OK;
}

static fsc_status read_text_sample(pnm *file, uint32_t *sample)
{
    if (file->kind != '1') {
        return read_number(file, sample);
    }
    skip_blanks(file);
    *sample = peek(file) == '0';
    return take_word(file, "0") || take_word(file, "1") ? FSC_OK
                                                        : fail_here(file, "a 0 or 1 was expected");
}

static uint32_t binary_sample(const pnm *file, const uint8_t *row, size_t index)
{
    if (file->kind == '4') {
        return ~(uint32_t)row[index / 8] >> (7 - index % 8) & 1;
    }
    return file->maximum > UINT8_MAX ? bytes_big16(row + 2 * index) : row[index];
}

static number_type stored_type(const pnm *file)
{
    if (file->floating) {
        return (number_type){NUMBER_FLOAT, 4,
                             .swapped =
                                 file->little_endian ? NUMBER_LITTLE_ENDIAN : NUMBER_BIG_ENDIAN};
    }
    return file->maximum > UINT8_MAX ? (number_type){NUMBER_UNSIGNED, 2, .white = file->maximum}
                                     : (number_type){NUMBER_UNSIGNED, .bytes = 1};
}

/* Checks each sample of a row of integers, and scales those of a byte or less to 255. */
static fsc_status unpack_row(pnm *file, const uint8_t *row, void *samples)
{
    bool text = file->kind <= '3';
    for (size_t index = 0; index < (size_t)file->width * file->channels; index++) {
        uint32_t sample = text ? 0 : binary_sample(file, row, index);
        fsc_status status = text ? read_text_sample(file, &sample) : FSC_OK;
        if (status != FSC_OK) {
            return status;
        }
        if (sample > file->maximum) {
            return decoding_corrupt(file->job, "a sample is larger than the header's maximum");
        }
        if (file->maximum > UINT8_MAX) {
            ((uint16_t *)samples)[index] = (uint16_t)sample;
        } else {
            ((uint8_t *)samples)[index] = decoding_round(sample, file->maximum);
        }
    }
    return FSC_OK;
}

static fsc_status read_rows(pnm *file)
{
    void *unpacked = malloc((size_t)file->width * file->channels * sizeof(uint16_t));
    fsc_status status = unpacked ? FSC_OK : decoding_out_of_memory(file->job);
    bool text = file->kind <= '3';
    for (uint32_t y = 0; status == FSC_OK && y < file->height; y++) {
        const uint8_t *row = file->job->bytes + file->offset;
        file->offset += text ? 0 : row_bytes(file);
        if (!file->floating && (text || file->maximum != UINT8_MAX)) {
            status = unpack_row(file, row, unpacked);
            row = unpacked;
        }
        if (status == FSC_OK) {
            samples_store_row(file->job, (int)(file->floating ? file->height - 1 - y : y),
                              (int)file->channels, stored_type(file), row);
        }
    }
    free(unpacked);
    return status;
}

static fsc_status check_header(pnm *file)
{
    if (file->maximum < 1 || file->maximum > UINT16_MAX) {
        return decoding_corrupt(file->job, "its maximum value is not from 1 to 65535");
    }
    if (file->channels < 1 || file->channels > 4 || (file->job->cmyk && file->channels != 4)) {
        return decoding_unsupported(file->job, "with this number of channels,");
    }
    fsc_status status =
        samples_start(file->job, file->width, file->height, (int)file->channels, stored_type(file));
    return status == FSC_OK && file->kind > '3' ? find_binary_samples(file) : status;
}

fsc_status pnm_decode(decoding *job)
{
    pnm file = {.job = job, .offset = 2, .kind = job->bytes[1]};
    file.floating = file.kind == 'f' || file.kind == 'F';
    fsc_status status = file.kind == '7' ? read_pam_header(&file) : read_plain_header(&file);
    status = status == FSC_OK ? check_header(&file) : status;
    status = status == FSC_OK ? read_rows(&file) : status;
    if (status == FSC_OK) {
        skip_blanks(&file);
        job->end = file.offset;
    }
    return status;
}
