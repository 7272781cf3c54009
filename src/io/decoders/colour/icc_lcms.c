/* lcms2 converts 8 bits through its own tables. Those for 16 bits are coarse, so deeper samples go
 * through its floats: a pixel at a time or, where the profile allows, a level at a time. */
#include "io/common/pixels.h"
#include "io/decoders/colour/icc.h"
#include "io/decoders/colour/light.h"

#include <lcms2.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* These functions return this for a profile that is damaged or does not suit the picture. */
#define UNUSABLE FSC_ERROR_UNSUPPORTED

static cmsHTRANSFORM make_transform(cmsHPROFILE profile, cmsUInt32Number from, cmsUInt32Number to,
                                    cmsUInt32Number flags)
{
    cmsHPROFILE standard = cmsCreate_sRGBProfile();
    if (!standard) {
        return NULL;
    }
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, from, standard, to, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(standard);
    return transform;
}

/* False if the profile does not allow it. lcms leaves the fourth sample of each result alone. */
static bool transform_once(cmsHPROFILE profile, cmsUInt32Number from, cmsUInt32Number to,
                           cmsUInt32Number flags, const void *before, void *after, size_t count)
{
    cmsHTRANSFORM transform = make_transform(profile, from, to, flags);
    if (transform) {
        cmsDoTransform(transform, before, after, (cmsUInt32Number)count);
        cmsDeleteTransform(transform);
    }
    return transform != NULL;
}

/* Most profiles are some maker's sRGB. Converting those would only add rounding, and time. */
static bool is_srgb(cmsHPROFILE profile)
{
    enum { STEPS = 6, CUBE = STEPS * STEPS * STEPS, GREYS = 52, COUNT = CUBE + GREYS };
    uint8_t before[COUNT][4] = {{0}};
    uint8_t after[COUNT][4] = {{0}};
    for (int index = 0; index < COUNT; index++) {
        for (int channel = 0, rest = index; channel < 3; channel++, rest /= STEPS) {
            int level = index < CUBE ? 30 + rest % STEPS * 45 : (index - CUBE) * 5;
            before[index][channel] = (uint8_t)level;
        }
    }
    bool same = transform_once(profile, TYPE_RGBA_8, TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE, before,
                               after, COUNT);
    for (int index = 0; same && index < COUNT * 4; index++) {
        same = abs(before[index / 4][index % 4] - after[index / 4][index % 4]) <= 1;
    }
    return same;
}

static bool convert_grey_bytes(const fsc_frame *frame, cmsHPROFILE profile)
{
    uint8_t levels[256];
    uint8_t table[256][4];
    for (int level = 0; level < 256; level++) {
        levels[level] = (uint8_t)level;
    }
    if (!transform_once(profile, TYPE_GRAY_8, TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE, levels, table,
                        256)) {
        return false;
    }
    uint8_t *samples = frame->pixels;
    for (size_t index = 0, end = frame->stride * (size_t)frame->height,
                alpha = pixels_are_grey(frame) ? 4 : 3;
         index < end; index++) {
        samples[index] = index % 4 == alpha ? samples[index] : table[samples[index]][1];
    }
    return true;
}

/* Takes 1, 3 or 4 floats a pixel, as the profile has channels, and gives 3. */
static cmsHTRANSFORM make_float_transform(cmsHPROFILE profile, size_t channels)
{
    cmsUInt32Number layout = channels == 1   ? TYPE_GRAY_FLT
                             : channels == 3 ? TYPE_RGB_FLT
                                             : TYPE_CMYK_FLT;
    return make_transform(profile, layout, TYPE_RGB_FLT, cmsFLAGS_NOOPTIMIZE);
}

static void convert_each_pixel(const image *picture, cmsHTRANSFORM transform, size_t inputs)
{
    const fsc_frame *frame = &picture->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    fsc_range range = fsc_format_range(frame->format, &picture->units);
    float span = range.white - range.black;
    float unit = inputs == 4 ? 100 : 1; /* lcms takes inks in percent */
    size_t channels = pixels_are_grey(frame) ? 1 : 4;
    for (size_t first = 0, end = channels * pixels_count(frame); first < end; first += channels) {
        if (!light_is_data(picture, sample, first, inputs)) {
            continue;
        }
        float before[4];
        float after[3];
        for (size_t index = 0; index < inputs; index++) {
            before[index] =
                (pixels_get(frame->pixels, sample, first + index) - range.black) / span * unit;
        }
        cmsDoTransform(transform, before, after, 1);
        for (size_t index = 0; index < channels && index < 3; index++) {
            float share = after[inputs == 1 ? 1 : index];
            share = sample == FSC_SAMPLE_F32 ? share : fminf(share, 1);
            pixels_set(frame->pixels, sample, first + index, range.black + share * span);
        }
    }
}

/* Finds a profile's curves and matrix from what it does to one channel at a time. */
typedef struct probe {
    cmsHTRANSFORM transform;
    size_t inputs;
    float primaries[3][3]; /* the light of each channel alone, at its brightest */
} probe;

static float light_of(const probe *profile, int channel, float sample, int output)
{
    float before[3] = {0};
    float after[3];
    before[profile->inputs == 1 ? 0 : channel] = sample;
    cmsDoTransform(profile->transform, before, after, 1);
    return light_from_srgb(after[profile->inputs == 1 ? 1 : output]);
}

/* Measures a channel in the output that it moves most. */
static float probe_curve(const void *data, int channel, float sample)
{
    const probe *profile = data;
    const float *primary = profile->primaries[channel];
    int output = primary[1] > primary[0];
    output = primary[2] > primary[output] ? 2 : output;
    return light_of(profile, channel, sample, output) /
           (profile->inputs == 1 ? 1 : primary[output]);
}

static fsc_status convert_each_level(const decoding *job, cmsHTRANSFORM transform, size_t inputs)
{
    probe profile = {.transform = transform, .inputs = inputs};
    light_model model = {.curve = probe_curve, .data = &profile};
    for (int channel = 0; channel < 3; channel++) {
        for (int output = 0; output < 3; output++) {
            profile.primaries[channel][output] = light_of(&profile, channel, 1, output);
            model.matrix[output][channel] =
                inputs == 1 ? (float)(output == channel) : profile.primaries[channel][output];
        }
    }
    return light_convert(job, &model);
}

static fsc_status convert_deep(const decoding *job, cmsHPROFILE profile, size_t inputs)
{
    enum { FEW_PIXELS = 3 << 16 }; /* as many as the tables have entries */
    const fsc_frame *frame = &job->result->frame;
    cmsHTRANSFORM transform = make_float_transform(profile, inputs);
    if (!transform) {
        return UNUSABLE;
    }
    bool separable = inputs == 1 || (cmsIsMatrixShaper(profile) &&
                                     !cmsIsCLUT(profile, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT));
    fsc_status status = FSC_OK;
    if (separable && fsc_format_sample(frame->format) != FSC_SAMPLE_F32 &&
        pixels_count(frame) > FEW_PIXELS) {
        status = convert_each_level(job, transform, inputs);
    } else {
        convert_each_pixel(job->result, transform, inputs);
    }
    cmsDeleteTransform(transform);
    return status;
}

/* A profile for colour may give a grey picture a tint. */
static fsc_status widen_to_rgba(const decoding *job)
{
    const fsc_frame *grey = &job->result->frame;
    fsc_sample sample = fsc_format_sample(grey->format);
    float full = fsc_format_range(grey->format, NULL).white;
    fsc_frame wide;
    fsc_status status =
        fsc_frame_create_as(NULL, grey->width, grey->height, fsc_format_of(FSC_LAYOUT_RGBA, sample),
                            FSC_MEMORY_HOST, &wide, job->error);
    if (status != FSC_OK) {
        return status;
    }
    for (size_t index = 0, end = 4 * pixels_count(grey); index < end; index++) {
        pixels_set(wide.pixels, sample, index,
                   index % 4 == 3 ? full : pixels_get(grey->pixels, sample, index / 4));
    }
    decoding_replace_frame(job, wide);
    return FSC_OK;
}

static fsc_status apply(decoding *job, cmsHPROFILE profile)
{
    const fsc_frame *frame = &job->result->frame;
    bool bytes =
        fsc_format_sample(frame->format) == FSC_SAMPLE_U8 && job->result->units.range.white == 0;
    cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    if (!job->cmyk && space == cmsSigGrayData) {
        if (!pixels_are_all_grey(frame)) {
            return UNUSABLE;
        }
        return !bytes                               ? convert_deep(job, profile, 1)
               : convert_grey_bytes(frame, profile) ? FSC_OK
                                                    : UNUSABLE;
    }
    if (!job->cmyk && is_srgb(profile)) {
        return FSC_OK;
    }
    if (pixels_are_grey(frame)) {
        job->grey = true;
        fsc_status status = space == cmsSigRgbData ? widen_to_rgba(job) : UNUSABLE;
        if (status != FSC_OK) {
            return status;
        }
    }
    if (!bytes) {
        return convert_deep(job, profile, job->cmyk ? 4 : 3);
    }
    return transform_once(profile, job->cmyk ? TYPE_CMYK_8 : TYPE_RGBA_8, TYPE_RGBA_8, 0,
                          frame->pixels, frame->pixels, pixels_count(frame))
               ? FSC_OK
               : UNUSABLE;
}

fsc_status icc_convert(decoding *job, bool *converted)
{
    cmsHPROFILE profile =
        cmsOpenProfileFromMem(job->profile.bytes, (cmsUInt32Number)job->profile.size);
    fsc_status status = UNUSABLE;
    if (profile) {
        status = apply(job, profile);
        cmsCloseProfile(profile);
    }
    *converted = status == FSC_OK;
    if (status != UNUSABLE) {
        return status;
    }
    notes_add(&job->result->notes,
              "its ICC profile is damaged or does not suit it, and was ignored");
    return FSC_OK;
}

bool icc_is_srgb(const decoding *job)
{
    cmsHPROFILE profile =
        cmsOpenProfileFromMem(job->profile.bytes, (cmsUInt32Number)job->profile.size);
    if (!profile) {
        return false;
    }
    const bool same = cmsGetColorSpace(profile) == cmsSigRgbData && is_srgb(profile);
    cmsCloseProfile(profile);
    return same;
}

bool icc_convert_lab(const uint16_t *lab, fsc_frame *frame)
{
    cmsHPROFILE profile = cmsCreateLab2Profile(NULL);
    if (!profile) {
        return false;
    }
    bool deep = frame->format == FSC_FORMAT_RGBA16;
    bool converted =
        transform_once(profile, TYPE_Lab_16, deep ? TYPE_RGBA_16 : TYPE_RGBA_8,
                       deep ? cmsFLAGS_NOOPTIMIZE : 0, lab, frame->pixels, pixels_count(frame));
    cmsCloseProfile(profile);
    return converted;
}
