/* Formats that are not read, but are known well enough to be refused by name. */
#ifndef IO_DECODERS_FOREIGN_H
#define IO_DECODERS_FOREIGN_H

#include <filterscope/api.h>

/* Such as "HEIC" or "Nikon NEF camera raw", or NULL. The file's name only tells apart the camera
 * raw formats that are TIFF inside. */
const char *foreign_format(const char *name, const uint8_t *bytes, size_t size);

/* Whether the extension, in lower case and between two spaces, is a photograph's in such a format.
 * A folder's files of this kind are reported, and not passed over in silence. */
bool foreign_has_extension(const char *spaced_extension);

/* Whether what foreign_format does not name is MP4, QuickTime, AVI, Matroska or WebM. */
bool foreign_is_video(const uint8_t *bytes, size_t size);

#endif
