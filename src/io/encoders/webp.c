#include "io/encoders/encoding.h"

#include <webp/encode.h>

/* From 0 to 9. The usual 6 takes several times as long, for a few percent. */
enum { LOSSLESS_EFFORT = 1 };

static int keep(const uint8_t *bytes, size_t count, const WebPPicture *picture)
{
    buffer *file = picture->custom_ptr;
    buffer_append(file, bytes, count);
    return !file->failed;
}

static bool import_pixels(const encoding *job, WebPPicture *picture)
{
    const fsc_frame *frame = job->frame;
    if (frame->format == FSC_FORMAT_RGBA8) {
        int stride = frame->origin == FSC_ORIGIN_TOP ? (int)frame->stride : -(int)frame->stride;
        return WebPPictureImportRGBA(picture, encoding_row(job, 0), stride);
    }
    if (!WebPPictureAlloc(picture)) {
        return false;
    }
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *greys = encoding_row(job, y);
        uint32_t *row = picture->argb + (size_t)y * (size_t)picture->argb_stride;
        for (int x = 0; x < frame->width; x++) {
            row[x] = 0xFF000000U | greys[x] * 0x010101U;
        }
    }
    return true;
}

fsc_status webp_encode(encoding *job)
{
    const fsc_frame *frame = job->frame;
    WebPConfig settings;
    WebPPicture picture;
    if (!WebPConfigInit(&settings) || !WebPPictureInit(&picture)) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED, "libwebp is not the version built with");
    }
    settings.quality = (float)job->options.quality;
    if (job->options.quality == 0) {
        WebPConfigLosslessPreset(&settings, LOSSLESS_EFFORT);
        settings.exact = true; /* keeps the colour of transparent pixels */
    }
    picture.use_argb = true;
    picture.width = frame->width;
    picture.height = frame->height;
    picture.writer = keep;
    picture.custom_ptr = job->file;
    bool encoded = import_pixels(job, &picture) && WebPEncode(&settings, &picture);
    int code = (int)picture.error_code;
    WebPPictureFree(&picture);
    return encoded ? FSC_OK
                   : fsc_fail(job->error, FSC_ERROR_IO, "libwebp failed with error %d", code);
}
