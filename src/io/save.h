/* Writing pictures. Every function may be called from any number of threads, and none prints. */
#ifndef IO_SAVE_H
#define IO_SAVE_H

#include "io/common/notes.h"
#include "io/encoders/options.h"

#include <filterscope/frame.h>

FSC_BEGIN_DECLARATIONS

/* The name of the format that an extension stands for, or NULL if none is written. */
const char *save_format_name(const char *extension);

/* Says, before any work, whether this build writes the format that `path` and `options` ask for:
 * FSC_ERROR_CONFIG for an unknown extension, FSC_ERROR_UNSUPPORTED for a missing library. */
fsc_status save_check(const char *path, const save_options *options, fsc_error *error);

/* Whether `options` give a quality that the format asked for has no use for. */
bool save_ignores_quality(const char *path, const save_options *options);

/* As save_check, and FSC_ERROR_LIMIT if the format cannot hold a picture of this size. */
fsc_status save_check_size(const char *path, const save_options *options, const fsc_frame *frame,
                           fsc_error *error);

/* Writes as file_write does. The frame is in host or pinned memory, with any stride and origin;
 * it is saved with no alpha channel if it is opaque, whether or not its flag says so.
 * `options` and `save_notes` may be NULL; notes are added to what `save_notes` holds. */
fsc_status save_image(const char *path, const fsc_frame *frame, const save_options *options,
                      notes *save_notes, fsc_error *error);

/* Writes FOLDER/STEM-NNN.png with the first free number from 001, never over a file, making the
 * folder if need be. A NULL folder is the current one. The caller frees `*path`. */
fsc_status save_numbered(const char *folder, const char *stem, const fsc_frame *frame,
                         const save_options *options, char **path, fsc_error *error);

FSC_END_DECLARATIONS
#endif
