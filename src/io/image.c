#include "io/image.h"

#include "io/decoders/finish.h"
#include "io/decoders/table.h"
#include "io/decoders/unsupported_formats.h"
#include "platform/files/info.h"
#include "platform/files/path.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most that is held in memory. A file of the largest picture, with four floats a pixel, is a
 * little smaller. */
#define MOST_FILE_BYTES (SIZE_MAX > UINT32_MAX ? (size_t)(8ULL << 30) : SIZE_MAX / 4)

#define FIRST_PAGE_NOTE "only the first frame or page was read"

struct image_file {
    char *path;
    const char *name; /* for messages */
    image_options options;
    file_source source;
    const decoder *reader;
    void *state; /* the reader's */
    int page_count;
};

static fsc_status prefix_with_name(const char *name, fsc_status status, const fsc_error *cause,
                                   fsc_error *error)
{
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s: %s", name, cause->message);
}

static decoding begin_job(const image_file *file, int page, image *result, fsc_error *cause)
{
    *result = (image){.format = file->reader->format, .page = page, .page_count = file->page_count};
    return (decoding){.bytes = file->source.bytes,
                      .size = file->source.held,
                      .source = &file->source,
                      .options = file->options,
                      .page = page,
                      .page_count = file->page_count,
                      .state = file->state,
                      .result = result,
                      .error = cause};
}

static fsc_status choose_reader(image_file *file, fsc_error *cause)
{
    const decoder *reader = NULL;
    fsc_status status = decoder_choose(file->name, &file->source, &reader, cause);
    file->reader = reader;
    return status;
}

static fsc_status count_pages(image_file *file, fsc_error *cause)
{
    image unused;
    file->page_count = 1;
    decoding job = begin_job(file, 1, &unused, cause);
    fsc_status status = file->reader->open ? file->reader->open(&job) : FSC_OK;
    file->state = job.state;
    file->page_count = job.page_count;
    buffer_destroy(&job.profile);
    return status;
}

static void close_reader(image_file *file)
{
    if (file->state) {
        file->reader->close(file->state);
    }
}

/* Refuses a picture past the size limits from the start of its file, so that the rest
 * need not be read. It relies on each decoder checking the size before it looks for the pixels. */
static fsc_status check_start(const char *name, const uint8_t *start, size_t size, fsc_error *error)
{
    if (size > FILE_FIRST_CHECKED) {
        return FSC_OK;
    }
    fsc_error cause = {0};
    image_file file = {.name = name, .source = file_source_of_bytes(start, size)};
    fsc_status status = choose_reader(&file, &cause);
    if (status == FSC_OK) {
        status = count_pages(&file, &cause);
        if (status == FSC_OK) {
            image unused;
            decoding job = begin_job(&file, 1, &unused, &cause);
            job.size_only = true;
            status = file.reader->decode(&job);
            buffer_destroy(&job.profile);
        }
        close_reader(&file);
        status = status == FSC_ERROR_LIMIT ? status : FSC_OK;
    }
    return prefix_with_name(name, status, &cause, error);
}

static fsc_status open_reader(image_file *file, fsc_error *error)
{
    file_source *source = &file->source;
    fsc_error cause = {0};
    fsc_status status = choose_reader(file, &cause);
    if (status == FSC_OK && !file->reader->reads_in_parts && source->held < source->size) {
        if ((status = check_start(file->name, source->bytes, source->held, error)) ||
            (status = file_source_hold_all(source, MOST_FILE_BYTES, error))) {
            return status;
        }
    }
    status = status == FSC_OK ? count_pages(file, &cause) : status;
    return prefix_with_name(file->name, status, &cause, error);
}

fsc_status image_file_open(const char *path, const image_options *options, image_file **file,
                           fsc_error *error)
{
    image_file *made = calloc(1, sizeof *made);
    *file = NULL;
    if (os_file_is_camera(path)) {
        free(made);
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "%s is a camera; to see it, run: filterscope %s", path, path);
    }
    if (!made || !(made->path = os_path_format("%s", path))) {
        free(made);
        return fsc_fail(error, FSC_ERROR_MEMORY, "%s: out of memory", file_input_name(path));
    }
    made->name = file_input_name(made->path);
    made->options = options ? *options : (image_options){0};
    fsc_status status =
        file_source_open(made->path, MOST_FILE_BYTES, check_start, &made->source, error);
    status = status == FSC_OK ? open_reader(made, error) : status;
    if (status == FSC_OK) {
        *file = made;
    } else {
        image_file_close(made);
    }
    return status;
}

fsc_status image_file_open_bytes(const char *name, const uint8_t *bytes, size_t size,
                                 const image_options *options, image_file **file, fsc_error *error)
{
    *file = malloc(sizeof **file);
    if (!*file) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "%s: out of memory", name);
    }
    **file = (image_file){.name = name,
                          .options = options ? *options : (image_options){0},
                          .source = file_source_of_bytes(bytes, size)};
    fsc_status status = open_reader(*file, error);
    if (status != FSC_OK) {
        image_file_close(*file);
        *file = NULL;
    }
    return status;
}

void image_file_close(image_file *file)
{
    if (file) {
        close_reader(file);
        file_source_close(&file->source);
        free(file->path);
        free(file);
    }
}

int image_file_page_count(const image_file *file)
{
    return file->page_count;
}

bool image_file_is_video(const image_file *file)
{
    return file->reader->module == &module_ffmpeg;
}

static bool another_file_follows(const decoding *job)
{
    uint8_t next[1 << 12];
    return job->end > 0 &&
           decoder_finds_picture(next, file_source_read(job->source, job->end, next, sizeof next));
}

fsc_status image_file_read(image_file *file, int page, image *result, fsc_error *error)
{
    fsc_error cause = {0};
    decoding job = begin_job(file, page, result, &cause);
    if (page < 1 || page > file->page_count) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: there is no page %d; it has %d", file->name,
                        page, file->page_count);
    }
    fsc_status status = file->reader->decode(&job);
    if (status == FSC_OK && file->page_count == 1 &&
        (job.more_frames || another_file_follows(&job))) {
        notes_add(&result->notes, FIRST_PAGE_NOTE);
    }
    status = status == FSC_OK ? finish_picture(&job) : status;
    buffer_destroy(&job.profile);
    if (status != FSC_OK) {
        image_destroy(result);
    }
    if (status != FSC_OK && page > 1) {
        return fsc_fail(error, status, "%s: page %d: %s", file->name, page, cause.message);
    }
    return prefix_with_name(file->name, status, &cause, error);
}

/* Closes the file. */
static fsc_status read_first_page(image_file *file, image *result, fsc_error *error)
{
    fsc_status status = image_file_read(file, 1, result, error);
    if (status == FSC_OK && file->page_count > 1) {
        notes_add(&result->notes, FIRST_PAGE_NOTE);
    }
    image_file_close(file);
    result->video = (video_frame){0};
    return status;
}

fsc_status image_decode(const char *name, const uint8_t *bytes, size_t size,
                        const image_options *options, image *result, fsc_error *error)
{
    image_file *file = NULL;
    *result = (image){0};
    fsc_status status = image_file_open_bytes(name, bytes, size, options, &file, error);
    return file ? read_first_page(file, result, error) : status;
}

fsc_status image_load(const char *path, const image_options *options, image *result,
                      fsc_error *error)
{
    image_file *file = NULL;
    *result = (image){0};
    image_options first = options ? *options : (image_options){0};
    first.first_page_only = true;
    fsc_status status = image_file_open(path, &first, &file, error);
    return file ? read_first_page(file, result, error) : status;
}

fsc_status image_set_white(const char *name, image *picture, float white, fsc_error *error)
{
    const fsc_format format = picture->frame.format;
    const float most = fsc_format_range(format, NULL).white;
    if (fsc_format_sample(format) != FSC_SAMPLE_F32 && (white > most || white != floorf(white))) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s: --white %g is not one of its values, which are whole and at most %g",
                        name, (double)white, (double)most);
    }
    if (white > 0) {
        picture->units.range = (fsc_range){0, white};
    }
    return FSC_OK;
}

void image_destroy(image *picture)
{
    if (!picture->borrowed) {
        fsc_frame_destroy(&picture->frame);
    }
    picture->frame = (fsc_frame){0};
    picture->borrowed = false;
}

enum { SPACED_SIZE = 16 };

/* A name's extension as the tables list them: in lower case, between spaces. */
static bool space_extension(const char *path, char spaced[SPACED_SIZE])
{
    const char *extension = os_path_extension(path);
    if (strchr(extension, ' ') || snprintf(spaced, SPACED_SIZE, " %s ", extension) >= SPACED_SIZE) {
        return false;
    }
    for (char *letter = spaced; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return true;
}

static const decoder *decoder_with_extension(const char *spaced)
{
    int index = 0;
    while (decoder_at(index) && !strstr(decoder_at(index)->extensions, spaced)) {
        index++;
    }
    return decoder_at(index);
}

bool image_has_known_extension(const char *path)
{
    char spaced[SPACED_SIZE];
    return space_extension(path, spaced) &&
           (decoder_with_extension(spaced) || unsupported_format_has_extension(spaced));
}

bool image_has_video_extension(const char *path)
{
    char spaced[SPACED_SIZE];
    const decoder *reader = space_extension(path, spaced) ? decoder_with_extension(spaced) : NULL;
    return reader && reader->module == &module_ffmpeg;
}

fsc_status image_list_folder(const char *folder, path_list *list, fsc_error *error)
{
    return folder_list_files(folder, image_has_known_extension, list, error);
}
