/* The first frame of a GIF. What it does not cover is transparent, as in browsers. */
#include "io/decoders/gif/gif_file.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

typedef struct gif {
    decoding *job;
    GifFileType *codec;
    size_t offset;
    bool past_end;
    int transparent; /* an entry, or NO_TRANSPARENT_COLOR */
    uint8_t palette[256][4];
} gif;

static int read_bytes(GifFileType *codec, GifByteType *bytes, int wanted)
{
    gif *file = codec->UserData;
    if ((size_t)wanted > file->job->size - file->offset) {
        file->past_end = true;
        return 0;
    }
    memcpy(bytes, file->job->bytes + file->offset, (size_t)wanted);
    file->offset += (size_t)wanted;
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
    return decoding_corrupt(file->job, code == D_GIF_ERR_WRONG_RECORD ? "a block is unknown"
                                                                      : "its image data is wrong");
}

static bool read_extension(gif *file)
{
    enum { CONTROL_BYTES = 4 };
    int label = 0;
    GifByteType *block = NULL; /* its length, then its data */
    bool good = DGifGetExtension(file->codec, &label, &block);
    GraphicsControlBlock control;
    if (good && block && label == GRAPHICS_EXT_FUNC_CODE && block[0] >= CONTROL_BYTES &&
        DGifExtensionToGCB(CONTROL_BYTES, block + 1, &control)) {
        file->transparent = control.TransparentColor;
    }
    while (good && block) {
        good = DGifGetExtensionNext(file->codec, &block);
    }
    return good;
}

/* Steps over extensions, and returns the record that follows them. */
static GifRecordType find_frame(gif *file)
{
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    do {
        /* Some writers leave zeros between records, which giflib refuses. */
        while (file->offset < file->job->size && file->job->bytes[file->offset] == 0) {
            file->offset++;
        }
        if (!DGifGetRecordType(file->codec, &record) ||
            (record == EXTENSION_RECORD_TYPE && !read_extension(file))) {
            return UNDEFINED_RECORD_TYPE;
        }
    } while (record == EXTENSION_RECORD_TYPE);
    return record;
}

static void copy_colours(gif *file, const ColorMapObject *colours)
{
    for (int index = 0; colours && index < colours->ColorCount; index++) {
        const GifColorType *colour = &colours->Colors[index];
        memcpy(file->palette[index], (uint8_t[]){colour->Red, colour->Green, colour->Blue}, 3);
    }
}

static bool read_row(const gif *file, int y, GifPixelType *indices)
{
    const GifImageDesc *frame = &file->codec->Image;
    if (!DGifGetLine(file->codec, indices, frame->Width)) {
        return false;
    }
    uint8_t *pixel = decoding_row(file->job, frame->Top + y) + 4 * (size_t)frame->Left;
    for (int x = 0; x < frame->Width; x++, pixel += 4) {
        memcpy(pixel, file->palette[indices[x]], 4);
    }
    return true;
}

static fsc_status read_pixels(gif *file)
{
    /* The first row and the step of each pass. The last is for a frame that is not interlaced. */
    static const int passes[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const GifImageDesc *frame = &file->codec->Image;
    const fsc_frame *canvas = &file->job->result->frame;
    copy_colours(file, file->codec->SColorMap);
    copy_colours(file, frame->ColorMap);
    for (int index = 0; index < 256; index++) {
        file->palette[index][3] = index == file->transparent ? 0 : 255;
    }
    if (frame->Width < canvas->width || frame->Height < canvas->height) {
        decoding_clear(file->job, file->transparent < 0 ? NULL : file->palette[file->transparent]);
    }
    GifPixelType *indices = calloc((size_t)canvas->width, sizeof *indices);
    if (!indices) {
        return decoding_out_of_memory(file->job);
    }
    bool good = frame->Width > 0 && frame->Height > 0;
    for (int pass = frame->Interlace ? 0 : 4; pass < (frame->Interlace ? 4 : 5); pass++) {
        for (int y = passes[pass][0]; good && y < frame->Height; y += passes[pass][1]) {
            good = read_row(file, y, indices);
        }
    }
    free(indices);
    return good ? FSC_OK : report_failure(file, file->codec->Error);
}

static int larger(int first, int second)
{
    return first > second ? first : second;
}

static fsc_status read_first_frame(gif *file)
{
    decoding *job = file->job;
    GifFileType *codec = file->codec;
    if (fsc_frame_check_size(codec->SWidth, codec->SHeight, job->error) == FSC_ERROR_LIMIT) {
        return FSC_ERROR_LIMIT;
    }
    GifRecordType record = find_frame(file);
    if (record == TERMINATE_RECORD_TYPE) {
        return decoding_corrupt(job, "it has no picture");
    }
    if (record != IMAGE_DESC_RECORD_TYPE || !DGifGetImageDesc(codec)) {
        return report_failure(file, codec->Error);
    }
    /* Some writers declare a screen that is smaller than the frame. */
    const GifImageDesc *frame = &codec->Image;
    fsc_status status = decoding_start(job, larger(codec->SWidth, frame->Left + frame->Width),
                                       larger(codec->SHeight, frame->Top + frame->Height));
    return status == FSC_OK ? read_pixels(file) : status;
}

fsc_status gif_file_decode_pixels(decoding *job)
{
    gif file = {.job = job, .transparent = NO_TRANSPARENT_COLOR};
    int code = 0;
    file.codec = DGifOpen(&file, read_bytes, &code);
    if (!file.codec) {
        return report_failure(&file, code);
    }
    fsc_status status = read_first_frame(&file);
    DGifCloseFile(file.codec, &code);
    return status;
}
