#include "io/decoders/finish.h"

#include "io/common/pixels.h"
#include "io/decoders/colour/colour.h"
#include "io/decoders/orientation.h"

#include <math.h>

static void divide_by_alpha(const image *picture)
{
    const fsc_frame *frame = &picture->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    fsc_range range = fsc_format_range(frame->format, &picture->units);
    double full = fsc_format_range(frame->format, NULL).white;
    for (size_t pixel = 0; pixel < 4 * pixels_count(frame); pixel += 4) {
        double alpha = pixels_get(frame->pixels, sample, pixel + 3);
        for (size_t index = pixel; index < pixel + 3 && alpha > 0 && alpha < full; index++) {
            double above_black = (double)pixels_get(frame->pixels, sample, index) - range.black;
            double value = range.black + above_black * full / alpha;
            pixels_set(frame->pixels, sample, index,
                       sample == FSC_SAMPLE_F32 ? value : fmin(value, range.white));
        }
    }
}

/* Keeps the first channel, in the same memory. */
static void narrow_to_grey(fsc_frame *frame)
{
    fsc_sample sample = fsc_format_sample(frame->format);
    size_t size = pixels_sample_bytes(sample);
    uint8_t *bytes = frame->pixels;
    for (size_t pixel = 0, count = pixels_count(frame); pixel < count; pixel++) {
        for (size_t byte = 0; byte < size; byte++) {
            bytes[pixel * size + byte] = bytes[4 * pixel * size + byte];
        }
    }
    frame->format = fsc_format_of(FSC_LAYOUT_GREY, sample);
    frame->stride = (size_t)frame->width * size;
}

static fsc_status turn_upright(const decoding *job)
{
    image *result = job->result;
    fsc_frame upright;
    fsc_status status = orientation_apply(&result->frame, job->orientation, &upright, job->error);
    if (status != FSC_OK) {
        return status;
    }
    decoding_replace_frame(job, upright);
    result->resolution = orientation_turn_resolution(result->resolution, job->orientation);
    return FSC_OK;
}

fsc_status finish_picture(decoding *job)
{
    fsc_frame *frame = &job->result->frame;
    if (job->premultiplied && !pixels_are_grey(frame)) {
        divide_by_alpha(job->result);
    }
    fsc_status status = colour_convert(job);
    if (status != FSC_OK) {
        return status;
    }
    frame->opaque = job->opaque || job->cmyk || fsc_frame_scan_opaque(frame);
    if (job->grey && frame->opaque && !pixels_are_grey(frame) && pixels_are_all_grey(frame)) {
        narrow_to_grey(frame);
    }
    bool turned = !job->options.as_stored && job->orientation >= 2 && job->orientation <= 8;
    return turned ? turn_upright(job) : FSC_OK;
}
