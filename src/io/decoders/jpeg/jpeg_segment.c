#include "io/decoders/jpeg/jpeg_segment.h"

#include "io/common/bytes.h"

/* Steps over the next marker that starts a segment, and returns it. 0 at the file's end. */
static int next_marker(const uint8_t *bytes, size_t size, size_t *offset)
{
    while (*offset + 1 < size) {
        const uint8_t *found = memchr(bytes + *offset, 0xFF, size - *offset - 1);
        if (!found) {
            break;
        }
        int code = found[1];
        *offset = (size_t)(found - bytes) + 1;
        bool restart = code >= MARKER_FIRST_RESTART && code < MARKER_START_OF_IMAGE;
        if (code > 1 && code != 0xFF && !restart) {
            *offset += 1;
            return code;
        }
    }
    return 0;
}

bool jpeg_segment_next(const uint8_t *bytes, size_t size, size_t *offset, jpeg_segment *segment)
{
    int marker = next_marker(bytes, size, offset);
    *segment = (jpeg_segment){.marker = marker, .start = *offset - 2};
    if (marker == MARKER_START_OF_IMAGE || marker == MARKER_END_OF_IMAGE) {
        return true;
    }
    size_t left = size - *offset;
    if (marker == 0 || left < 2 || bytes_big16(bytes + *offset) > left) {
        return false;
    }
    size_t length = bytes_big16(bytes + *offset);
    segment->data = bytes + *offset + 2;
    segment->size = length < 2 ? 0 : length - 2;
    *offset += segment->size + 2;
    return true;
}

bool jpeg_segment_is_frame(const jpeg_segment *segment)
{
    int marker = segment->marker;
    return marker >= MARKER_FIRST_FRAME && marker <= MARKER_LAST_FRAME &&
           marker != MARKER_HUFFMAN_TABLES && marker != MARKER_RESERVED &&
           marker != MARKER_ARITHMETIC_TABLES;
}
