#include "viewer/render/profile.h"

#include "viewer/render/readback.h"

#include <math.h>
#include <stdlib.h>

/* Each read waits for the GPU, so one takes in as many samples as fit in this many pixels. */
enum { PIXELS_AT_ONCE = 4096 };
/* A change of geometry may leave the line's ends far outside the result. */
enum { MOST_SAMPLES = FSC_MAX_SIDE };

typedef struct profile_side {
    display_side side;
    const fsc_gl_image *image;
    const value_summary *values;
    transform to_source; /* from the result */
} profile_side;

static bool find_pixel(const profile_side *side, const profile_sample *sample, view_area *pixel)
{
    *pixel = (view_area){0, 0, 1, 1};
    return side->image && geometry_find_pixel(&side->values->geometry,
                                              transform_apply(side->to_source, sample->position),
                                              &pixel->x, &pixel->y);
}

static view_area around_both(view_area first, view_area second)
{
    view_area both = {.x = (int)fmin(first.x, second.x), .y = (int)fmin(first.y, second.y)};
    both.width = (int)fmax(first.x + first.width, second.x + second.width) - both.x;
    both.height = (int)fmax(first.y + first.height, second.y + second.height) - both.y;
    return both;
}

static float shown_value(const float pixel[4], display_channel channel, const fsc_units *units)
{
    const float value =
        channel == CHANNEL_ALL ? (float)values_luma(pixel) : pixel[channel - CHANNEL_RED];
    return units->has_no_data && value == units->no_data && channel != CHANNEL_ALPHA ? NAN : value;
}

/* Reads the samples from `first` that one rectangle holds, and returns the one after them. */
static int read_stretch(line_profile *self, const profile_side *side, int first)
{
    view_area area, pixel;
    if (!find_pixel(side, &self->samples[first], &area)) {
        self->samples[first].values[side->side] = NAN;
        return first + 1;
    }
    int end = first + 1;
    for (; end < self->count && find_pixel(side, &self->samples[end], &pixel); end++) {
        const view_area grown = around_both(area, pixel);
        if ((int64_t)grown.width * grown.height > PIXELS_AT_ONCE) {
            break;
        }
        area = grown;
    }
    float pixels[PIXELS_AT_ONCE][4];
    readback_area(side->image, area, pixels);
    for (int i = first; i < end; i++) {
        find_pixel(side, &self->samples[i], &pixel);
        self->samples[i].values[side->side] =
            shown_value(pixels[(pixel.y - area.y) * area.width + pixel.x - area.x], self->channel,
                        &side->values->units);
    }
    return end;
}

static void place_samples(line_profile *self)
{
    const view_point start = self->ends[0];
    const view_point span = {self->ends[1].x - start.x, self->ends[1].y - start.y};
    const int count = (int)fmin(round(fmax(fabs(span.x), fabs(span.y))) + 1, MOST_SAMPLES);
    free(self->samples);
    self->samples = calloc((size_t)count, sizeof *self->samples);
    self->count = self->samples ? count : 0;
    for (int i = 0; i < self->count; i++) {
        const double share = i / fmax(count - 1, 1);
        self->samples[i].position = (view_point){floor(start.x + share * span.x + 1e-6) + 0.5,
                                                 floor(start.y + share * span.y + 1e-6) + 0.5};
    }
}

void profile_update(line_profile *self, const workbench *bench, const preview_output *output)
{
    view_point ends[2];
    if (!workbench_line(bench, ends)) {
        profile_destroy(self);
        return;
    }
    const display_channel channel = display_shown_channel(&bench->display);
    if (self->samples && self->texture_revision == output->texture_revision &&
        self->channel == channel && view_point_equal(self->ends[0], ends[0]) &&
        view_point_equal(self->ends[1], ends[1])) {
        return;
    }
    *self = (line_profile){self->samples, 0, {ends[0], ends[1]}, channel, output->texture_revision};
    place_samples(self);
    for (display_side each = 0; each < SIDE_COUNT; each++) {
        const profile_side side = {each, each == SIDE_RESULT ? output->result : output->original,
                                   &output->values[each],
                                   output->values[SIDE_RESULT].geometry.to_source};
        for (int next = 0; next < self->count;) {
            next = read_stretch(self, &side, next);
        }
    }
    messages_trace("profile of %d", self->count);
}

void profile_destroy(line_profile *self)
{
    free(self->samples);
    *self = (line_profile){0};
}
