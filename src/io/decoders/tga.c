/* Truevision TGA: palette, true colour and grey, plain or in runs, from any of the four corners. */
#include "io/common/bytes.h"
#include "io/decoders/decoding.h"

enum { HEADER_BYTES = 18, PALETTE = 1, TRUE_COLOUR = 2, GREY = 3, IN_RUNS = 8 };
enum { ALPHA_BITS = 0x0F, FROM_RIGHT = 0x10, FROM_TOP = 0x20, INTERLEAVED = 0xC0 };

typedef struct tga {
    int kind;
    bool in_runs;
    uint32_t first_entry;
    uint32_t entries;
    uint32_t entry_bits;
    uint32_t width;
    uint32_t height;
    uint32_t bits;
    uint32_t flags;
    const uint8_t *palette;
} tga;

static tga read_header(const uint8_t *bytes)
{
    return (tga){.kind = bytes[2] & ~IN_RUNS,
                 .in_runs = bytes[2] & IN_RUNS,
                 .first_entry = bytes_little16(bytes + 3),
                 .entries = bytes[1] ? bytes_little16(bytes + 5) : 0,
                 .entry_bits = bytes[7],
                 .width = bytes_little16(bytes + 12),
                 .height = bytes_little16(bytes + 14),
                 .bits = bytes[16],
                 .flags = bytes[17]};
}

static bool is_colour_depth(uint32_t bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool tga_recognises(const uint8_t *bytes, size_t size)
{
    if (size < HEADER_BYTES || bytes[1] > 1) {
        return false;
    }
    tga file = read_header(bytes);
    bool narrow = file.bits == 8 || file.bits == 16;
    bool suits = file.kind == TRUE_COLOUR ? is_colour_depth(file.bits)
                 : file.kind == PALETTE   ? narrow && file.entries > 0
                                          : narrow && file.kind == GREY;
    return suits && (file.entries == 0 || is_colour_depth(file.entry_bits)) && file.width > 0 &&
           file.height > 0 && !(file.flags & INTERLEAVED);
}

static void unpack_colour(const tga *file, const uint8_t *bytes, uint32_t bits, uint8_t *pixel)
{
    uint32_t packed = bytes_little16(bytes);
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] =
            bits > 16 ? bytes[2 - channel] : decoding_round(packed >> 5 * (2 - channel) & 31, 31);
    }
    bool cleared = bits == 16 && file->flags & ALPHA_BITS && !(packed & 0x8000);
    pixel[3] = bits == 32 ? bytes[3] : cleared ? 0 : 255;
}

static bool unpack_pixel(const tga *file, const uint8_t *bytes, uint8_t *pixel)
{
    if (file->kind == TRUE_COLOUR) {
        unpack_colour(file, bytes, file->bits, pixel);
    } else if (file->kind == GREY) {
        memset(pixel, bytes[0], 3);
        pixel[3] = file->bits == 16 ? bytes[1] : 255;
    } else {
        size_t entry = (file->bits == 16 ? bytes_little16(bytes) : bytes[0]) - file->first_entry;
        if (entry >= file->entries) {
            return false;
        }
        unpack_colour(file, file->palette + entry * ((file->entry_bits + 7) / 8), file->entry_bits,
                      pixel);
    }
    return true;
}

/* Runs may go on from one row into the next. */
typedef struct packets {
    size_t offset;
    size_t pixels_left;
    bool repeats;
} packets;

/* NULL at the file's end. */
static const uint8_t *next_pixel(const decoding *job, packets *stream, size_t size)
{
    if (stream->pixels_left == 0 && stream->offset < job->size) {
        uint8_t code = job->bytes[stream->offset++];
        stream->pixels_left = (code & 0x7FU) + 1;
        stream->repeats = code & 0x80;
    }
    if (job->size - stream->offset < size) {
        return NULL;
    }
    const uint8_t *bytes = job->bytes + stream->offset;
    stream->pixels_left--;
    stream->offset += stream->repeats && stream->pixels_left > 0 ? 0 : size;
    return bytes;
}

static fsc_status read_pixels(decoding *job, const tga *file, size_t offset)
{
    packets stream = {offset, file->in_runs ? 0 : SIZE_MAX, false};
    uint8_t any_alpha = 0;
    for (uint32_t y = 0; y < file->height; y++) {
        uint8_t *row = decoding_row(job, (int)(file->flags & FROM_TOP ? y : file->height - 1 - y));
        for (size_t x = 0; x < file->width; x++) {
            uint8_t *pixel = row + 4 * (file->flags & FROM_RIGHT ? file->width - 1 - x : x);
            const uint8_t *bytes = next_pixel(job, &stream, (file->bits + 7) / 8);
            if (!bytes) {
                return decoding_truncated(job);
            }
            if (!unpack_pixel(file, bytes, pixel)) {
                return decoding_corrupt(job, "a pixel is outside its palette");
            }
            any_alpha |= pixel[3];
        }
    }
    /* Alpha that is zero everywhere is padding, unless the header declares all eight bits. */
    bool padding = !any_alpha && (file->flags & ALPHA_BITS) != 8;
    uint8_t *pixels = decoding_row(job, 0);
    for (size_t index = 0; padding && index < (size_t)file->width * file->height; index++) {
        pixels[4 * index + 3] = 255;
    }
    return FSC_OK;
}

fsc_status tga_decode(decoding *job)
{
    tga file = read_header(job->bytes);
    fsc_status status = decoding_start(job, file.width, file.height);
    if (status != FSC_OK) {
        return status;
    }
    size_t palette_offset = HEADER_BYTES + (size_t)job->bytes[0];
    size_t offset = palette_offset + (size_t)file.entries * ((file.entry_bits + 7) / 8);
    if (offset > job->size) {
        return decoding_truncated(job);
    }
    file.palette = job->bytes + palette_offset;
    job->grey = file.kind == GREY;
    return read_pixels(job, &file, offset);
}
