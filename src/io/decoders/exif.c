#include "io/decoders/exif.h"

#include "io/common/bytes.h"
#include "platform/text.h"

enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, TYPE_SHORT = 3, TYPE_LONG = 4, TYPE_DIRECTORY = 13 };

/* 0 past the end. */
static uint32_t number_at(const exif *tags, uint64_t offset, unsigned width)
{
    if (offset + width > tags->size) {
        return 0;
    }
    const uint8_t *bytes = tags->bytes + offset;
    if (width == 2) {
        return tags->big_endian ? bytes_big16(bytes) : bytes_little16(bytes);
    }
    return tags->big_endian ? bytes_big32(bytes) : bytes_little32(bytes);
}

bool exif_open(const uint8_t *bytes, size_t size, exif *tags)
{
    *tags = (exif){bytes, size, BYTES_MATCH(bytes, size, 0, "MM\0*"), 0};
    tags->first_directory = number_at(tags, 4, 4);
    return tags->big_endian || BYTES_MATCH(bytes, size, 0, "II*\0");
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
    uint64_t text = find_values(tags, entry, 1);
    size_t length = strlen(start);
    return entry && text + length <= tags->size &&
           os_compare_start_ignoring_case((const char *)tags->bytes + text, start, length) == 0;
}

int exif_orientation(const uint8_t *bytes, size_t size)
{
    size_t label = BYTES_MATCH(bytes, size, 0, "Exif\0") && size > 6 ? 6 : 0;
    exif tags;
    if (!exif_open(bytes + label, size - label, &tags)) {
        return 0;
    }
    uint32_t orientation = exif_number(&tags, tags.first_directory, EXIF_ORIENTATION, 0);
    return orientation <= 8 ? (int)orientation : 0;
}
