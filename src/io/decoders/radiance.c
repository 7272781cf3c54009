/* Radiance RGBE. It holds linear light, which is encoded as sRGB unless it is wanted as stored. */
#include "io/common/bytes.h"
#include "io/decoders/colour/code_points.h"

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
            return decoding_start_as(file->job, columns, rows, FSC_FORMAT_RGBA32F);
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

/* Works from right to left, as the floats take the place of the bytes. */
static void expand_row(uint8_t *row, size_t width)
{
    for (size_t x = width; x-- > 0;) {
        const uint8_t *packed = row + 4 * x;
        float scale = packed[3] ? ldexpf(1, packed[3] - 136) : 0;
        float pixel[4] = {(float)packed[0] * scale, (float)packed[1] * scale,
                          (float)packed[2] * scale, 1};
        memcpy(row + sizeof pixel * x, pixel, sizeof pixel);
    }
}

fsc_status radiance_decode(decoding *job)
{
    radiance file = {job, job->bytes, job->bytes + job->size};
    const fsc_frame *frame = &job->result->frame;
    job->opaque = true;
    code_points_declare_light(job);
    fsc_status status = read_header(&file);
    for (int y = 0; status == FSC_OK && y < frame->height; y++) {
        status = read_row(&file, decoding_row(job, y), (size_t)frame->width);
        expand_row(decoding_row(job, y), status == FSC_OK ? (size_t)frame->width : 0);
    }
    job->end = (size_t)(file.next - job->bytes);
    return status;
}
