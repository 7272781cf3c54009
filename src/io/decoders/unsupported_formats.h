/* Formats that are not read, but are known well enough to be refused by name. */
#ifndef IO_DECODERS_UNSUPPORTED_FORMATS_H
#define IO_DECODERS_UNSUPPORTED_FORMATS_H

#include "io/files/source.h"

/* Such as "HEIC" or "Nikon NEF camera raw", or NULL. The file's name only tells apart the camera
 * raw formats that are TIFF inside. */
const char *unsupported_format_name(const char *name, const file_source *source);

/* Fails with a sentence that names `format` and says what to do. */
fsc_status unsupported_format_refuse(const char *format, fsc_error *error);

/* A DICOM file may start as a TIFF file does. A few are valid as both, and most are not, so
 * unsupported_format_name leaves those to the TIFF decoder, which asks this if it fails. */
bool unsupported_format_is_dicom(const uint8_t *bytes, size_t size);

/* Whether the extension, in lower case and between two spaces, is a photograph's in such a format.
 * A folder's files of this kind are reported, and not passed over in silence. */
bool unsupported_format_has_extension(const char *spaced_extension);

#endif
