/* Netpbm's formats: PBM, PGM and PPM as text or bytes (P1 to P6), PAM (P7) and PFM (Pf, PF). */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"

typedef struct pnm {
    decoding *job;
    size_t offset;
    int kind; /* the letter after the P */
    uint32_t width;
    uint32_t height;
    uint32_t channels;
    uint32_t maximum;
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
    if (file->job->floating) {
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
    unsigned sample = file->job->floating ? 4 : file->maximum > UINT8_MAX ? 2 : 1;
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

static uint8_t float_sample(const pnm *file, const uint8_t *bytes)
{
    uint32_t bits = file->little_endian ? bytes_little32(bytes) : bytes_big32(bytes);
    float value;
    memcpy(&value, &bits, sizeof value);
    return decoding_round_real(value);
}

/* Leaves the row's samples, as bytes, side by side. */
static fsc_status read_row(pnm *file, uint8_t *samples)
{
    const uint8_t *row = file->job->bytes + file->offset;
    size_t count = (size_t)file->width * file->channels;
    bool text = file->kind <= '3';
    file->offset += text ? 0 : row_bytes(file);
    if (!text && file->maximum == UINT8_MAX) {
        memcpy(samples, row, count);
        return FSC_OK;
    }
    for (size_t index = 0; index < count; index++) {
        if (file->job->floating) {
            samples[index] = float_sample(file, row + 4 * index);
            continue;
        }
        uint32_t sample = text ? 0 : binary_sample(file, row, index);
        fsc_status status = text ? read_text_sample(file, &sample) : FSC_OK;
        if (status != FSC_OK) {
            return status;
        }
        if (sample > file->maximum) {
            return decoding_corrupt(file->job, "a sample is larger than the header's maximum");
        }
        samples[index] = decoding_round(sample, file->maximum);
    }
    return FSC_OK;
}

/* Works from right to left, so that no sample is overwritten before it is read. */
static void spread_to_rgba(uint8_t *row, size_t width, size_t channels)
{
    size_t step = channels >= 3;
    for (size_t x = width; x-- > 0;) {
        const uint8_t *from = row + x * channels;
        uint8_t pixel[4] = {from[0], from[step], from[2 * step],
                            channels % 2 ? 255 : from[channels - 1]};
        memcpy(row + 4 * x, pixel, sizeof pixel);
    }
}

static fsc_status check_header(pnm *file)
{
    if (file->maximum < 1 || file->maximum > UINT16_MAX) {
        return decoding_corrupt(file->job, "its maximum value is not from 1 to 65535");
    }
    if (file->channels < 1 || file->channels > 4 || (file->job->cmyk && file->channels != 4)) {
        return decoding_unsupported(file->job, "with this number of channels,");
    }
    while (file->maximum >> file->job->deep_bits) {
        file->job->deep_bits++;
    }
    fsc_status status = decoding_start(file->job, file->width, file->height);
    return status == FSC_OK && file->kind > '3' ? find_binary_samples(file) : status;
}

fsc_status pnm_decode(decoding *job)
{
    pnm file = {.job = job, .offset = 2, .kind = job->bytes[1]};
    job->floating = file.kind == 'f' || file.kind == 'F';
    fsc_status status = file.kind == '7' ? read_pam_header(&file) : read_plain_header(&file);
    status = status == FSC_OK ? check_header(&file) : status;
    for (uint32_t y = 0; status == FSC_OK && y < file.height; y++) {
        uint8_t *row = decoding_row(job, (int)(job->floating ? file.height - 1 - y : y));
        status = read_row(&file, row);
        spread_to_rgba(row, status == FSC_OK ? file.width : 0, file.channels);
    }
    if (status == FSC_OK) {
        skip_blanks(&file);
        job->end = file.offset;
        job->opaque = file.channels % 2 == 1;
    }
    return status;
}
