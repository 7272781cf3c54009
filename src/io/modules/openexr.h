/* What the parts of the OpenEXR module share. It is C++, since the library's C interface in 3.1
 * lacks DWA compression and luminance with chroma. No exception leaves the module. */
#ifndef IO_MODULES_OPENEXR_H
#define IO_MODULES_OPENEXR_H

extern "C" {
#include "io/decoders/samples.h"
#include "io/encoders/encoding.h"
}

/* This attribute with this value marks numbers that are not linear light. */
constexpr const char *OPENEXR_SPACE_ATTRIBUTE = "colorInteropID";
constexpr const char *OPENEXR_DATA_SPACE = "data";

fsc_status openexr_encode(encoding *job);

#endif
