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
    int stride = frame->origin == FSC_ORIGIN_TOP ? (int)frame->stride : -(int)frame->stride;
    bool encoded = WebPPictureImportRGBA(&picture, encoding_row(job, 0), stride) &&
                   WebPEncode(&settings, &picture);
    int code = (int)picture.error_code;
    WebPPictureFree(&picture);
    return encoded ? FSC_OK
                   : fsc_fail(job->error, FSC_ERROR_IO, "libwebp failed with error %d", code);
}
