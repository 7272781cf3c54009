/* WebP, still or animated. libwebp decodes each frame. Its reader of the chunks round them needs
 * the whole file in memory, so those are walked here. */
#include "io/common/bytes.h"
#include "io/decoders/animation.h"
#include "io/decoders/exif.h"

#include <webp/decode.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, CANVAS_BYTES = 10, FRAME_HEADER = 16 };
enum { ANIMATED = 2, HAS_EXIF = 8, HAS_ALPHA = 16, HAS_PROFILE = 32 };
enum { FRAME_CLEARS = 1, FRAME_REPLACES = 2 };

typedef struct webp {
    decoding *job;
    animation *film;
    int features;
    uint64_t alpha; /* the offset of a still picture's chunk of alpha, or 0 */
} webp;

static int number_at(const uint8_t *bytes)
{
    return (int)(bytes_little16(bytes) | (uint32_t)bytes[2] << 16);
}

static fsc_status fail_chunks(const decoding *job)
{
    return decoding_corrupt(job, "its chunks are wrong");
}

static fsc_status add_animated_frame(const webp *file, file_part chunk, const uint8_t *header)
{
    const animation_frame frame = {.data = {chunk.offset + FRAME_HEADER, chunk.size - FRAME_HEADER},
                                   .left = 2 * number_at(header),
                                   .top = 2 * number_at(header + 3),
                                   .width = number_at(header + 6) + 1,
                                   .height = number_at(header + 9) + 1,
                                   .after =
                                       header[15] & FRAME_CLEARS ? DISPOSAL_CLEAR : DISPOSAL_KEEP,
                                   .blends = !(header[15] & FRAME_REPLACES)};
    bool fits = frame.left + frame.width <= file->film->width &&
                frame.top + frame.height <= file->film->height;
    return fits && chunk.size >= FRAME_HEADER ? animation_add(file->job, &frame)
                                              : fail_chunks(file->job);
}

/* `start` is the chunk's header and the first bytes of its data. */
static fsc_status read_chunk(webp *file, file_part chunk, const uint8_t *start)
{
    animation *film = file->film;
    bool animated = file->features & ANIMATED;
    if (memcmp(start, "VP8X", 4) == 0 && chunk.size >= CANVAS_BYTES) {
        file->features = start[CHUNK_HEADER];
    } else if (memcmp(start, "ICCP", 4) == 0 && file->features & HAS_PROFILE &&
               !film->profile.size) {
        film->profile = chunk;
    } else if (memcmp(start, "EXIF", 4) == 0 && file->features & HAS_EXIF && !film->exif.size) {
        film->exif = chunk;
    } else if (memcmp(start, "ALPH", 4) == 0 && file->features & HAS_ALPHA) {
        file->alpha = chunk.offset - CHUNK_HEADER;
    } else if (memcmp(start, "ANMF", 4) == 0 && animated) {
        return add_animated_frame(file, chunk, start + CHUNK_HEADER);
    } else if (memcmp(start, "VP8 ", 4) == 0 || memcmp(start, "VP8L", 4) == 0) {
        uint64_t first = file->alpha ? file->alpha : chunk.offset - CHUNK_HEADER;
        const animation_frame frame = {.data = {first, chunk.offset + chunk.size - first},
                                       .width = film->width,
                                       .height = film->height};
        return animated || film->frames.size ? fail_chunks(file->job)
                                             : animation_add(file->job, &frame);
    }
    return FSC_OK;
}

static fsc_status read_chunks(webp *file)
{
    fsc_status status = FSC_OK;
    for (uint64_t offset = RIFF_HEADER; status == FSC_OK && offset < file->film->end;) {
        uint8_t start[CHUNK_HEADER + FRAME_HEADER] = {0};
        file_source_read(file->job->source, offset, start, sizeof start);
        const file_part chunk = {offset + CHUNK_HEADER, bytes_little32(start + 4)};
        status = chunk.offset + chunk.size > file->film->end ? fail_chunks(file->job)
                                                             : read_chunk(file, chunk, start);
        offset = chunk.offset + chunk.size + chunk.size % 2;
    }
    return status;
}

fsc_status webp_open(decoding *job)
{
    animation *film = animation_open(job);
    if (!film) {
        return decoding_out_of_memory(job);
    }
    bool has_size = WebPGetInfo(job->bytes, job->size, &film->width, &film->height);
    fsc_status status = has_size ? decoding_check_size(job, film->width, film->height) : FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    film->end = (uint64_t)bytes_little32(job->bytes + 4) + CHUNK_HEADER;
    if (film->end > job->source->size) {
        return decoding_truncated(job);
    }
    status = has_size ? read_chunks(&(webp){.job = job, .film = film}) : fail_chunks(job);
    return status == FSC_OK && !film->frames.size ? decoding_corrupt(job, "it has no image data")
                                                  : status;
}

static fsc_status read_part(const decoding *job, file_part part, buffer *contents)
{
    uint8_t *bytes = buffer_reserve(contents, (size_t)part.size);
    if (!bytes) {
        return decoding_out_of_memory(job);
    }
    contents->size = (size_t)part.size;
    return decoding_read(job, part.offset, bytes, contents->size);
}

static fsc_status decode_frame(decoding *job, const animation_frame *frame, uint8_t *pixels,
                               size_t stride)
{
    buffer data = {0};
    int width = 0;
    int height = 0;
    size_t room = stride * (size_t)(frame->height - 1) + 4 * (size_t)frame->width;
    fsc_status status = read_part(job, frame->data, &data);
    if (status == FSC_OK &&
        !(WebPGetInfo(data.bytes, data.size, &width, &height) && width == frame->width &&
          height == frame->height &&
          WebPDecodeRGBAInto(data.bytes, data.size, pixels, room, (int)stride))) {
        status = decoding_corrupt(job, "its image data is wrong");
    }
    buffer_destroy(&data);
    return status;
}

fsc_status webp_decode(decoding *job)
{
    const animation *film = job->state;
    buffer tags = {0};
    job->end = (size_t)film->end;
    fsc_status status = read_part(job, film->exif, &tags);
    if (status == FSC_OK) {
        job->orientation = exif_orientation(tags.bytes, tags.size);
        job->result->resolution = exif_resolution(tags.bytes, tags.size);
        status = read_part(job, film->profile, &job->profile);
    }
    buffer_destroy(&tags);
    return status == FSC_OK ? animation_decode(job, decode_frame, (const uint8_t[4]){0}) : status;
}
