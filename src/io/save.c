#include "io/save.h"

#include "io/encoders/table.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "platform/files/path.h"
#include "platform/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEM_BYTES = 200 };

static fsc_status choose_encoder(const char *path, const save_options *options,
                                 const encoder **chosen, fsc_error *error)
{
    bool named = options && options->format;
    const char *extension = named ? options->format : os_path_extension(path);
    *chosen = *extension || named ? encoder_find(extension) : encoder_at(0);
    if (!*chosen) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "cannot write %s: '%s' is not one of png, jpg, webp, tiff and ppm", path,
                        extension);
    }
    if (!(*chosen)->encode) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "cannot write %s: this build was made without %s, which %s needs", path,
                        (*chosen)->library, (*chosen)->format);
    }
    return FSC_OK;
}

const char *save_format_name(const char *extension)
{
    const encoder *writer = encoder_find(extension);
    return writer ? writer->format : NULL;
}

fsc_status save_check(const char *path, const save_options *options, fsc_error *error)
{
    const encoder *writer = NULL;
    return choose_encoder(path, options, &writer, error);
}

bool save_ignores_quality(const char *path, const save_options *options)
{
    const encoder *writer = NULL;
    return options->quality > 0 && choose_encoder(path, options, &writer, NULL) == FSC_OK &&
           !writer->takes_quality;
}

static fsc_status check_size(const char *name, const encoder *writer, const fsc_frame *frame,
                             fsc_error *error)
{
    if (frame->width > writer->most_side || frame->height > writer->most_side) {
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "cannot write %s: %dx%d is past %s's limit of %d pixels a side", name,
                        frame->width, frame->height, writer->format, writer->most_side);
    }
    return FSC_OK;
}

fsc_status save_check_size(const char *path, const save_options *options, const fsc_frame *frame,
                           fsc_error *error)
{
    const encoder *writer = NULL;
    const fsc_status status = choose_encoder(path, options, &writer, error);
    return status == FSC_OK ? check_size(path, writer, frame, error) : status;
}

/* The file goes to `output` or, if that is NULL, stays in `file`. `name` is for messages. */
static fsc_status encode(const char *name, const encoder *writer, fsc_frame frame,
                         const save_options *options, buffer *file, os_output *output,
                         notes *save_notes, fsc_error *error)
{
    fsc_status status = check_size(name, writer, &frame, error);
    if (status != FSC_OK) {
        return status;
    }
    frame.opaque = frame.opaque || fsc_frame_scan_opaque(&frame);
    fsc_error cause = {0};
    encoding job = {.frame = &frame,
                    .options = options ? *options : (save_options){0},
                    .file = file,
                    .output = output,
                    .error = &cause};
    status = writer->encode(&job);
    if (status == FSC_OK || file->failed) {
        status = encoding_flush(&job);
    }
    if (status != FSC_OK) {
        return job.write_failed
                   ? fsc_fail(error, status, "%s", cause.message)
                   : fsc_fail(error, status, "cannot write %s: %s", name, cause.message);
    }
    if (!frame.opaque && !writer->keeps_alpha) {
        notes_add(save_notes, "%s has no transparency, so the picture was put on white",
                  writer->format);
    }
    return FSC_OK;
}

fsc_status save_image(const char *path, const fsc_frame *frame, const save_options *options,
                      notes *save_notes, fsc_error *error)
{
    const encoder *writer = NULL;
    buffer file = {0};
    os_output *output = NULL;
    fsc_status status = choose_encoder(path, options, &writer, error);
    if (status == FSC_OK) {
        status = os_output_open(path, &output, error);
    }
    if (status == FSC_OK) {
        status = encode(path, writer, *frame, options, &file, output, save_notes, error);
    }
    if (status == FSC_OK) {
        status = os_output_commit(output, NULL, error);
    }
    os_output_close(output);
    buffer_destroy(&file);
    return status;
}

/* Leaves room in a file's name for the number, and cuts between two characters. */
static int usable_length(const char *stem)
{
    size_t length = strlen(stem);
    return (int)(length > MOST_STEM_BYTES ? os_utf8_boundary(stem, MOST_STEM_BYTES) : length);
}

fsc_status save_numbered(const char *folder, const char *stem, const fsc_frame *frame,
                         const save_options *options, char **path, fsc_error *error)
{
    buffer file = {0};
    *path = NULL;
    fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    if (status == FSC_OK) {
        status = encode(stem, encoder_at(0), *frame, options, &file, NULL, NULL, error);
    }
    for (int number = 1; status == FSC_OK && !*path; number++) {
        char *name = os_path_format("%.*s-%03d.png", usable_length(stem), stem, number);
        char *tried = name ? os_path_join(folder ? folder : "", name) : NULL;
        bool taken = false;
        status = tried ? file_write_new(tried, file.bytes, file.size, &taken, error)
                       : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
        if (status == FSC_OK && !taken) {
            *path = tried;
        } else {
            free(tried);
        }
        free(name);
    }
    buffer_destroy(&file);
    return status;
}
