#include "io/decoders/gif/gif_file.h"

enum { SCREEN_BYTES = 13, DESCRIPTOR_BYTES = 10, CONTROL_LABEL = 0xF9, CONTROL_BYTES = 4 };
enum { EXTENSION = '!', FRAME = ',', END_MARKER = ';' };

static int number_at(file_window *file, uint64_t offset)
{
    return file_window_byte(file, offset) | file_window_byte(file, offset + 1) << 8;
}

static uint64_t palette_bytes(uint8_t flags)
{
    return flags & 0x80 ? (uint64_t)6 << (flags & 7) : 0;
}

/* Data comes in blocks, each after its size, and ends with an empty one. */
static uint64_t skip_blocks(file_window *file, uint64_t offset)
{
    for (uint8_t size; (size = file_window_byte(file, offset)) > 0;) {
        offset += size + 1U;
    }
    return offset + 1;
}

static animation_frame read_descriptor(file_window *file, uint64_t start, uint64_t control)
{
    enum { TO_BACKGROUND = 2, TO_PREVIOUS = 3 };
    int method = control ? file_window_byte(file, control) >> 2 & 7 : 0;
    uint64_t blocks =
        start + DESCRIPTOR_BYTES + palette_bytes(file_window_byte(file, start + 9)) + 1;
    animation_frame frame = {.control = control,
                             .left = number_at(file, start + 1),
                             .top = number_at(file, start + 3),
                             .width = number_at(file, start + 5),
                             .height = number_at(file, start + 7),
                             .after = method == TO_BACKGROUND ? DISPOSAL_CLEAR
                                      : method == TO_PREVIOUS ? DISPOSAL_RESTORE
                                                              : DISPOSAL_KEEP,
                             .blends = true};
    frame.data = (file_part){start, skip_blocks(file, blocks) - start};
    return frame;
}

/* Stops at the end marker, at a record that is unknown, or at or past the file's end. */
static fsc_status find_frames(decoding *job, file_window *file, animation *film)
{
    fsc_status status = FSC_OK;
    uint64_t control = 0;
    film->end = SCREEN_BYTES + palette_bytes(job->bytes[10]);
    while (status == FSC_OK && film->end < job->source->size) {
        uint8_t record = file_window_byte(file, film->end);
        if (record == 0) { /* some writers leave zeros between records */
            film->end++;
        } else if (record == EXTENSION) {
            if (file_window_byte(file, film->end + 1) == CONTROL_LABEL &&
                file_window_byte(file, film->end + 2) >= CONTROL_BYTES) {
                control = film->end + 3;
            }
            film->end = skip_blocks(file, film->end + 2);
        } else if (record == FRAME) {
            const animation_frame frame = read_descriptor(file, film->end, control);
            status = animation_add(job, &frame);
            film->end += frame.data.size;
            control = 0;
        } else {
            break;
        }
    }
    film->unended = file_window_byte(file, film->end) != END_MARKER;
    return status;
}

static int larger(int first, int second)
{
    return first > second ? first : second;
}

fsc_status gif_open(decoding *job)
{
    if (job->size < SCREEN_BYTES) {
        return decoding_truncated(job);
    }
    animation *film = animation_open(job);
    if (!film) {
        return decoding_out_of_memory(job);
    }
    file_window file = {.source = job->source};
    film->width = number_at(&file, 6);
    film->height = number_at(&file, 8);
    if (fsc_frame_check_size(film->width, film->height, job->error) == FSC_ERROR_LIMIT) {
        return FSC_ERROR_LIMIT;
    }
    fsc_status status = find_frames(job, &file, film);
    if (status != FSC_OK) {
        return status;
    }
    if (animation_frame_count(film) == 0) {
        return film->end >= job->source->size
                   ? decoding_truncated(job)
                   : decoding_corrupt(job,
                                      film->unended ? "a block is unknown" : "it has no picture");
    }
    /* Some writers declare a screen that is smaller than the frame. */
    const animation_frame *first = animation_frame_at(film, 1);
    film->width = larger(film->width, first->left + first->width);
    film->height = larger(film->height, first->top + first->height);
    job->page_count = IO_WITH_GIF ? job->page_count : 1;
    return first->data.offset + DESCRIPTOR_BYTES > job->source->size ? decoding_truncated(job)
                                                                     : FSC_OK;
}

fsc_status gif_decode(decoding *job)
{
    const animation *film = job->state;
    const animation_frame *frame = animation_frame_at(film, job->page);
    job->more_frames = animation_frame_count(film) > 1;
    job->end = (size_t)film->end + !film->unended;
    fsc_status status = gif_file_decode_pixels(job);
    if (frame->data.offset + frame->data.size > job->source->size) {
        return decoding_without_end(job, status);
    }
    if (status != FSC_OK || !film->unended || job->page < animation_frame_count(film)) {
        return status;
    }
    if (job->page > 1) {
        notes_add(&job->result->notes, "its end marker is missing, so later frames may be lost");
        return FSC_OK;
    }
    return decoding_without_end(job, status);
}
