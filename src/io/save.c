#include "io/save.h"

#include "io/common/pixels.h"
#include "io/encoders/table.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "platform/files/path.h"
#include "platform/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEM_BYTES = 200 };

struct save_stack {
    const char *name; /* for messages */
    const encoder *writer;
    bool awaits_stream; /* the output is a pipe or a device, and is not open yet */
    save_options options;
    encoding job;
    buffer file;
};

/* The first extension of each format that holds all of `needs`, such as "png, tif and ppm". */
static void list_extensions(unsigned needs, char *text, size_t size)
{
    const char *last = NULL;
    size_t used = 0;
    for (int index = 0; encoder_at(index) && used < size; index++) {
        if ((encoder_at(index)->holds & needs) == needs) {
            if (last) {
                used += (size_t)snprintf(text + used, size - used, "%s%s", used ? ", " : "", last);
            }
            last = encoder_at(index)->extensions[0];
        }
    }
    if (used < size) {
        snprintf(text + used, size - used, "%s%s", used ? " and " : "", last ? last : "none");
    }
}

/* `need` is one of the HOLDS flags, and `what` names it. */
static fsc_status require(const char *name, const encoder *writer, unsigned need, const char *what,
                          fsc_error *error)
{
    if (writer->holds & need) {
        return FSC_OK;
    }
    char others[100];
    list_extensions(need, others, sizeof others);
    return fsc_fail(error, FSC_ERROR_CONFIG, "cannot write %s: %s cannot hold %s; %s can", name,
                    writer->format, what, others);
}

static fsc_status choose_encoder(const char *path, const save_options *options,
                                 const encoder **chosen, fsc_error *error)
{
    bool named = options && options->format;
    const char *extension = named ? options->format : os_path_extension(path);
    *chosen = *extension || named ? encoder_find(extension) : encoder_at(0);
    if (!*chosen) {
        char known[100];
        list_extensions(0, known, sizeof known);
        return fsc_fail(error, FSC_ERROR_CONFIG, "cannot write %s: '%s' is not one of %s", path,
                        extension, known);
    }
    fsc_error cause = {0};
    if (encoder_load(*chosen, &cause) != FSC_OK) {
        return fsc_fail(error, cause.status, "cannot write %s: %s", path, cause.message);
    }
    if (!(*chosen)->encode) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "cannot write %s: this build was made without %s, which %s needs", path,
                        (*chosen)->library, (*chosen)->format);
    }
    return options && options->depth == SAVE_DEPTH_BILEVEL
               ? require(path, *chosen, HOLDS_BILEVEL, "1-bit samples", error)
               : FSC_OK;
}

static fsc_status check_sample(const char *name, const encoder *writer, fsc_sample sample,
                               fsc_error *error)
{
    static const char *const names[] = {"8-bit samples", "16-bit samples", "float samples"};
    return require(name, writer, 1U << sample, names[sample], error);
}

static fsc_status check_frame(const char *name, const encoder *writer, const fsc_frame *frame,
                              fsc_error *error)
{
    int most = writer->most_side ? writer->most_side : FSC_MAX_SIDE;
    if (frame->width > most || frame->height > most) {
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "cannot write %s: %dx%d is past %s's limit of %d pixels a side", name,
                        frame->width, frame->height, writer->format, most);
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

fsc_status save_check_sample(const char *path, const save_options *options, fsc_sample sample,
                             fsc_error *error)
{
    const encoder *writer = NULL;
    const fsc_status status = choose_encoder(path, options, &writer, error);
    return status == FSC_OK ? check_sample(path, writer, sample, error) : status;
}

fsc_status save_check_size(const char *path, const save_options *options, const fsc_frame *frame,
                           fsc_error *error)
{
    const encoder *writer = NULL;
    const fsc_status status = choose_encoder(path, options, &writer, error);
    return status == FSC_OK ? check_frame(path, writer, frame, error) : status;
}

bool save_holds(const char *path, const save_options *options, fsc_sample sample)
{
    return save_check_sample(path, options, sample, NULL) == FSC_OK;
}

bool save_keeps_depth_by_default(const char *path, const save_options *options)
{
    const encoder *writer = NULL;
    return choose_encoder(path, options, &writer, NULL) == FSC_OK && writer->keeps_depth;
}

bool save_is_video(const char *path, const save_options *options)
{
    const encoder *writer =
        encoder_find(options && options->format ? options->format : os_path_extension(path));
    return writer && writer->module == &module_ffmpeg;
}

bool save_ignores_quality(const char *path, const save_options *options)
{
    const encoder *writer = NULL;
    return options->quality > 0 && choose_encoder(path, options, &writer, NULL) == FSC_OK &&
           !writer->takes_quality;
}

/* Until the job is given an output, the file stays in memory. */
static void begin(save_stack *stack, const char *name, const encoder *writer,
                  const save_options *options)
{
    *stack = (save_stack){.name = name,
                          .writer = writer,
                          .options = options ? *options : (save_options){0},
                          .job = {.format = writer->format, .page_count = 1, .file = &stack->file}};
}

static void end(save_stack *stack)
{
    if (stack->job.state) {
        stack->writer->close(stack->job.state);
    }
    os_output_close(stack->job.output);
    buffer_destroy(&stack->file);
}

fsc_status save_stack_open(const char *path, const save_options *options, save_stack **stack,
                           fsc_error *error)
{
    const encoder *writer = NULL;
    *stack = NULL;
    fsc_status status = choose_encoder(path, options, &writer, error);
    if (!writer || status != FSC_OK) {
        return status;
    }
    save_stack *made = malloc(sizeof *made);
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "cannot write %s: out of memory", path);
    }
    begin(made, path, writer, options);
    made->awaits_stream = file_is_stream(path);
    status = made->awaits_stream ? FSC_OK : os_output_open(path, &made->job.output, error);
    if (status == FSC_OK) {
        *stack = made;
    } else {
        save_stack_abandon(made);
    }
    return status;
}

fsc_status save_stack_set_page_count(save_stack *stack, int page_count, fsc_error *error)
{
    stack->job.page_count = page_count;
    return page_count > 1 ? require(stack->name, stack->writer, HOLDS_PAGES, "several pages", error)
                          : FSC_OK;
}

static fsc_status check_page(const save_stack *stack, const fsc_frame *frame, fsc_error *error)
{
    const encoding *job = &stack->job;
    fsc_layout layout = fsc_format_layout(frame->format);
    fsc_sample sample = fsc_format_sample(frame->format);
    bool suits = (layout == FSC_LAYOUT_GREY || layout == FSC_LAYOUT_RGBA) &&
                 (job->options.depth == SAVE_DEPTH_FRAME || sample == FSC_SAMPLE_U8);
    if (!suits || job->page > job->page_count) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "cannot write %s: a frame of %s does not suit page %d of %d", stack->name,
                        fsc_format_name(frame->format), job->page, job->page_count);
    }
    if (stack->writer->grey_only && !pixels_are_all_grey(frame)) {
        return fsc_fail(
            error, FSC_ERROR_CONFIG,
            "cannot write %s: %s holds no colour; add grayscale to the chain, or write ppm",
            stack->name, stack->writer->format);
    }
    fsc_status status = check_sample(stack->name, stack->writer, sample, error);
    return status == FSC_OK ? check_frame(stack->name, stack->writer, frame, error) : status;
}

static fsc_status open_stream(save_stack *stack, fsc_error *error)
{
    const bool awaited = stack->awaits_stream;
    stack->awaits_stream = false;
    return awaited ? os_output_open(stack->name, &stack->job.output, error) : FSC_OK;
}

fsc_status save_stack_add(save_stack *stack, const fsc_frame *frame, const save_options *options,
                          notes *save_notes, fsc_error *error)
{
    encoding *job = &stack->job;
    job->options = options ? *options : stack->options;
    job->page++;
    fsc_status status = check_page(stack, frame, error);
    status = status == FSC_OK ? open_stream(stack, error) : status;
    if (status != FSC_OK) {
        return status;
    }
    fsc_frame page = *frame;
    page.opaque = page.opaque || fsc_frame_scan_opaque(&page);
    fsc_error cause = {0};
    job->frame = &page;
    job->notes = save_notes;
    job->error = &cause;
    status = stack->writer->encode(job);
    if (status == FSC_OK || stack->file.failed) {
        status = encoding_flush(job);
    }
    job->frame = NULL;
    job->error = NULL;
    if (status != FSC_OK) {
        return job->write_failed
                   ? fsc_fail(error, status, "%s", cause.message)
                   : fsc_fail(error, status, "cannot write %s: %s", stack->name, cause.message);
    }
    if (!page.opaque && !(stack->writer->holds & HOLDS_ALPHA)) {
        notes_add(save_notes, "%s has no transparency, so the picture was put on white",
                  stack->writer->format);
    }
    return FSC_OK;
}

fsc_status save_stack_add_encoded(save_stack *stack, const uint8_t *bytes, size_t size,
                                  fsc_error *error)
{
    stack->job.page++;
    const fsc_status status = open_stream(stack, error);
    return status == FSC_OK ? os_output_write(stack->job.output, bytes, size, error) : status;
}

fsc_status save_stack_finish(save_stack *stack, fsc_error *error)
{
    const encoding *job = &stack->job;
    fsc_status status =
        job->page == job->page_count
            ? os_output_commit(job->output, NULL, error)
            : fsc_fail(error, FSC_ERROR_ARGUMENT, "cannot write %s: it has %d of its %d pages",
                       stack->name, job->page, job->page_count);
    save_stack_abandon(stack);
    return status;
}

void save_stack_abandon(save_stack *stack)
{
    if (stack) {
        end(stack);
        free(stack);
    }
}

fsc_status save_image(const char *path, const fsc_frame *frame, const save_options *options,
                      notes *save_notes, fsc_error *error)
{
    save_stack *stack = NULL;
    fsc_status status = save_stack_open(path, options, &stack, error);
    if (stack && (status = save_stack_add(stack, frame, NULL, save_notes, error)) == FSC_OK) {
        return save_stack_finish(stack, error);
    }
    save_stack_abandon(stack);
    return status;
}

/* Leaves room in a file's name for the number, and cuts between two characters. */
static int usable_length(const char *stem)
{
    size_t length = strlen(stem);
    return (int)(length > MOST_STEM_BYTES ? os_utf8_boundary(stem, MOST_STEM_BYTES) : length);
}

fsc_status save_numbered_bytes(const char *folder, const char *stem, const char *extension,
                               const void *bytes, size_t size, char **path, fsc_error *error)
{
    *path = NULL;
    fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    for (int number = 1; status == FSC_OK && !*path; number++) {
        char *name = os_path_format("%.*s-%03d.%s", usable_length(stem), stem, number, extension);
        char *tried = name ? os_path_join(folder ? folder : "", name) : NULL;
        bool taken = false;
        status = tried ? file_write_new(tried, bytes, size, &taken, error)
                       : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
        if (status == FSC_OK && !taken) {
            *path = tried;
        } else {
            free(tried);
        }
        free(name);
    }
    return status;
}

fsc_status save_numbered(const char *folder, const char *stem, const fsc_frame *frame,
                         const save_options *options, char **path, fsc_error *error)
{
    const char *extension = options && options->format ? options->format : "png";
    const encoder *writer = NULL;
    *path = NULL;
    fsc_status status = choose_encoder(stem, &(save_options){.format = extension}, &writer, error);
    if (!writer) {
        return status;
    }
    save_stack stack;
    begin(&stack, stem, writer, options);
    if (status == FSC_OK) {
        status = save_stack_add(&stack, frame, NULL, NULL, error);
    }
    if (status == FSC_OK) {
        status = save_numbered_bytes(folder, stem, extension, stack.file.bytes, stack.file.size,
                                     path, error);
    }
    end(&stack);
    return status;
}
