/* The picture that is built into the program. */
#ifndef IO_SAMPLE_H
#define IO_SAMPLE_H

#include "io/image.h"

FSC_BEGIN_DECLARATIONS

#define SAMPLE_NAME "sample"

/* An opaque, photo-like 1920x1080 landscape, given as image_load gives a file. */
fsc_status sample_load(image *result, fsc_error *error);

FSC_END_DECLARATIONS
#endif
