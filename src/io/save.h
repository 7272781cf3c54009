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
 * FSC_ERROR_CONFIG for an unknown extension or one with no bilevel form, if that is asked for, and
 * FSC_ERROR_UNSUPPORTED for a missing library. */
fsc_status save_check(const char *path, const save_options *options, fsc_error *error);
/* As save_check, and FSC_ERROR_CONFIG, naming the formats that do, if it does not hold `sample`. */
fsc_status save_check_sample(const char *path, const save_options *options, fsc_sample sample,
                             fsc_error *error);

/* About that format. Each is false if it is not written. */
bool save_holds(const char *path, const save_options *options, fsc_sample sample);
bool save_keeps_depth_by_default(const char *path, const save_options *options);
/* This one loads no library. */
bool save_is_video(const char *path, const save_options *options);

/* Whether `options` give a quality that the format asked for has no use for. */
bool save_ignores_quality(const char *path, const save_options *options);

/* As save_check, and FSC_ERROR_LIMIT if the format cannot hold a picture of this size. */
fsc_status save_check_size(const char *path, const save_options *options, const fsc_frame *frame,
                           fsc_error *error);

/* Writes as file_write does. The frame is grey or RGBA, in host or pinned memory, with any stride
 * and origin. It is saved with no alpha channel if it is opaque, whether or not its flag says so.
 * `options` and `save_notes` may be NULL; notes are added to what `save_notes` holds. */
fsc_status save_image(const char *path, const fsc_frame *frame, const save_options *options,
                      notes *save_notes, fsc_error *error);

/* Several pages being written to one file, which appears only when it is finished. Memory does not
 * grow with the pages, unless a TIFF goes to a pipe. One thread at a time may use it. */
typedef struct save_stack save_stack;

/* Fails if the file cannot be written, so it may come before the work. A pipe, whose opening waits
 * for a reader, is opened only with the first page. `path` and the strings of `options` must
 * outlive the stack. `*stack` is NULL after a failure. */
fsc_status save_stack_open(const char *path, const save_options *options, save_stack **stack,
                           fsc_error *error);
/* A new stack expects one page, and the count cannot change once a page has been added.
 * FSC_ERROR_CONFIG if the format cannot hold so many. */
fsc_status save_stack_set_page_count(save_stack *stack, int page_count, fsc_error *error);
/* As save_image. `options` give this page's depth, resolution and units; NULL keeps the stack's.
 * After a failure, the stack can only be abandoned. */
fsc_status save_stack_add(save_stack *stack, const fsc_frame *frame, const save_options *options,
                          notes *save_notes, fsc_error *error);
/* The same for a file of one page, which the caller has encoded in the stack's format. */
fsc_status save_stack_add_encoded(save_stack *stack, const uint8_t *bytes, size_t size,
                                  fsc_error *error);
/* Needs every page to have been added. Frees the stack, whether or not it fails. */
fsc_status save_stack_finish(save_stack *stack, fsc_error *error);
/* Frees the stack, and leaves any old file as it was. Takes NULL. */
void save_stack_abandon(save_stack *stack);

/* Writes FOLDER/STEM-NNN.png, or the options' `format`, with the first free number from 001, never
 * over a file, making the folder if need be. A NULL folder is the current one. The caller frees
 * `*path`. */
fsc_status save_numbered(const char *folder, const char *stem, const fsc_frame *frame,
                         const save_options *options, char **path, fsc_error *error);
/* The same for a file of any other kind. */
fsc_status save_numbered_bytes(const char *folder, const char *stem, const char *extension,
                               const void *bytes, size_t size, char **path, fsc_error *error);

FSC_END_DECLARATIONS
#endif
