#include "io/image.h"

#include "io/decoders/colour.h"
#include "io/decoders/table.h"
#include "io/decoders/unsupported_formats.h"
#include "io/files/file.h"
#include "io/orientation.h"
#include "platform/files/path.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* A file of the largest picture, with four floats a pixel, is a little smaller than this. */
#define MOST_FILE_BYTES (SIZE_MAX > UINT32_MAX ? (size_t)(8ULL << 30) : SIZE_MAX / 4)

static fsc_status prefix_with_name(const char *name, fsc_status status, const fsc_error *cause,
                                   fsc_error *error)
{
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s: %s", name, cause->message);
}

static void note_losses(const decoding *job)
{
    notes *list = &job->result->notes;
    if (job->floating) {
        notes_add(list, "float samples were rounded to 8 bits");
    } else if (job->deep_bits > 8) {
        notes_add(list, "%d-bit samples were rounded to 8 bits", job->deep_bits);
    }
    bool followed = job->end > 0 && job->end < job->size &&
                    decoder_finds_picture(job->bytes + job->end, job->size - job->end);
    if (job->more_frames || followed) {
        notes_add(list, "only the first frame or page was read");
    }
}

static fsc_status finish(decoding *job)
{
    bool as_stored = job->options.as_stored;
    image *result = job->result;
    note_losses(job);
    if (as_stored) {
        job->profile.size = 0;
    }
    if (job->profile.failed) {
        return decoding_out_of_memory(job);
    }
    colour_convert(&result->frame, job->cmyk, &job->profile, &result->notes);
    result->frame.opaque = job->opaque || job->cmyk || fsc_frame_scan_opaque(&result->frame);
    if (as_stored || job->orientation < 2 || job->orientation > 8) {
        return FSC_OK;
    }
    fsc_frame upright;
    fsc_status status = orientation_apply(&result->frame, job->orientation, &upright, job->error);
    if (status == FSC_OK) {
        image_destroy(result);
        result->frame = upright;
    }
    return status;
}

fsc_status image_decode(const char *name, const uint8_t *bytes, size_t size,
                        const image_options *options, image *result, fsc_error *error)
{
    image_options chosen = options ? *options : (image_options){0};
    fsc_error cause = {0};
    decoding job = {
        .bytes = bytes, .size = size, .options = chosen, .result = result, .error = &cause};
    const decoder *reader = NULL;
    *result = (image){0};
    fsc_status status = decoder_choose(name, bytes, size, &reader, &cause);
    if (status == FSC_OK) {
        result->format = reader->format;
        status = reader->decode(&job);
    }
    if (status == FSC_OK) {
        status = finish(&job);
    }
    buffer_destroy(&job.profile);
    if (status != FSC_OK) {
        image_destroy(result);
    }
    return prefix_with_name(name, status, &cause, error);
}

/* Refuses a video, or a picture past the size limits, from the start of its file, so that the rest
 * need not be read. It relies on each decoder checking the size before it looks for the pixels. */
static fsc_status check_start(const char *name, const uint8_t *start, size_t size, fsc_error *error)
{
    if (size > FILE_FIRST_CHECKED) {
        return FSC_OK;
    }
    fsc_error cause = {0};
    const decoder *reader = NULL;
    fsc_status status = decoder_choose(name, start, size, &reader, &cause);
    if (status == FSC_OK) {
        image unused = {.format = reader->format};
        decoding job = {
            .bytes = start, .size = size, .result = &unused, .error = &cause, .size_only = true};
        status = reader->decode(&job) == FSC_ERROR_LIMIT ? FSC_ERROR_LIMIT : FSC_OK;
        buffer_destroy(&job.profile);
    }
    return prefix_with_name(name, status, &cause, error);
}

fsc_status image_load(const char *path, const image_options *options, image *result,
                      fsc_error *error)
{
    buffer contents;
    *result = (image){0};
    fsc_status status = file_read_checked(path, MOST_FILE_BYTES, check_start, &contents, error);
    if (status == FSC_OK) {
        status = image_decode(file_input_name(path), contents.bytes, contents.size, options, result,
                              error);
    }
    buffer_destroy(&contents);
    return status;
}

void image_destroy(image *picture)
{
    if (!picture->borrowed) {
        fsc_frame_destroy(&picture->frame);
    }
    picture->frame = (fsc_frame){0};
    picture->borrowed = false;
}

bool image_has_known_extension(const char *path)
{
    const char *extension = os_path_extension(path);
    char spaced[16];
    if (strchr(extension, ' ') ||
        snprintf(spaced, sizeof spaced, " %s ", extension) >= (int)sizeof spaced) {
        return false;
    }
    for (char *letter = spaced; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    for (int index = 0; decoder_at(index); index++) {
        if (strstr(decoder_at(index)->extensions, spaced)) {
            return true;
        }
    }
    return unsupported_format_has_extension(spaced);
}

fsc_status image_list_folder(const char *folder, path_list *list, fsc_error *error)
{
    return folder_list_files(folder, image_has_known_extension, list, error);
}
