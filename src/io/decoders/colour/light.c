#include "io/decoders/colour/light.h"

#include "io/common/pixels.h"

#include <math.h>
#include <stdlib.h>

/* sRGB's curve is nearly straight over the square root of light. With this many steps, a line
 * between two of them is within a tenth of a 16-bit level. */
enum { ROOT_STEPS = 4096 };

typedef struct conversion {
    const light_model *model;
    const image *picture;
    fsc_sample sample;
    fsc_range range;
    size_t colours;
    size_t levels; /* in each of the `curves`; 0 for floats, which have no table */
    float encoded[ROOT_STEPS + 2];
    float curves[];
} conversion;

float light_to_srgb(double light)
{
    return (float)(light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

float light_from_srgb(float sample)
{
    return sample <= 0.04045F ? sample / 12.92F : (float)pow((sample + 0.055) / 1.055, 2.4);
}

static float encode_clipped(const conversion *work, float light)
{
    float place = light >= 1 ? ROOT_STEPS : light > 0 ? sqrtf(light) * ROOT_STEPS : 0;
    const float *ends = work->encoded + (int)place;
    return ends[0] + (ends[1] - ends[0]) * (place - (float)(int)place);
}

static float curve_at(const conversion *work, size_t channel, float value)
{
    return work->model->curve(work->model->data, (int)channel,
                              (value - work->range.black) /
                                  (work->range.white - work->range.black));
}

static conversion *prepare(const image *picture, const light_model *model)
{
    const fsc_frame *frame = &picture->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    size_t colours = pixels_are_grey(frame) ? 1 : 3;
    size_t levels = sample == FSC_SAMPLE_F32 ? 0 : (size_t)1 << 8 * pixels_sample_bytes(sample);
    conversion *work = malloc(sizeof *work + colours * levels * sizeof *work->curves);
    if (!work) {
        return NULL;
    }
    *work = (conversion){model,   picture,
                         sample,  fsc_format_range(frame->format, &picture->units),
                         colours, .levels = levels};
    for (int step = 0; step < ROOT_STEPS + 2; step++) {
        work->encoded[step] = light_to_srgb((double)step * step / ROOT_STEPS / ROOT_STEPS);
    }
    for (size_t index = 0; index < colours * levels; index++) {
        work->curves[index] = curve_at(work, index / levels, (float)(index % levels));
    }
    return work;
}

bool light_is_data(const image *picture, fsc_sample sample, size_t first, size_t count)
{
    for (size_t index = first; index < first + count; index++) {
        float value = pixels_get(picture->frame.pixels, sample, index);
        if (!isfinite(value) || (picture->units.has_no_data && value == picture->units.no_data)) {
            return false;
        }
    }
    return true;
}

static void convert_pixel(const conversion *work, size_t first, void *target)
{
    float stored[3] = {0};
    for (size_t channel = 0; channel < work->colours; channel++) {
        float value = pixels_get(work->picture->frame.pixels, work->sample, first + channel);
        stored[channel] = work->levels ? work->curves[channel * work->levels + (size_t)value]
                                       : curve_at(work, channel, value);
    }
    for (size_t channel = 0; channel < work->colours; channel++) {
        const float *weights = work->model->matrix[channel];
        float light = work->colours == 1 ? stored[0]
                                         : weights[0] * stored[0] + weights[1] * stored[1] +
                                               weights[2] * stored[2];
        if (work->model->to_linear) {
            ((float *)target)[first + channel] = light;
        } else {
            float share = work->levels ? encode_clipped(work, light) : light_to_srgb(light);
            pixels_set(target, work->sample, first + channel,
                       work->range.black + share * (work->range.white - work->range.black));
        }
    }
}

/* Gives a frame of floats with the picture's colours unscaled, and its alpha from 0 to 1. */
static fsc_status copy_to_floats(const decoding *job, fsc_frame *floats)
{
    const fsc_frame *frame = &job->result->frame;
    fsc_status status =
        fsc_frame_create_as(NULL, frame->width, frame->height,
                            fsc_format_of(fsc_format_layout(frame->format), FSC_SAMPLE_F32),
                            FSC_MEMORY_HOST, floats, job->error);
    fsc_sample sample = fsc_format_sample(frame->format);
    float full = fsc_format_range(frame->format, NULL).white;
    size_t channels = pixels_are_grey(frame) ? 1 : 4;
    for (size_t index = 0; status == FSC_OK && index < channels * pixels_count(frame); index++) {
        float value = pixels_get(frame->pixels, sample, index);
        ((float *)floats->pixels)[index] = index % channels == 3 ? value / full : value;
    }
    return status;
}

fsc_status light_convert(const decoding *job, const light_model *model)
{
    image *picture = job->result;
    conversion *work = prepare(picture, model);
    if (!work) {
        return decoding_out_of_memory(job);
    }
    fsc_frame target = picture->frame;
    bool widens = model->to_linear && work->sample != FSC_SAMPLE_F32;
    fsc_status status = widens ? copy_to_floats(job, &target) : FSC_OK;
    size_t channels = work->colours == 1 ? 1 : 4;
    bool all_data = work->levels && !picture->units.has_no_data;
    for (size_t first = 0, end = channels * pixels_count(&target); status == FSC_OK && first < end;
         first += channels) {
        if (all_data || light_is_data(picture, work->sample, first, work->colours)) {
            convert_pixel(work, first, target.pixels);
        }
    }
    if (status == FSC_OK && widens) {
        decoding_replace_frame(job, target);
    }
    picture->units.linear = model->to_linear;
    picture->units.range = model->to_linear ? (fsc_range){0} : picture->units.range;
    free(work);
    return status;
}
