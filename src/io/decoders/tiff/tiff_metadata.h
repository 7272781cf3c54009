/* What a TIFF page says of itself, beside how its samples are stored. */
#ifndef IO_DECODERS_TIFF_TIFF_METADATA_H
#define IO_DECODERS_TIFF_TIFF_METADATA_H

#include "io/decoders/decoding.h"

#include <tiffio.h>

/* Reports the current directory's profile, orientation and resolution. */
void tiff_metadata_read(decoding *job, TIFF *file);
/* Adds its no-data value, and any nominal range that it states. */
void tiff_metadata_read_units(TIFF *file, fsc_units *units);

/* The text after "KEY=" in a description that ImageJ wrote, to the description's end; or NULL. */
const char *tiff_imagej_value(TIFF *file, const char *key);

#endif
