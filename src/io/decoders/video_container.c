#include "io/decoders/video_container.h"

#include "io/common/bytes.h"

/* A transport stream has no header, but each of its packets starts with this byte. */
static bool has_sync_bytes(const uint8_t *bytes, size_t size, size_t first, size_t packet)
{
    bool found = true;
    for (size_t index = 0; index < 5; index++) {
        found &= BYTES_MATCH(bytes, size, first + index * packet, "\x47");
    }
    return found;
}

static bool starts_with_box(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 4, "ftyp") || BYTES_MATCH(bytes, size, 4, "moov") ||
           BYTES_MATCH(bytes, size, 4, "mdat") || BYTES_MATCH(bytes, size, 0, "\0\0\0\x08wide");
}

const char *video_container_name(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *start; /* four bytes */
        const char *name;
    } signatures[] = {{"\x1a\x45\xdf\xa3", "matroska"},
                      {"\0\0\1\xba", "mpeg"},
                      {"FLV\1", "flv"},
                      {"\x30\x26\xb2\x75", "asf"},
                      {"OggS", "ogg"},
                      {"YUV4", "yuv4mpegpipe"},
                      {"DKIF", "ivf"},
                      {"\x06\x0e\x2b\x34", "mxf"}};
    for (size_t index = 0; index < sizeof signatures / sizeof *signatures; index++) {
        if (bytes_match(bytes, size, 0, signatures[index].start, 4)) {
            return signatures[index].name;
        }
    }
    if (has_sync_bytes(bytes, size, 0, 188) || has_sync_bytes(bytes, size, 4, 192)) {
        return "mpegts";
    }
    return starts_with_box(bytes, size)          ? "mov"
           : BYTES_MATCH(bytes, size, 8, "AVI ") ? "avi"
                                                 : NULL;
}

bool video_container_recognises(const uint8_t *bytes, size_t size)
{
    return video_container_name(bytes, size) != NULL;
}

/* Makers append data of their own, so only a box of the movie itself counts. */
static bool has_cut_box(const file_source *source)
{
    uint8_t box[16] = {0};
    for (uint64_t place = 0; file_source_read(source, place, box, sizeof box) >= 8;) {
        uint64_t size = bytes_big32(box);
        size = size == 1 ? (uint64_t)bytes_big32(box + 8) << 32 | bytes_big32(box + 12) : size;
        if (size > source->size - place) {
            return starts_with_box(box, 8) || BYTES_MATCH(box, 8, 4, "moof");
        }
        if (size < 8) {
            break;
        }
        place += size;
    }
    return false;
}

/* Moves `*place` past a Matroska element's four-byte name and its size, which it returns. One that
 * was written to a pipe has no size, and gives 0. */
static uint64_t read_element_size(const file_source *source, uint64_t *place)
{
    uint8_t bytes[8] = {0};
    file_source_read(source, *place + 4, bytes, sizeof bytes);
    int length = 1;
    while (length < 8 && !(bytes[0] & 0x100 >> length)) {
        length++;
    }
    uint64_t size = bytes[0] & 0xFF >> length;
    for (int index = 1; index < length; index++) {
        size = size << 8 | bytes[index];
    }
    *place += 4 + (uint64_t)length;
    return size == (1ULL << 7 * length) - 1 ? 0 : size;
}

static bool has_cut_segment(const file_source *source)
{
    uint64_t place = 0;
    const uint64_t header = read_element_size(source, &place);
    place += header;
    const uint64_t segment = read_element_size(source, &place);
    return place + segment > source->size;
}

static bool has_cut_chunk(const file_source *source)
{
    uint8_t chunk[8];
    uint64_t place = 0;
    while (file_source_read(source, place, chunk, 8) == 8 && BYTES_MATCH(chunk, 8, 0, "RIFF") &&
           bytes_little32(chunk + 4) != UINT32_MAX) {
        place += 8 + (uint64_t)bytes_little32(chunk + 4);
    }
    return place > source->size;
}

bool video_container_is_cut(const file_source *source)
{
    const char *name = video_container_name(source->bytes, source->held);
    return name && (strcmp(name, "mov") == 0        ? has_cut_box(source)
                    : strcmp(name, "matroska") == 0 ? has_cut_segment(source)
                                                    : has_cut_chunk(source));
}
