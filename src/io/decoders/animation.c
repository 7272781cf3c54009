#include "io/decoders/animation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A frame may overhang its canvas, but not absurdly. */
enum { SPARE_PIXELS = 1 << 20 };

animation *animation_open(decoding *job)
{
    return job->state = calloc(1, sizeof(animation));
}

void animation_close(void *state)
{
    animation *film = state;
    buffer_destroy(&film->frames);
    free(film->canvas);
    free(film->previous);
    free(film);
}

int animation_frame_count(const animation *film)
{
    return (int)(film->frames.size / sizeof(animation_frame));
}

const animation_frame *animation_frame_at(const animation *film, int number)
{
    return (const animation_frame *)film->frames.bytes + number - 1;
}

fsc_status animation_add(decoding *job, const animation_frame *frame)
{
    animation *film = job->state;
    buffer_append(&film->frames, frame, sizeof *frame);
    job->page_count = animation_frame_count(film);
    return film->frames.failed || job->page_count == INT_MAX ? decoding_out_of_memory(job) : FSC_OK;
}

static size_t row_bytes(const animation *film)
{
    return 4 * (size_t)film->width;
}

static size_t canvas_bytes(const animation *film)
{
    return row_bytes(film) * (size_t)film->height;
}

static size_t place_of(const animation *film, const animation_frame *frame, int y)
{
    return row_bytes(film) * (size_t)(frame->top + y) + 4 * (size_t)frame->left;
}

/* The part of a frame that is on the canvas. */
static animation_frame visible_part(const animation *film, animation_frame frame)
{
    frame.width = frame.width < film->width - frame.left ? frame.width : film->width - frame.left;
    frame.height =
        frame.height < film->height - frame.top ? frame.height : film->height - frame.top;
    frame.height = frame.width > 0 ? frame.height : 0;
    return frame;
}

static fsc_status draw_first(decoding *job, frame_decoder *decode, const uint8_t *background,
                             uint8_t *canvas)
{
    const animation *film = job->state;
    const animation_frame *first = animation_frame_at(film, 1);
    bool covers = first->width == film->width && first->height == film->height;
    for (size_t offset = 0; !covers && offset < canvas_bytes(film); offset += 4) {
        memcpy(canvas + offset, background, 4);
    }
    return decode(job, first, canvas + place_of(film, first, 0), row_bytes(film));
}

static void dispose(animation *film)
{
    const animation_frame last = visible_part(film, *animation_frame_at(film, film->drawn));
    bool restores = last.after == DISPOSAL_RESTORE && film->drawn > 1;
    for (int y = 0; last.after != DISPOSAL_KEEP && y < last.height; y++) {
        size_t place = place_of(film, &last, y);
        if (restores) {
            memcpy(film->canvas + place, film->previous + place, 4 * (size_t)last.width);
        } else {
            memset(film->canvas + place, 0, 4 * (size_t)last.width);
        }
    }
}

static void blend_row(const uint8_t *over, int width, uint8_t *under)
{
    for (int x = 0; x < width; x++, over += 4, under += 4) {
        if (over[3] == UINT8_MAX) {
            memcpy(under, over, 4);
        } else if (over[3] > 0) {
            unsigned front = over[3] * 255U;
            unsigned back = under[3] * (255U - over[3]);
            for (int channel = 0; channel < 3; channel++) {
                unsigned sum = over[channel] * front + under[channel] * back;
                under[channel] = (uint8_t)((sum + (front + back) / 2) / (front + back));
            }
            under[3] = (uint8_t)((front + back + 127) / 255);
        }
    }
}

static void put_on_canvas(animation *film, const animation_frame *frame, const uint8_t *pixels)
{
    const animation_frame part = visible_part(film, *frame);
    for (int y = 0; y < part.height; y++, pixels += 4 * (size_t)frame->width) {
        size_t place = place_of(film, &part, y);
        if (frame->after == DISPOSAL_RESTORE) {
            memcpy(film->previous + place, film->canvas + place, 4 * (size_t)part.width);
        }
        if (frame->blends) {
            blend_row(pixels, part.width, film->canvas + place);
        } else {
            memcpy(film->canvas + place, pixels, 4 * (size_t)part.width);
        }
    }
}

/* A frame that fails leaves the canvas as it was. */
static fsc_status draw_next(decoding *job, frame_decoder *decode)
{
    animation *film = job->state;
    const animation_frame *frame = animation_frame_at(film, film->drawn + 1);
    size_t count = (size_t)frame->width * (size_t)frame->height;
    if (count > 2 * (canvas_bytes(film) / 4) + SPARE_PIXELS) {
        return decoding_corrupt(job, "a frame is far larger than the picture");
    }
    if (frame->after == DISPOSAL_RESTORE && !film->previous) {
        film->previous = malloc(canvas_bytes(film));
    }
    uint8_t *pixels = malloc(4 * count + 1);
    fsc_status status = FSC_OK;
    if (!pixels || (frame->after == DISPOSAL_RESTORE && !film->previous)) {
        status = decoding_out_of_memory(job);
    } else if ((status = decode(job, frame, pixels, 4 * (size_t)frame->width)) == FSC_OK) {
        dispose(film);
        put_on_canvas(film, frame, pixels);
        film->drawn++;
    }
    free(pixels);
    return status;
}

fsc_status animation_decode(decoding *job, frame_decoder *decode, const uint8_t *background)
{
    animation *film = job->state;
    fsc_status status = decoding_start(job, film->width, film->height);
    if (status != FSC_OK) {
        return status;
    }
    if (job->page == 1) {
        return draw_first(job, decode, background, decoding_row(job, 0));
    }
    if (!film->canvas && !(film->canvas = malloc(canvas_bytes(film)))) {
        return decoding_out_of_memory(job);
    }
    if (film->drawn == 0 || film->drawn > job->page) {
        status = draw_first(job, decode, background, film->canvas);
        film->drawn = status == FSC_OK;
    }
    while (status == FSC_OK && film->drawn < job->page) {
        status = draw_next(job, decode);
    }
    if (status == FSC_OK) {
        memcpy(decoding_row(job, 0), film->canvas, canvas_bytes(film));
    }
    return status;
}
