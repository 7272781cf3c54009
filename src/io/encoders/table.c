#include "io/encoders/table.h"

#include "platform/text.h"

#if IO_WITH_ISAL
#define PNG_LIBRARY "ISA-L"
#define PNG_MISSING NULL
#else
#define PNG_LIBRARY "stb_image_write"
#define PNG_MISSING "ISA-L"
#endif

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
    {"PNG", {"png"}, png_file_encode, PNG_LIBRARY, true, false, FSC_MAX_SIDE, PNG_MISSING},
    {"JPEG",
     {"jpg", "jpeg", "jpe", "jfif"},
     jpeg_file_encode,
     JPEG_LIBRARY,
     false,
     true,
     65500,
     NULL},
    {"WebP", {"webp"}, WEBP_ENCODER, "libwebp", true, true, 16383, NULL},
    {"TIFF", {"tif", "tiff"}, TIFF_ENCODER, "libtiff", true, false, FSC_MAX_SIDE, NULL},
    {"PNM", {"ppm", "pnm"}, ppm_encode, "built in", false, false, FSC_MAX_SIDE, NULL},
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
            if (os_compare_ignoring_case(*known, extension) == 0) {
                return &encoders[index];
            }
        }
    }
    return NULL;
}
