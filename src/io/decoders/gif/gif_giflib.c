/* A GIF's frames. What they do not cover is transparent, as in browsers.
 *
 * giflib keeps a record of every frame that it passes, so it is opened anew for each. */
#include "io/decoders/gif/gif_file.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

typedef struct gif {
    decoding *job;
    GifFileType *codec;
    file_window window;
    uint64_t offset;
    uint64_t end; /* of what giflib may read */
    bool past_end;
    int transparent; /* an entry, or NO_TRANSPARENT_COLOR */
    uint8_t palette[256][4];
} gif;

static int read_bytes(GifFileType *codec, GifByteType *bytes, int wanted)
{
    gif *file = codec->UserData;
    if (file->offset + (uint64_t)wanted > file->end) {
        file->past_end = true;
        return 0;
    }
    file_window_read(&file->window, file->offset, bytes, (size_t)wanted);
    file->offset += (uint64_t)wanted;
    return wanted;
}

static fsc_status report_failure(const gif *file, int code)
{
    if (file->past_end) {
        return decoding_truncated(file->job);
    }
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return decoding_out_of_memory(file->job);
    }
    return decoding_corrupt(file->job, "its image data is wrong");
}

static void copy_colours(gif *file, const ColorMapObject *colours)
{
    for (int index = 0; colours && index < colours->ColorCount; index++) {
        const GifColorType *colour = &colours->Colors[index];
        memcpy(file->palette[index], (uint8_t[]){colour->Red, colour->Green, colour->Blue}, 3);
    }
}

/* Reads up to the frame's pixels. The caller closes the file even after a failure. */
static fsc_status open_frame(decoding *job, const animation_frame *frame, gif *file)
{
    *file = (gif){.job = job, .window = {.source = job->source}, .end = job->source->size};
    /* A file that stops just where a block's size is due is read as if that were zero. */
    file->end += frame->data.offset + frame->data.size == file->end + 1;
    int code = 0;
    file->codec = DGifOpen(file, read_bytes, &code);
    if (!file->codec) {
        return report_failure(file, code);
    }
    file->offset = frame->data.offset + 1;
    if (!DGifGetImageDesc(file->codec)) {
        return report_failure(file, file->codec->Error);
    }
    bool keyed = frame->control && file_window_byte(&file->window, frame->control) & 1;
    file->transparent =
        keyed ? file_window_byte(&file->window, frame->control + 3) : NO_TRANSPARENT_COLOR;
    copy_colours(file, file->codec->SColorMap);
    copy_colours(file, file->codec->Image.ColorMap);
    for (int index = 0; index < 256; index++) {
        file->palette[index][3] = index == file->transparent ? 0 : 255;
    }
    return FSC_OK;
}

static void close_frame(gif *file)
{
    int code = 0;
    if (file->codec) {
        DGifCloseFile(file->codec, &code);
    }
}

static bool read_row(const gif *file, int width, GifPixelType *indices, uint8_t *pixel)
{
    if (!DGifGetLine(file->codec, indices, width)) {
        return false;
    }
    for (int x = 0; x < width; x++, pixel += 4) {
        memcpy(pixel, file->palette[indices[x]], 4);
    }
    return true;
}

static fsc_status read_pixels(gif *file, const animation_frame *frame, uint8_t *pixels,
                              size_t stride)
{
    /* The first row and the step of each pass. The last is for a frame that is not interlaced. */
    static const int passes[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    bool interlaced = file->codec->Image.Interlace;
    GifPixelType *indices = calloc((size_t)frame->width + 1, sizeof *indices);
    if (!indices) {
        return decoding_out_of_memory(file->job);
    }
    bool good = frame->width > 0 && frame->height > 0;
    for (int pass = interlaced ? 0 : 4; pass < (interlaced ? 4 : 5); pass++) {
        for (int y = passes[pass][0]; good && y < frame->height; y += passes[pass][1]) {
            good = read_row(file, frame->width, indices, pixels + stride * (size_t)y);
        }
    }
    free(indices);
    return good ? FSC_OK : report_failure(file, file->codec->Error);
}

static fsc_status decode_frame(decoding *job, const animation_frame *frame, uint8_t *pixels,
                               size_t stride)
{
    gif file;
    fsc_status status = open_frame(job, frame, &file);
    status = status == FSC_OK ? read_pixels(&file, frame, pixels, stride) : status;
    close_frame(&file);
    return status;
}

fsc_status gif_file_decode_pixels(decoding *job)
{
    gif first;
    uint8_t background[4] = {0};
    fsc_status status = open_frame(job, animation_frame_at(job->state, 1), &first);
    if (status == FSC_OK && first.transparent != NO_TRANSPARENT_COLOR) {
        memcpy(background, first.palette[first.transparent], sizeof background);
    }
    close_frame(&first);
    return status == FSC_OK ? animation_decode(job, decode_frame, background) : status;
}
