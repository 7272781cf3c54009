#include "io/decoders/table.h"

#include "io/common/brands.h"
#include "io/common/bytes.h"
#include "io/common/png_chain.h"
#include "io/decoders/animation.h"
#include "io/decoders/unsupported_formats.h"
#include "io/decoders/video_container.h"
#include "platform/thread.h"

#include <stdlib.h>

static bool tiff_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "II*\0") || BYTES_MATCH(bytes, size, 0, "MM\0*") ||
           BYTES_MATCH(bytes, size, 0, "II+\0") || BYTES_MATCH(bytes, size, 0, "MM\0+");
}

static bool gif_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "GIF87a") || BYTES_MATCH(bytes, size, 0, "GIF89a");
}

static bool webp_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "RIFF") && BYTES_MATCH(bytes, size, 8, "WEBP");
}

static bool avif_recognises(const uint8_t *bytes, size_t size)
{
    return brands_include(bytes, size, "avif") || brands_include(bytes, size, "avis");
}

/* An AVIF file lists some of these too. */
static bool heic_recognises(const uint8_t *bytes, size_t size)
{
    static const char *const brands[] = {"heic", "heix", "hevc", "heim", "heis", "mif1", "msf1"};
    bool found = false;
    for (size_t index = 0; index < sizeof brands / sizeof *brands; index++) {
        found |= brands_include(bytes, size, brands[index]);
    }
    return found;
}

static bool jxl_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "\xff\x0a") || BYTES_MATCH(bytes, size, 4, "JXL \r\n");
}

static bool openexr_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "v/1\x01");
}

static bool fits_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "SIMPLE  =");
}

#define BUILT_IN .library = "built in"

#if IO_WITH_SPNG
#define PNG_LIBRARY .library = "libspng"
#else
#define PNG_LIBRARY .library = "stb_image", .missing = "libspng"
#endif

#if IO_WITH_JPEG
#define JPEG_LIBRARY .library = "libjpeg-turbo"
#else
#define JPEG_LIBRARY .library = "stb_image", .missing = "libjpeg-turbo"
#endif

#if IO_WITH_GIF
#define GIF_LIBRARY .reads_in_parts = true, .library = "giflib"
#else
#define GIF_LIBRARY .library = "stb_image", .missing = "giflib"
#endif

#if IO_WITH_WEBP
#define WEBP_DECODER                                                                               \
    webp_open, animation_close, webp_decode, .reads_in_parts = true, .library = "libwebp"
#else
#define WEBP_DECODER .missing = "libwebp"
#endif

#if IO_WITH_TIFF
#define TIFF_DECODER                                                                               \
    tiff_open, tiff_close, tiff_decode, .reads_in_parts = true, .library = "libtiff"
#else
#define TIFF_DECODER .missing = "libtiff"
#endif

/* Only decoder_load changes it. */
static decoder decoders[] = {
    {"PNG", " png apng ", png_has_signature, .decode = png_file_decode, PNG_LIBRARY},
    {"JPEG", " jpg jpeg jpe jfif ", jpeg_file_recognises, .decode = jpeg_file_decode, JPEG_LIBRARY},
    {"WebP", " webp ", webp_recognises, WEBP_DECODER},
    {"TIFF", " tif tiff ", tiff_recognises, TIFF_DECODER},
    {"PNM", " ppm pgm pbm pnm pam pfm ", pnm_recognises, .decode = pnm_decode, BUILT_IN},
    {"BMP", " bmp dib ", bmp_recognises, .decode = bmp_decode, BUILT_IN},
    {"GIF", " gif ", gif_recognises, gif_open, animation_close, gif_decode, GIF_LIBRARY},
    {"Radiance HDR", " hdr ", radiance_recognises, .decode = radiance_decode, BUILT_IN},
    {"PSD", " psd ", psd_recognises, .decode = psd_decode, .library = "stb_image"},
    {"AVIF", " avif ", avif_recognises, .module = &module_heif},
    {"HEIC", " heic heif hif ", heic_recognises, .module = &module_heif},
    {"JPEG XL", " jxl ", jxl_recognises, .module = &module_jxl},
    {"OpenEXR", " exr ", openexr_recognises, .reads_in_parts = true, .module = &module_openexr},
    {"FITS", " fits fit fts fz ", fits_recognises, .reads_in_parts = true, .module = &module_fits},
    {"NPY", " npy ", npy_recognises, npy_open, free, npy_decode, .reads_in_parts = true, BUILT_IN},
    /* After AVIF and HEIC, which start as MP4 does. "ts" is more often TypeScript. */
    {"video", " mp4 m4v mov 3gp mkv webm avi wmv flv mpg mpeg mts m2ts ogv y4m ivf mxf ",
     video_container_recognises, .reads_in_parts = true, .module = &module_ffmpeg},
    /* Last, as it has no signature. */
    {"TGA", " tga ", tga_recognises, .decode = tga_decode, BUILT_IN},
};

const decoder *decoder_at(int index)
{
    return index >= 0 && index < (int)(sizeof decoders / sizeof *decoders) ? &decoders[index]
                                                                           : NULL;
}

fsc_status decoder_load(int index, fsc_error *error)
{
    static os_mutex lock;
    decoder *reader = &decoders[index];
    const module_functions *functions = NULL;
    if (!reader->module) {
        return FSC_OK;
    }
    fsc_status status = FSC_OK;
    os_mutex_lock(&lock);
    if (!reader->decode &&
        (status = module_load(reader->module, reader->format, &functions, error)) == FSC_OK) {
        reader->open = functions->open;
        reader->close = functions->close;
        reader->decode = functions->decode;
    }
    os_mutex_unlock(&lock);
    return status;
}

fsc_status decoder_choose(const char *name, const file_source *source, const decoder **chosen,
                          fsc_error *error)
{
    const uint8_t *bytes = source->bytes;
    size_t size = source->held;
    if (size == 0) {
        return fsc_fail(error, FSC_ERROR_IO, "the file is empty");
    }
    /* First, since most camera raw files would pass for TIFF and give their thumbnail. */
    const char *unsupported = unsupported_format_name(name, source);
    if (unsupported) {
        return unsupported_format_refuse(unsupported, error);
    }
    for (int index = 0; (*chosen = decoder_at(index)); index++) {
        if (!(*chosen)->recognises(bytes, size)) {
            continue;
        }
        fsc_error cause = {0};
        if (decoder_load(index, &cause) != FSC_OK) {
            return fsc_fail(error, cause.status, "cannot read %s: %s", (*chosen)->format,
                            cause.message);
        }
        if (!(*chosen)->decode) {
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                            "this build cannot read %s: it was made without %s", (*chosen)->format,
                            (*chosen)->missing);
        }
        return FSC_OK;
    }
    if (BYTES_MATCH(bytes, size, 1, "PNG") || BYTES_MATCH(bytes, size, 12, "IHDR")) {
        return fsc_fail(error, FSC_ERROR_IO, "the PNG file is corrupt: its signature is damaged");
    }
    return fsc_fail(error, FSC_ERROR_IO, "not an image in any known format");
}

bool decoder_finds_picture(const uint8_t *bytes, size_t size)
{
    for (; size > 0 && (*bytes == 0 || *bytes == '\r' || *bytes == '\n'); size--) {
        bytes++;
    }
    for (const decoder *reader = decoders; reader->module != &module_ffmpeg; reader++) {
        if (reader->recognises(bytes, size)) {
            return true;
        }
    }
    return false;
}
