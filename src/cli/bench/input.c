#include "cli/bench/input.h"

#include <string.h>

#include "cli/common/samples.h"

enum { USUAL_WIDTH = 3840, USUAL_HEIGHT = 2160, MOST_FORMATS = 64 };

/* -1 if none is given. */
static fsc_status read_format(const arguments *given, int *format, fsc_error *error)
{
    const char *names[MOST_FORMATS + 1] = {NULL};
    for (int index = 0; index < MOST_FORMATS; index++) {
        names[index] = fsc_format_name((fsc_format)index);
    }
    *format = -1;
    return arguments_choice(given, "format", names, format, error);
}

static int mirrored(int position, int length)
{
    position %= 2 * length;
    return position < length ? position : 2 * length - 1 - position;
}

/* Scaling would smooth the detail that some filters' times depend on, so the picture is cut, or
 * repeated in mirror images. */
static void tile(const fsc_frame *picture, fsc_frame *frame)
{
    const size_t bytes = fsc_format_pixel_bytes(frame->format);
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *from = samples_row(picture, mirrored(y, picture->height));
        uint8_t *to = (uint8_t *)frame->pixels + (size_t)y * frame->stride;
        for (int x = 0; x < frame->width; x++) {
            memcpy(to + (size_t)x * bytes, from + (size_t)mirrored(x, picture->width) * bytes,
                   bytes);
        }
    }
    frame->opaque = fsc_frame_scan_opaque(frame);
}

static fsc_status convert(fsc_context *cpu, fsc_format format, bench_input *input, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .source_units = input->units};
    fsc_frame source = input->frame;
    input->frame = (fsc_frame){0};
    if (fsc_format_sample(format) != fsc_format_sample(source.format)) {
        input->units = (fsc_units){0};
    }
    const bool failed = fsc_frame_create_as(NULL, source.width, source.height, format,
                                            FSC_MEMORY_HOST, &input->frame, error) ||
                        fsc_run(cpu, NULL, &source, &input->frame, &options, error);
    fsc_frame_destroy(&source);
    return failed ? error->status : FSC_OK;
}

fsc_status bench_input_load(const invocation *call, fsc_context *cpu, bench_input *input,
                            fsc_error *error)
{
    const char *path = call->arguments.operands[0];
    int width = path ? 0 : USUAL_WIDTH;
    int height = path ? 0 : USUAL_HEIGHT;
    int format = 0;
    image picture = {0};
    if (arguments_size(&call->arguments, "size", &width, &height, error) ||
        read_format(&call->arguments, &format, error) ||
        command_load_image(call, path, &picture, error)) {
        return error->status;
    }
    const fsc_frame *loaded = &picture.frame;
    fsc_status status =
        fsc_frame_create_as(NULL, width ? width : loaded->width, height ? height : loaded->height,
                            loaded->format, FSC_MEMORY_HOST, &input->frame, error);
    if (status == FSC_OK) {
        tile(loaded, &input->frame);
        input->units = picture.units;
    }
    image_destroy(&picture);
    if (status == FSC_OK && format >= 0 && format != (int)input->frame.format) {
        status = convert(cpu, (fsc_format)format, input, error);
    }
    return status;
}
