/* The pixels of one picture of a HEIC or AVIF file. */
#ifndef IO_MODULES_HEIF_PICTURE_H
#define IO_MODULES_HEIF_PICTURE_H

#include "io/decoders/decoding.h"

#include <libheif/heif.h>

/* Starts the job's frame and fills it, and reports its code points and its pixels' shape. Unless
 * the job has an `orientation` or wants it as stored, the picture is turned here. */
fsc_status libheif_decode_picture(decoding *job, const struct heif_image_handle *handle);

/* Turns libheif's outcome into the job's. */
fsc_status libheif_report(const decoding *job, struct heif_error failure);

#endif
