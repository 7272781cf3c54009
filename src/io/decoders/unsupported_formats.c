#include "io/decoders/unsupported_formats.h"

#include "io/common/bytes.h"
#include "io/decoders/exif.h"
#include "platform/files/path.h"
#include "platform/text.h"

#define SIGNATURE(offset, literal, format)                                                         \
    {                                                                                              \
        offset, sizeof(literal) - 1, literal, format                                               \
    }

static const struct {
    size_t offset;
    size_t length;
    const char *text;
    const char *format;
} signatures[] = {
    SIGNATURE(0, "FUJIFILMCCD-RAW", "Fujifilm RAF camera raw"),
    SIGNATURE(0, "IIRO", "Olympus ORF camera raw"),
    SIGNATURE(0, "IIRS", "Olympus ORF camera raw"),
    SIGNATURE(0, "MMOR", "Olympus ORF camera raw"),
    SIGNATURE(0, "IIU\0", "Panasonic RW2 camera raw"),
    SIGNATURE(0, "FOVb", "Sigma X3F camera raw"),
    SIGNATURE(0, "\0MRM", "Minolta MRW camera raw"),
    SIGNATURE(6, "HEAPCCDR", "Canon CRW camera raw"),
    SIGNATURE(0, "\xff\x0a", "JPEG XL"),
    SIGNATURE(4, "JXL \r\n", "JPEG XL"),
    SIGNATURE(4, "jP  \r\n", "JPEG 2000"),
    SIGNATURE(0, "\xff\x4f\xff\x51", "JPEG 2000"),
    SIGNATURE(0, "v/1\x01", "OpenEXR"),
    SIGNATURE(0, "SIMPLE  =", "FITS"),
    SIGNATURE(0, "\x93NUMPY", "NumPy"),
    SIGNATURE(0, "qoif", "QOI"),
    SIGNATURE(0, "DDS ", "DDS"),
    SIGNATURE(0, "gimp xcf", "GIMP XCF"),
    SIGNATURE(0, "%PDF-", "PDF"),
    SIGNATURE(0, "<svg", "SVG"),
};

/* The most telling come first: an AVIF file also lists HEIF's brand. */
static const char *const brands[][2] = {
    {"avif", "AVIF"},        {"avis", "AVIF"}, {"crx ", "Canon CR3 camera raw"},
    {"heic", "HEIC"},        {"heix", "HEIC"}, {"hevc", "HEIC"},
    {"heim", "HEIC"},        {"heis", "HEIC"}, {"mif1", "HEIF (HEIC)"},
    {"msf1", "HEIF (HEIC)"},
};

static const struct {
    const char *extension;
    const char *maker;
    const char *format;
} cameras[] = {
    {"dng", NULL, "DNG camera raw"},
    {"cr2", "Canon", "Canon CR2 camera raw"},
    {"nef", "Nikon", "Nikon NEF camera raw"},
    {"nrw", NULL, "Nikon NRW camera raw"},
    {"arw", "Sony", "Sony ARW camera raw"},
    {"sr2", NULL, "Sony SR2 camera raw"},
    {"pef", "Pentax", "Pentax PEF camera raw"},
    {"srw", "Samsung", "Samsung SRW camera raw"},
    {"3fr", "Hasselblad", "Hasselblad 3FR camera raw"},
    {"iiq", "Phase One", "Phase One IIQ camera raw"},
};

enum { CAMERA_COUNT = sizeof cameras / sizeof *cameras };

static const char *media_format(const uint8_t *bytes, size_t size)
{
    size_t end = bytes_big32(bytes) < size ? bytes_big32(bytes) : size;
    for (size_t index = 0; index < sizeof brands / sizeof *brands; index++) {
        for (size_t offset = 8; offset + 4 <= end && offset < 256; offset += 4) {
            if (memcmp(bytes + offset, brands[index][0], 4) == 0) {
                return brands[index][1];
            }
        }
    }
    return NULL;
}

static bool holds_sensor_data(const exif *tags, uint32_t directory)
{
    enum { FILTER_ARRAY = 32803, LINEAR_RAW = 34892 };
    uint32_t kind = exif_number(tags, directory, EXIF_PHOTOMETRIC, 0);
    return kind == FILTER_ARRAY || kind == LINEAR_RAW;
}

static const char *camera_format(const char *name, const exif *tags)
{
    if (exif_has(tags, tags->first_directory, EXIF_DNG_VERSION)) {
        return cameras[0].format;
    }
    if (BYTES_MATCH(tags->source->bytes, tags->source->held, 8, "CR\x02")) {
        return cameras[1].format;
    }
    bool raw = holds_sensor_data(tags, tags->first_directory);
    for (uint32_t index = 0; index < 4; index++) {
        raw |= holds_sensor_data(
            tags, exif_number(tags, tags->first_directory, EXIF_SUBDIRECTORIES, index));
    }
    for (int index = 0; index < CAMERA_COUNT; index++) {
        const char *maker = cameras[index].maker;
        if (os_compare_ignoring_case(os_path_extension(name), cameras[index].extension) == 0 ||
            (raw && maker && exif_text_starts(tags, tags->first_directory, EXIF_MAKER, maker))) {
            return cameras[index].format;
        }
    }
    return raw ? "camera raw" : NULL;
}

const char *unsupported_format_name(const char *name, const file_source *source)
{
    const uint8_t *bytes = source->bytes;
    size_t size = source->held;
    for (size_t index = 0; index < sizeof signatures / sizeof *signatures; index++) {
        if (bytes_match(bytes, size, signatures[index].offset, signatures[index].text,
                        signatures[index].length)) {
            return signatures[index].format;
        }
    }
    if (BYTES_MATCH(bytes, size, 4, "ftyp")) {
        return media_format(bytes, size);
    }
    if (BYTES_MATCH(bytes, size, 0, "<?xml") && BYTES_FIND(bytes, size, "<svg")) {
        return "SVG";
    }
    exif tags;
    bool tiff = exif_open(source, &tags);
    bool big_tiff = BYTES_MATCH(bytes, size, 0, "II+\0") || BYTES_MATCH(bytes, size, 0, "MM\0+");
    if (unsupported_format_is_dicom(bytes, size) && !(IO_WITH_TIFF && (tiff || big_tiff))) {
        return "DICOM";
    }
    return tiff ? camera_format(name, &tags) : NULL;
}

fsc_status unsupported_format_refuse(const char *format, fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "%s files are not supported; convert it to PNG, TIFF or JPEG first", format);
}

bool unsupported_format_is_dicom(const uint8_t *bytes, size_t size)
{
    /* The mark is followed by a tag of group 2. Old files have neither, and start with group 8. */
    return BYTES_MATCH(bytes, size, 128, "DICM\2\0") || BYTES_MATCH(bytes, size, 0, "\x08\0\0\0") ||
           BYTES_MATCH(bytes, size, 0, "\x08\0\5\0");
}

bool unsupported_format_is_video(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 4, "ftyp") || BYTES_MATCH(bytes, size, 8, "AVI ") ||
           BYTES_MATCH(bytes, size, 0, "\x1a\x45\xdf\xa3");
}

bool unsupported_format_has_extension(const char *spaced_extension)
{
    return strstr(" heic heif avif jxl jp2 exr dng cr2 cr3 crw nef nrw arw sr2 pef srw 3fr iiq raf "
                  "orf rw2 x3f mrw ",
                  spaced_extension) != NULL;
}
