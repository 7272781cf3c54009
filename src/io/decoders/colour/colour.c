#include "io/decoders/colour/colour.h"

#include "io/common/pixels.h"
#include "io/decoders/colour/code_points.h"
#include "io/decoders/colour/icc.h"

/* With no profile, each ink is taken to block its share of the light. */
static void mix_inks(const image *picture)
{
    const fsc_frame *frame = &picture->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    fsc_range range = fsc_format_range(frame->format, &picture->units);
    double span = (double)range.white - range.black;
    for (size_t pixel = 0, end = 4 * pixels_count(frame); pixel < end; pixel += 4) {
        double share = (range.white - pixels_get(frame->pixels, sample, pixel + 3)) / span;
        for (size_t index = pixel; index < pixel + 3; index++) {
            double light = range.white - pixels_get(frame->pixels, sample, index);
            pixels_set(frame->pixels, sample, index, range.black + light * share);
        }
    }
}

/* The same in integers, for the CMYK JPEGs that printers use. It also makes them opaque. */
static void mix_ink_bytes(const fsc_frame *frame)
{
    uint8_t *pixel = frame->pixels;
    for (size_t left = pixels_count(frame); left > 0; left--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(((255 - pixel[channel]) * (255 - pixel[3]) + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static void make_opaque(const fsc_frame *frame)
{
    fsc_sample sample = fsc_format_sample(frame->format);
    float full = fsc_format_range(frame->format, NULL).white;
    for (size_t index = 3, end = 4 * pixels_count(frame); index < end; index += 4) {
        pixels_set(frame->pixels, sample, index, full);
    }
}

fsc_status colour_convert(decoding *job)
{
    bool wanted = !job->options.as_stored;
    bool converted = false;
    fsc_status status = FSC_OK;
    if (wanted && job->profile.failed) {
        status = decoding_out_of_memory(job);
    } else if (wanted && job->profile.size > 0) {
        status = icc_convert(job, &converted);
    } else if (wanted && !job->cmyk) {
        status = code_points_convert(job);
    }
    if (status != FSC_OK || !job->cmyk) {
        return status;
    }
    if (!converted && job->result->frame.format == FSC_FORMAT_RGBA8) {
        mix_ink_bytes(&job->result->frame);
        return FSC_OK;
    }
    if (!converted) {
        mix_inks(job->result);
    }
    make_opaque(&job->result->frame);
    return FSC_OK;
}
