#include "io/decoders/tiff/tiff_metadata.h"

#include "io/decoders/exif.h"
#include "io/files/tiff_stream.h"
#include "platform/c_locale.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *text_field(TIFF *file, uint32_t tag)
{
    const char *text = NULL;
    return TIFFGetField(file, tag, &text) && text ? text : "";
}

const char *tiff_imagej_value(TIFF *file, const char *key)
{
    const char *line = text_field(file, TIFFTAG_IMAGEDESCRIPTION);
    size_t length = strlen(key);
    if (strncmp(line, "ImageJ=", strlen("ImageJ=")) != 0) {
        return NULL;
    }
    while ((line = strchr(line, '\n'))) {
        line++;
        if (strncmp(line, key, length) == 0 && line[length] == '=') {
            return line + length + 1;
        }
    }
    return NULL;
}

static image_resolution read_resolution(TIFF *file)
{
    float x = 0;
    float y = 0;
    uint16_t unit = 0;
    TIFFGetField(file, TIFFTAG_XRESOLUTION, &x);
    TIFFGetField(file, TIFFTAG_YRESOLUTION, &y);
    TIFFGetFieldDefaulted(file, TIFFTAG_RESOLUTIONUNIT, &unit);
    return resolution_from(x, y, exif_unit_inches(unit));
}

void tiff_metadata_read(decoding *job, TIFF *file)
{
    uint32_t profile_size = 0;
    void *profile = NULL;
    if (TIFFGetField(file, TIFFTAG_ICCPROFILE, &profile_size, &profile)) {
        buffer_append(&job->profile, profile, profile_size);
    }
    uint16_t orientation = 0;
    if (TIFFGetField(file, TIFFTAG_ORIENTATION, &orientation)) {
        job->orientation = orientation;
    }
    job->result->resolution = read_resolution(file);
}

/* NaN if there is none. A libtiff that does not know the tag gives its length before its text. */
static float read_no_data(TIFF *file)
{
    const TIFFField *field = TIFFFindField(file, TIFF_NO_DATA_TAG, TIFF_ASCII);
    const char *stored = NULL;
    uint32_t length = 0;
    if (field && !TIFFFieldPassCount(field)) {
        stored = text_field(file, TIFF_NO_DATA_TAG);
        length = (uint32_t)strlen(stored);
    } else if (field) {
        TIFFGetField(file, TIFF_NO_DATA_TAG, &length, &stored);
    }
    char text[80] = "";
    if (stored && length < sizeof text) {
        memcpy(text, stored, length);
    }
    char *end = NULL;
    os_locale *previous = os_locale_use_c();
    float value = (float)strtod(text, &end);
    os_locale_restore(previous);
    return end > text ? value : NAN;
}

void tiff_metadata_read_units(TIFF *file, fsc_units *units)
{
    float no_data = read_no_data(file);
    if (isfinite(no_data)) {
        units->no_data = no_data;
        units->has_no_data = true;
    }
    double black = 0;
    double white = 0;
    if (strcmp(text_field(file, TIFFTAG_SOFTWARE), TIFF_OWN_SOFTWARE) == 0 &&
        TIFFGetField(file, TIFFTAG_SMINSAMPLEVALUE, &black) &&
        TIFFGetField(file, TIFFTAG_SMAXSAMPLEVALUE, &white) && (float)black < (float)white &&
        isfinite((float)white - (float)black)) {
        units->range = (fsc_range){(float)black, (float)white};
    }
}
