/* Reading pictures. Every function may be called from any number of threads, and none prints.
 * An error's message starts with the file's name; notes do not name it. */
#ifndef IO_IMAGE_H
#define IO_IMAGE_H

#include "io/decoders/decoded.h"
#include "io/files/folder.h"

FSC_BEGIN_DECLARATIONS

/* The path "-" is standard input. `options` may be NULL. */
fsc_status image_load(const char *path, const image_options *options, image *result,
                      fsc_error *error);
/* `name` is for messages. */
fsc_status image_decode(const char *name, const uint8_t *bytes, size_t size,
                        const image_options *options, image *result, fsc_error *error);

/* Releases the frame, unless it is borrowed. */
void image_destroy(image *picture);

/* Whether a name ends as pictures' names do, in any letter case. It picks files from a folder;
 * the decoder is chosen by content. */
bool image_has_known_extension(const char *path);
/* folder_list_files, for the names with such an extension. */
fsc_status image_list_folder(const char *folder, path_list *list, fsc_error *error);

FSC_END_DECLARATIONS
#endif
