#include "io/decoders/colour.h"

#include "io/common/bytes.h"

#include <stdlib.h>
#include <string.h>

#if IO_WITH_LCMS
#include <lcms2.h>
#endif

static size_t pixel_count(const fsc_frame *frame)
{
    return (size_t)frame->width * (size_t)frame->height;
}

#if IO_WITH_LCMS

static cmsHTRANSFORM make_transform(cmsHPROFILE profile, cmsUInt32Number layout,
                                    cmsUInt32Number flags)
{
    cmsHPROFILE standard = cmsCreate_sRGBProfile();
    if (!standard) {
        return NULL;
    }
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, layout, standard, TYPE_RGBA_8, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(standard);
    return transform;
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
    cmsHTRANSFORM transform = make_transform(profile, TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE);
    if (!transform) {
        return false;
    }
    cmsDoTransform(transform, before, after, COUNT);
    cmsDeleteTransform(transform);
    for (int index = 0; index < COUNT * 4; index++) {
        if (abs(before[index / 4][index % 4] - after[index / 4][index % 4]) > 1) {
            return false;
        }
    }
    return true;
}

/* lcms leaves the fourth byte alone: alpha stays, and so does black ink. */
static bool convert_colours(fsc_frame *frame, cmsHPROFILE profile, cmsUInt32Number layout)
{
    cmsHTRANSFORM transform = make_transform(profile, layout, 0);
    if (!transform) {
        return false;
    }
    uint8_t *pixels = frame->pixels;
    size_t count = pixel_count(frame);
    cmsDoTransform(transform, pixels, pixels, (cmsUInt32Number)count);
    cmsDeleteTransform(transform);
    for (size_t index = 0; layout == TYPE_CMYK_8 && index < count; index++) {
        pixels[4 * index + 3] = 255;
    }
    return true;
}

static bool is_grey(const fsc_frame *frame)
{
    const uint8_t *pixel = frame->pixels;
    for (size_t left = pixel_count(frame); left > 0; left--, pixel += 4) {
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) {
            return false;
        }
    }
    return true;
}

static bool convert_greys(fsc_frame *frame, cmsHPROFILE profile)
{
    uint8_t levels[256];
    uint8_t table[256][4];
    for (int level = 0; level < 256; level++) {
        levels[level] = (uint8_t)level;
    }
    cmsHTRANSFORM transform = make_transform(profile, TYPE_GRAY_8, cmsFLAGS_NOOPTIMIZE);
    if (!transform) {
        return false;
    }
    cmsDoTransform(transform, levels, table, 256);
    cmsDeleteTransform(transform);
    uint8_t *pixel = frame->pixels;
    for (size_t left = pixel_count(frame); left > 0; left--, pixel += 4) {
        memset(pixel, table[pixel[0]][1], 3);
    }
    return true;
}

static bool apply_profile(fsc_frame *frame, bool cmyk, const buffer *bytes, notes *list)
{
    bool converted = false;
    cmsHPROFILE profile = cmsOpenProfileFromMem(bytes->bytes, (cmsUInt32Number)bytes->size);
    if (profile) {
        if (cmyk) {
            converted = convert_colours(frame, profile, TYPE_CMYK_8);
        } else if (cmsGetColorSpace(profile) == cmsSigGrayData) {
            converted = is_grey(frame) && convert_greys(frame, profile);
        } else {
            converted = is_srgb(profile) || convert_colours(frame, profile, TYPE_RGBA_8);
        }
        cmsCloseProfile(profile);
    }
    if (!converted) {
        notes_add(list, "its ICC profile is damaged or does not suit it, and was ignored");
    }
    return converted;
}

bool colour_convert_lab(const uint16_t *lab, fsc_frame *frame)
{
    cmsHPROFILE profile = cmsCreateLab2Profile(NULL);
    if (!profile) {
        return false;
    }
    cmsHTRANSFORM transform = make_transform(profile, TYPE_Lab_16, 0);
    cmsCloseProfile(profile);
    if (!transform) {
        return false;
    }
    cmsDoTransform(transform, lab, frame->pixels, (cmsUInt32Number)pixel_count(frame));
    cmsDeleteTransform(transform);
    return true;
}

#else

bool colour_convert_lab(const uint16_t *lab, fsc_frame *frame)
{
    (void)lab;
    (void)frame;
    return false;
}

static bool apply_profile(fsc_frame *frame, bool cmyk, const buffer *bytes, notes *list)
{
    (void)frame;
    if (cmyk || !(BYTES_FIND(bytes->bytes, bytes->size, "sRGB") ||
                  BYTES_FIND(bytes->bytes, bytes->size, "s\0R\0G\0B"))) {
        notes_add(list, "its ICC profile was ignored, as this build was made without lcms2");
    }
    return false;
}

#endif

/* With no profile, each ink is taken to block its share of the light. */
static void mix_inks(fsc_frame *frame)
{
    uint8_t *pixel = frame->pixels;
    for (size_t left = pixel_count(frame); left > 0; left--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)(((255 - pixel[channel]) * (255 - pixel[3]) + 127) / 255);
        }
        pixel[3] = 255;
    }
}

fsc_status colour_convert(decoding *job)
{
    fsc_frame *frame = &job->result->frame;
    if (job->profile.failed) {
        return decoding_out_of_memory(job);
    }
    bool converted = !job->options.as_stored && job->profile.size > 0 &&
                     frame->format == FSC_FORMAT_RGBA8 &&
                     apply_profile(frame, job->cmyk, &job->profile, &job->result->notes);
    if (job->cmyk && !converted) {
        mix_inks(frame);
    }
    return FSC_OK;
}
