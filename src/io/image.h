/* Reading pictures. Every function may be called from any number of threads, and none prints.
 * An error's message starts with the file's name; notes do not name it. */
#ifndef IO_IMAGE_H
#define IO_IMAGE_H

#include "io/decoders/decoded.h"
#include "io/files/folder.h"

FSC_BEGIN_DECLARATIONS

/* Reads the first page, with a note if there are more. The path "-" is standard input. `options`
 * may be NULL. */
fsc_status image_load(const char *path, const image_options *options, image *result,
                      fsc_error *error);
/* `name` is for messages. */
fsc_status image_decode(const char *name, const uint8_t *bytes, size_t size,
                        const image_options *options, image *result, fsc_error *error);

/* A file whose pages, or frames of animation or video, are read one at a time. One thread at a time
 * may use it. A regular file stays open, and a pipe's contents are held in memory. */
typedef struct image_file image_file;

/* Copies `path` and `options`, which may be NULL. `*file` is NULL after a failure. */
fsc_status image_file_open(const char *path, const image_options *options, image_file **file,
                           fsc_error *error);
/* `name` and `bytes` must outlive the file. */
fsc_status image_file_open_bytes(const char *name, const uint8_t *bytes, size_t size,
                                 const image_options *options, image_file **file, fsc_error *error);
int image_file_page_count(const image_file *file);
bool image_file_is_video(const image_file *file);
/* Pages count from 1, and may differ in size and format. Any order works, but going back in an
 * animation decodes it again from the start. A page that it lacks is FSC_ERROR_CONFIG. */
fsc_status image_file_read(image_file *file, int page, image *result, fsc_error *error);
/* Takes NULL. The images that were read outlive it. */
void image_file_close(image_file *file);

/* Makes the nominal range 0 to `white`, whatever the type, and changes no sample. A white of 0
 * changes nothing, and one that the type cannot hold is FSC_ERROR_CONFIG. `name` is for messages.
 */
fsc_status image_set_white(const char *name, image *picture, float white, fsc_error *error);

/* Releases the frame, unless it is borrowed. */
void image_destroy(image *picture);

/* Whether a name ends as those of pictures and videos do, in any letter case. It picks files from a
 * folder; the decoder is chosen by content. */
bool image_has_known_extension(const char *path);
bool image_has_video_extension(const char *path);
/* folder_list_files, for the names with such an extension. */
fsc_status image_list_folder(const char *folder, path_list *list, fsc_error *error);

FSC_END_DECLARATIONS
#endif
