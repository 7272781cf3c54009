/* Radiance RGBE. It holds linear light, which is clipped at 1 and encoded as sRGB. */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"

#include <math.h>
#include <stdlib.h>

typedef struct radiance {
    decoding *job;
    const uint8_t *next;
    const uint8_t *end;
} radiance;

bool radiance_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "#?RADIANCE") || BYTES_MATCH(bytes, size, 0, "#?RGBE");
}

/* Keeps as much of the line as fits. */
static bool read_line(radiance *file, char *line, size_t size)
{
    const uint8_t *end = memchr(file->next, '\n', (size_t)(file->end - file->next));
    if (!end) {
        return false;
    }
    size_t length = (size_t)(end - file->next);
    length = length < size ? length : size - 1;
    memcpy(line, file->next, length);
    line[length] = '\0';
    file->next = end + 1;
    return true;
}

/* Reads one half of a line such as "-Y 480 +X 640". */
static bool read_axis(char **text, char name[2], long long *length)
{
    *text += strspn(*text, " ");
    if (strlen(*text) < 3) {
        return false;
    }
    memcpy(name, *text, 2);
    *length = strtoll(*text + 2, text, 10);
    return true;
}

static fsc_status read_header(radiance *file)
{
    char line[80] = "#";
    while (line[0]) {
        if (!read_line(file, line, sizeof line)) {
            return decoding_truncated(file->job);
        }
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe")) {
            return decoding_unsupported(file->job, "other than RGBE,");
        }
    }
    if (!read_line(file, line, sizeof line)) {
        return decoding_truncated(file->job);
    }
    /* The axes' directions, in the order of EXIF's orientations. */
    static const char orders[8][5] = {"-Y+X", "-Y-X", "+Y-X", "+Y+X",
                                      "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    char order[4];
    long long rows = 0;
    long long columns = 0;
    char *text = line;
    bool read = read_axis(&text, order, &rows) && read_axis(&text, order + 2, &columns);
    for (int index = 0; read && index < 8; index++) {
        if (memcmp(order, orders[index], sizeof order) == 0) {
            file->job->orientation = index + 1;
            return decoding_start(file->job, columns, rows);
        }
    }
    return decoding_corrupt(file->job, "its size line is wrong");
}

static fsc_status fail_run(const radiance *file)
{
    return decoding_corrupt(file->job, "a run does not fit its row");
}

/* The older run-length coding: the pixel 1,1,1,N repeats the one before it N times. If another
 * such follows at once, its count is multiplied by 256. */
static fsc_status read_old_row(radiance *file, uint8_t *row, size_t width)
{
    int shift = 0;
    for (size_t x = 0; x < width; file->next += 4) {
        if (file->end - file->next < 4) {
            return decoding_truncated(file->job);
        }
        if (memcmp(file->next, "\1\1\1", 3) != 0) {
            memcpy(row + 4 * x++, file->next, 4);
            shift = 0;
            continue;
        }
        size_t count = (size_t)file->next[3] << shift;
        if (x == 0 || shift > 8 || count > width - x) {
            return fail_run(file);
        }
        for (; count > 0; count--, x++) {
            memcpy(row + 4 * x, row + 4 * (x - 1), 4);
        }
        shift += 8;
    }
    return FSC_OK;
}

static fsc_status read_channel(radiance *file, uint8_t *samples, size_t width)
{
    for (size_t x = 0; x < width;) {
        if (file->next == file->end) {
            return decoding_truncated(file->job);
        }
        size_t code = *file->next++;
        bool repeats = code > 128;
        size_t count = repeats ? code - 128 : code;
        if (count == 0 || count > width - x) {
            return fail_run(file);
        }
        if ((size_t)(file->end - file->next) < (repeats ? 1 : count)) {
            return decoding_truncated(file->job);
        }
        for (size_t index = 0; index < count; index++) {
            samples[4 * x++] = file->next[repeats ? 0 : index];
        }
        file->next += repeats ? 1 : count;
    }
    return FSC_OK;
}

static fsc_status read_row(radiance *file, uint8_t *row, size_t width)
{
    const uint8_t *start = file->next;
    if (width < 8 || file->end - start < 4 || start[0] != 2 || start[1] != 2 || start[2] & 0x80) {
        return read_old_row(file, row, width);
    }
    file->next += 4;
    fsc_status status = bytes_big16(start + 2) == width ? FSC_OK : fail_run(file);
    for (int channel = 0; status == FSC_OK && channel < 4; channel++) {
        status = read_channel(file, row + channel, width);
    }
    return status;
}

static uint8_t encode_light(int mantissa, int exponent)
{
    return decoding_encode_light(exponent ? ldexp(mantissa, exponent - 136) : 0);
}

fsc_status radiance_decode(decoding *job)
{
    radiance file = {job, job->bytes, job->bytes + job->size};
    const fsc_frame *frame = &job->result->frame;
    job->floating = true;
    job->opaque = true;
    fsc_status status = read_header(&file);
    for (int y = 0; status == FSC_OK && y < frame->height; y++) {
        uint8_t *pixel = decoding_row(job, y);
        status = read_row(&file, pixel, (size_t)frame->width);
        for (int x = 0; status == FSC_OK && x < frame->width; x++, pixel += 4) {
            for (int channel = 0; channel < 3; channel++) {
                pixel[channel] = encode_light(pixel[channel], pixel[3]);
            }
            pixel[3] = 255;
        }
    }
    job->end = (size_t)(file.next - job->bytes);
    return status;
}
