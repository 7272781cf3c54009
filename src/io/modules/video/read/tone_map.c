#include "io/modules/video/read/tone_map.h"

#include "io/common/pixels.h"
#include "io/decoders/colour/code_points.h"
#include "io/decoders/colour/light.h"
#include "io/modules/video/common/bands.h"

#include <stdlib.h>
#include <string.h>

/* sRGB's curve is nearly straight over the square root of light. */
enum { ROOT_STEPS = 1 << 14 };

/* In whites of paper, which is 203 cd/m2. */
static const double KNEE = 0.5;
static const double PEAK = 1000.0 / 203;
/* What a display of that peak raises HLG's scene light to, by ITU-R BT.2100. */
static const double HLG_GAMMA = 1.2;

struct tone_map {
    code_points space;
    uint32_t white;
    float matrix[3][3];
    uint16_t encoded[ROOT_STEPS + 1];
    struct {
        float light;
        float gain; /* for a pixel whose brightest channel is this: one gain keeps its hue */
    } levels[];
};

typedef struct mapping {
    const tone_map *tables;
    const fsc_frame *frame;
} mapping;

bool tone_map_is_needed(code_points space)
{
    return space.transfer == TRANSFER_PQ || space.transfer == TRANSFER_HLG;
}

/* Reinhard's curve with a white point, above the knee. */
static double compress(double light)
{
    const double above = (light - KNEE) / (1 - KNEE);
    const double top = (PEAK - KNEE) / (1 - KNEE);
    return light <= KNEE
               ? light
               : fmin(KNEE + (1 - KNEE) * above * (1 + above / top / top) / (1 + above), 1);
}

static tone_map *make_tables(code_points space, uint32_t white)
{
    tone_map *self = malloc(sizeof *self + (white + 1) * sizeof *self->levels);
    if (!self) {
        return NULL;
    }
    self->space = space;
    self->white = white;
    const void *matrix = code_points_matrix(space.primaries);
    memcpy(self->matrix, matrix ? matrix : code_points_matrix(PRIMARIES_SRGB), sizeof self->matrix);
    for (int step = 0; step <= ROOT_STEPS; step++) {
        const double root = (double)step / ROOT_STEPS;
        self->encoded[step] =
            (uint16_t)pixels_round(light_to_srgb(root * root) * (double)white, white);
    }
    for (uint32_t level = 0; level <= white; level++) {
        const float light = code_points_light(space.transfer, (float)level / (float)white);
        const double shown = space.transfer == TRANSFER_HLG ? pow(light, HLG_GAMMA) : light;
        self->levels[level].light = light;
        self->levels[level].gain = light > 0 ? (float)(compress(shown) / light) : 0;
    }
    return self;
}

static inline void map_pixel(const tone_map *self, uint32_t rgb[3])
{
    const uint32_t greater = rgb[0] > rgb[1] ? rgb[0] : rgb[1];
    const float gain = self->levels[greater > rgb[2] ? greater : rgb[2]].gain;
    const float red = self->levels[rgb[0]].light;
    const float green = self->levels[rgb[1]].light;
    const float blue = self->levels[rgb[2]].light;
    for (int channel = 0; channel < 3; channel++) {
        const float *weights = self->matrix[channel];
        const float light = gain * (weights[0] * red + weights[1] * green + weights[2] * blue);
        const float root = light >= 1 ? 1 : light > 0 ? sqrtf(light) : 0;
        rgb[channel] = self->encoded[(int)(root * ROOT_STEPS + 0.5F)];
    }
}

static bool map_band(const void *data, int top, int bottom)
{
    const mapping *work = data;
    const bool deep = work->tables->white > UINT8_MAX;
    const size_t channels = pixels_are_grey(work->frame) ? 1 : 4;
    const size_t row = channels * (size_t)work->frame->width;
    uint8_t *bytes = work->frame->pixels;
    uint16_t *words = work->frame->pixels;
    for (size_t first = (size_t)top * row; first < (size_t)bottom * row; first += channels) {
        uint32_t rgb[3];
        for (size_t channel = 0; channel < 3; channel++) {
            const size_t index = first + (channels > 1 ? channel : 0);
            const uint32_t level = deep ? words[index] : bytes[index];
            rgb[channel] = level < work->tables->white ? level : work->tables->white;
        }
        map_pixel(work->tables, rgb);
        for (size_t channel = 0; channel < 3 && channel < channels; channel++) {
            if (deep) {
                words[first + channel] = (uint16_t)rgb[channel];
            } else {
                bytes[first + channel] = (uint8_t)rgb[channel];
            }
        }
    }
    return true;
}

fsc_status tone_map_apply(const decoding *job, code_points space, tone_map **tables)
{
    const fsc_frame *frame = &job->result->frame;
    const uint32_t white = (uint32_t)fsc_format_range(frame->format, &job->result->units).white;
    const tone_map *kept = *tables;
    if (!kept || kept->white != white || kept->space.primaries != space.primaries ||
        kept->space.transfer != space.transfer) {
        free(*tables);
        *tables = make_tables(space, white);
    }
    return *tables && bands_run(map_band, &(mapping){*tables, frame}, frame->width, frame->height)
               ? FSC_OK
               : decoding_out_of_memory(job);
}
