#include "cli/bench/input.h"

#include <string.h>

#include "cli/common/further_inputs.h"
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

static fsc_status convert(fsc_context *cpu, fsc_format format, fsc_input *input, fsc_error *error)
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

/* Makes `frame` of `picture`, at a size that is 0 for its own. */
static fsc_status fit(const fsc_frame *picture, int width, int height, fsc_frame *frame,
                      fsc_error *error)
{
    const fsc_status status =
        fsc_frame_create_as(NULL, width ? width : picture->width, height ? height : picture->height,
                            picture->format, FSC_MEMORY_HOST, frame, error);
    if (status == FSC_OK) {
        tile(picture, frame);
    }
    return status;
}

fsc_status bench_input_load(const invocation *call, fsc_context *cpu, bench_images *images,
                            fsc_error *error)
{
    const char *path = call->arguments.operands[0];
    int width = path ? 0 : USUAL_WIDTH;
    int height = path ? 0 : USUAL_HEIGHT;
    int format = 0;
    image picture = {0};
    if (arguments_size(&call->arguments, "size", &width, &height, error) ||
        read_format(&call->arguments, &format, error) ||
        further_inputs_load(call, images->chain, NULL, &images->further, error) ||
        command_load_image(call, path, &picture, error)) {
        return error->status;
    }
    fsc_input *source = &images->source;
    source->units = picture.units;
    fsc_status status = fit(&picture.frame, width, height, &source->frame, error);
    image_destroy(&picture);
    for (int index = 0; status == FSC_OK && width > 0 && index < images->further.count; index++) {
        fsc_frame loaded = images->further.inputs[index].frame;
        images->further.inputs[index].frame = (fsc_frame){0};
        status = fit(&loaded, width, height, &images->further.inputs[index].frame, error);
        fsc_frame_destroy(&loaded);
    }
    if (status == FSC_OK && format >= 0 && format != (int)source->frame.format) {
        status = convert(cpu, (fsc_format)format, source, error);
    }
    return status;
}
