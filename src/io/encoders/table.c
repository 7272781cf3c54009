#include "io/encoders/table.h"

#include <strings.h>

#if IO_WITH_JPEG
#define JPEG_LIBRARY "libjpeg-turbo"
#else
#define JPEG_LIBRARY "stb_image_write"
#endif

#if IO_WITH_WEBP
#define WEBP_ENCODER webp_encode
#else
#define WEBP_ENCODER NULL
#endif

#if IO_WITH_TIFF
#define TIFF_ENCODER tiff_encode
#else
#define TIFF_ENCODER NULL
#endif

static const encoder encoders[] = {
    {"PNG", {"png"}, png_file_encode, "built in", true, false, FSC_MAX_SIDE},
    {"JPEG", {"jpg", "jpeg", "jpe", "jfif"}, jpeg_file_encode, JPEG_LIBRARY, false, true, 65500},
    {"WebP", {"webp"}, WEBP_ENCODER, "libwebp", true, true, 16383},
    {"TIFF", {"tif", "tiff"}, TIFF_ENCODER, "libtiff", true, false, FSC_MAX_SIDE},
    {"PNM", {"ppm", "pnm"}, ppm_encode, "built in", false, false, FSC_MAX_SIDE},
};

const encoder *encoder_at(int index)
{
    return index >= 0 && index < (int)(sizeof encoders / sizeof *encoders) ? &encoders[index]
                                                                           : NULL;
}

const encoder *encoder_find(const char *extension)
{
    for (int index = 0; encoder_at(index); index++) {
        for (const char *const *known = encoders[index].extensions; *known; known++) {
            if (strcasecmp(*known, extension) == 0) {
                return &encoders[index];
            }
        }
    }
    return NULL;
}
