#include "io/encoders/table.h"

#include "platform/text.h"
#include "platform/thread.h"

#include <stdlib.h>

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
#define TIFF_ENCODER tiff_encode, tiff_encode_close
#else
#define TIFF_ENCODER NULL
#endif

enum { HOLDS_INTEGERS = HOLDS_BILEVEL | HOLDS_U8 | HOLDS_U16 };

enum { HOLDS_ANY_SAMPLE = HOLDS_U8 | HOLDS_U16 | HOLDS_F32 };

#define VIDEO_ENCODER                                                                              \
    .holds = HOLDS_U8 | HOLDS_U16 | HOLDS_PAGES, .takes_quality = true, .most_side = 16384,        \
    .module = &module_ffmpeg

/* Only encoder_load changes it. */
static encoder encoders[] = {
    {"PNG",
     {"png"},
     png_file_encode,
     .library = PNG_LIBRARY,
     .missing = PNG_MISSING,
     .holds = HOLDS_INTEGERS | HOLDS_ALPHA},
    {"JPEG",
     {"jpg", "jpeg", "jpe", "jfif"},
     jpeg_file_encode,
     .library = JPEG_LIBRARY,
     .holds = HOLDS_U8,
     .takes_quality = true,
     .most_side = 65500},
    {"WebP",
     {"webp"},
     WEBP_ENCODER,
     .library = "libwebp",
     .holds = HOLDS_U8 | HOLDS_ALPHA,
     .takes_quality = true,
     .most_side = 16383},
    {"TIFF",
     {"tif", "tiff"},
     TIFF_ENCODER,
     .library = "libtiff",
     .holds = HOLDS_INTEGERS | HOLDS_F32 | HOLDS_ALPHA | HOLDS_PAGES},
    {"PNM", {"ppm", "pnm"}, pnm_encode, .library = "built in", .holds = HOLDS_INTEGERS},
    {"PGM",
     {"pgm"},
     pgm_encode,
     .library = "built in",
     .holds = HOLDS_U8 | HOLDS_U16,
     .grey_only = true},
    {"PBM",
     {"pbm"},
     pbm_encode,
     .library = "built in",
     .holds = HOLDS_BILEVEL | HOLDS_U8,
     .grey_only = true},
    {"NPY",
     {"npy"},
     npy_encode,
     free,
     .library = "built in",
     .holds = HOLDS_ANY_SAMPLE | HOLDS_ALPHA | HOLDS_PAGES,
     .keeps_depth = true},
    {"OpenEXR",
     {"exr"},
     .holds = HOLDS_F32 | HOLDS_ALPHA,
     .keeps_depth = true,
     .module = &module_openexr},
    {"FITS",
     {"fits", "fit", "fts"},
     .holds = HOLDS_ANY_SAMPLE | HOLDS_ALPHA | HOLDS_PAGES,
     .keeps_depth = true,
     .module = &module_fits},
    {"MP4", {"mp4", "m4v"}, VIDEO_ENCODER},
    {"MOV", {"mov"}, VIDEO_ENCODER},
    {"MKV", {"mkv"}, VIDEO_ENCODER},
    {"WebM", {"webm"}, VIDEO_ENCODER},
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

fsc_status encoder_load(const encoder *writer, fsc_error *error)
{
    static os_mutex lock;
    const module_functions *functions = NULL;
    if (!writer->module) {
        return FSC_OK;
    }
    fsc_status status = FSC_OK;
    os_mutex_lock(&lock);
    if (!writer->encode &&
        (status = module_load(writer->module, writer->format, &functions, error)) == FSC_OK) {
        encoders[writer - encoders].encode = functions->encode;
        encoders[writer - encoders].close = functions->close_encoding;
    }
    os_mutex_unlock(&lock);
    return status;
}
