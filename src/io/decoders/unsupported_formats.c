#include "io/decoders/unsupported_formats.h"

#include "io/common/brands.h"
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
    SIGNATURE(4, "jP  \r\n", "JPEG 2000"),
    SIGNATURE(0, "\xff\x4f\xff\x51", "JPEG 2000"),
    SIGNATURE(0, "\x1f\x8b\x08", "gzip"),
    SIGNATURE(0, "qoif", "QOI"),
    SIGNATURE(0, "DDS ", "DDS"),
    SIGNATURE(0, "gimp xcf", "GIMP XCF"),
    SIGNATURE(0, "%PDF-", "PDF"),
    SIGNATURE(0, "<svg", "SVG"),
};

/* Commands that keep a picture's depth, and the Debian packages that have them. */
static const char *const conversions[][2] = {
    {"DICOM", "dcmj2pnm +on2 +Fa IN.dcm OUT (package dcmtk), which writes a 16-bit PNG a frame"},
    {"JPEG 2000", "opj_decompress -i IN.jp2 -o OUT.tif (package libopenjp2-tools)"},
    {"gzip", "gunzip -k IN.gz"},
    {"NumPy NPZ", "unzip IN.npz"},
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
        return brands_include(bytes, size, "crx ") ? "Canon CR3 camera raw" : NULL;
    }
    if (BYTES_MATCH(bytes, size, 0, "PK\3\4") &&
        os_compare_ignoring_case(os_path_extension(name), "npz") == 0) {
        return "NumPy NPZ";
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
    for (size_t index = 0; index < sizeof conversions / sizeof *conversions; index++) {
        if (strcmp(format, conversions[index][0]) == 0) {
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                            "%s files are not supported; convert it with %s", format,
                            conversions[index][1]);
        }
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "%s files are not supported; convert it to PNG, TIFF or JPEG first", format);
}

bool unsupported_format_is_dicom(const uint8_t *bytes, size_t size)
{
    /* The mark is followed by a tag of group 2. Old files have neither, and start with group 8. */
    return BYTES_MATCH(bytes, size, 128, "DICM\2\0") || BYTES_MATCH(bytes, size, 0, "\x08\0\0\0") ||
           BYTES_MATCH(bytes, size, 0, "\x08\0\5\0");
}

bool unsupported_format_has_extension(const char *spaced_extension)
{
    return strstr(" jp2 dng cr2 cr3 crw nef nrw arw sr2 pef srw 3fr iiq raf "
                  "orf rw2 x3f mrw ",
                  spaced_extension) != NULL;
}
