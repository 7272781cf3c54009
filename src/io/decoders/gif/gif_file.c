#include "io/decoders/gif/gif_file.h"

enum { SCREEN_BYTES = 13, DESCRIPTOR_BYTES = 10, CONTROL_LABEL = 0xF9 };
enum { EXTENSION = '!', FRAME = ',', END_MARKER = ';' };

static size_t palette_bytes(uint8_t flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* Data comes in blocks, each after its size, and ends with an empty one. */
static size_t skip_blocks(const decoding *job, size_t offset)
{
    while (offset < job->size && job->bytes[offset] > 0) {
        offset += job->bytes[offset] + 1U;
    }
    return offset + 1;
}

gif_layout gif_file_walk(const decoding *job)
{
    gif_layout found = {.end = SCREEN_BYTES + palette_bytes(job->bytes[10])};
    while (found.end < job->size) {
        const uint8_t *record = job->bytes + found.end;
        const size_t left = job->size - found.end;
        if (*record == 0) { /* some writers leave zeros between records */
            found.end++;
        } else if (*record == EXTENSION && left > 3) {
            if (!found.frame && record[1] == CONTROL_LABEL && record[2] > 0) {
                found.control_flags = found.end + 3;
            }
            found.end = skip_blocks(job, found.end + 2);
        } else if (*record == FRAME && !found.frame && left > DESCRIPTOR_BYTES) {
            found.frame = found.end;
            found.end += DESCRIPTOR_BYTES + palette_bytes(record[9]) + 1;
            found.frame_end = found.end = skip_blocks(job, found.end);
        } else {
            found.more_frames = *record == FRAME && found.frame;
            break;
        }
    }
    return found;
}

fsc_status gif_decode(decoding *job)
{
    if (job->size < SCREEN_BYTES) {
        return decoding_truncated(job);
    }
    const gif_layout found = gif_file_walk(job);
    const bool ended = found.end < job->size && job->bytes[found.end] == END_MARKER;
    job->more_frames = found.more_frames;
    job->end = found.end + ended;
    if (found.frame_end == job->size + 1) { /* it stops just where a block's size is due */
        buffer copy = {0};
        buffer_append(&copy, job->bytes, job->size);
        buffer_append(&copy, "\0;", 2);
        const fsc_status status = decoding_from_copy(job, &copy, gif_file_decode_pixels);
        buffer_destroy(&copy);
        return decoding_without_end(job, status);
    }
    const fsc_status status = gif_file_decode_pixels(job);
    const bool unended = status == FSC_OK && !ended && !found.more_frames;
    return unended ? decoding_without_end(job, status) : status;
}
