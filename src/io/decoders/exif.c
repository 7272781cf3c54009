#include "io/decoders/exif.h"

#include "io/common/bytes.h"
#include "platform/text.h"

enum { HEADER_BYTES = 8, ENTRY_BYTES = 12 };
enum { TYPE_SHORT = 3, TYPE_LONG = 4, TYPE_FRACTION = 5, TYPE_DIRECTORY = 13 };

/* 0 past the end. */
static uint32_t number_at(const exif *tags, uint64_t offset, unsigned width)
{
    uint8_t bytes[4];
    if (file_source_read(tags->source, offset, bytes, width) < width) {
        return 0;
    }
    if (width == 2) {
        return tags->big_endian ? bytes_big16(bytes) : bytes_little16(bytes);
    }
    return tags->big_endian ? bytes_big32(bytes) : bytes_little32(bytes);
}

bool exif_open(const file_source *source, exif *tags)
{
    *tags = (exif){source, BYTES_MATCH(source->bytes, source->held, 0, "MM\0*"), 0};
    tags->first_directory = number_at(tags, 4, 4);
    return tags->big_endian || BYTES_MATCH(source->bytes, source->held, 0, "II*\0");
}

/* The offset of a tag's entry, or 0. */
static uint64_t find_entry(const exif *tags, uint32_t directory, uint32_t tag)
{
    uint64_t count = directory < HEADER_BYTES ? 0 : number_at(tags, directory, 2);
    for (uint64_t index = 0; index < count; index++) {
        uint64_t entry = index * ENTRY_BYTES + directory + 2;
        if (number_at(tags, entry, 2) == tag) {
            return entry;
        }
    }
    return 0;
}

/* Values that fit in four bytes stand in the entry itself. */
static uint64_t find_values(const exif *tags, uint64_t entry, unsigned width)
{
    uint64_t size = (uint64_t)number_at(tags, entry + 4, 4) * width;
    return size <= 4 ? entry + 8 : number_at(tags, entry + 8, 4);
}

bool exif_has(const exif *tags, uint32_t directory, uint32_t tag)
{
    return find_entry(tags, directory, tag) != 0;
}

uint32_t exif_number(const exif *tags, uint32_t directory, uint32_t tag, uint32_t index)
{
    uint64_t entry = find_entry(tags, directory, tag);
    uint32_t type = number_at(tags, entry + 2, 2);
    if (!entry || index >= number_at(tags, entry + 4, 4) ||
        (type != TYPE_SHORT && type != TYPE_LONG && type != TYPE_DIRECTORY)) {
        return 0;
    }
    unsigned width = type == TYPE_SHORT ? 2 : 4;
    return number_at(tags, find_values(tags, entry, width) + (uint64_t)index * width, width);
}

bool exif_text_starts(const exif *tags, uint32_t directory, uint32_t tag, const char *start)
{
    uint64_t entry = find_entry(tags, directory, tag);
    char text[16];
    size_t length = strlen(start) < sizeof text ? strlen(start) : sizeof text;
    return entry &&
           file_source_read(tags->source, find_values(tags, entry, 1), text, length) == length &&
           os_compare_start_ignoring_case(text, start, length) == 0;
}

static file_source without_label(const uint8_t *bytes, size_t size)
{
    size_t label = BYTES_MATCH(bytes, size, 0, "Exif\0") && size > 6 ? 6 : 0;
    return file_source_of_bytes(bytes + label, size - label);
}

int exif_orientation(const uint8_t *bytes, size_t size)
{
    const file_source source = without_label(bytes, size);
    exif tags;
    if (!exif_open(&source, &tags)) {
        return 0;
    }
    uint32_t orientation = exif_number(&tags, tags.first_directory, EXIF_ORIENTATION, 0);
    return orientation <= 8 ? (int)orientation : 0;
}

/* Of the first directory, or 0. */
static double fraction(const exif *tags, uint32_t tag)
{
    uint64_t entry = find_entry(tags, tags->first_directory, tag);
    if (!entry || number_at(tags, entry + 2, 2) != TYPE_FRACTION) {
        return 0;
    }
    uint64_t values = find_values(tags, entry, 8);
    uint32_t divisor = number_at(tags, values + 4, 4);
    return divisor ? (double)number_at(tags, values, 4) / divisor : 0;
}

double exif_unit_inches(uint32_t unit)
{
    enum { NONE = 1, CENTIMETRE = 3 };
    return unit == NONE ? 0 : unit == CENTIMETRE ? RESOLUTION_CENTIMETRE : 1;
}

image_resolution exif_resolution(const uint8_t *bytes, size_t size)
{
    const file_source source = without_label(bytes, size);
    exif tags;
    if (!exif_open(&source, &tags)) {
        return (image_resolution){0};
    }
    return resolution_from(
        fraction(&tags, EXIF_X_RESOLUTION), fraction(&tags, EXIF_Y_RESOLUTION),
        exif_unit_inches(exif_number(&tags, tags.first_directory, EXIF_RESOLUTION_UNIT, 0)));
}
