#include "viewer/model/own_units.h"

#include "viewer/common/text.h"

#include <math.h>

enum { GRAINS_IN_A_STEP = 5, MOST_DECIMALS = 15 };

static const fsc_range LEVELS = {0, 255};

static bool follows_image(const fsc_parameter *parameter, const value_summary *input)
{
    const bool is_levels =
        values_sample(input) == FSC_SAMPLE_U8 && range_equal(input->units.range, LEVELS);
    return parameter->scale == FSC_SCALE_OWN_UNITS ||
           (parameter->scale != FSC_SCALE_NONE && !is_levels);
}

bool own_units_follow_input(const fsc_chain *chain, int stage, const value_summary *input)
{
    const fsc_parameter *parameter;
    for (int index = 0; (parameter = fsc_chain_parameter(chain, stage, index)); index++) {
        if (follows_image(parameter, input)) {
            return true;
        }
    }
    return false;
}

/* The source stands in for an input that cannot be made. */
static value_summary describe_input(const workbench *bench, int stage)
{
    if (!bench->source) {
        return values_describe(FSC_FORMAT_RGBA8, NULL);
    }
    const picture_set pictures = workbench_pictures(bench);
    const int frame = workbench_input_frame(bench, stage, FSC_PORT_FROM);
    value_summary input = bench->source->values;
    if (frame != FRAME_NONE) {
        frames_describe(&pictures, workbench_chain(bench), frame, &input, NULL);
    }
    return input;
}

/* The original's values stand in for the stage's own until those are known. */
static fsc_range likely_values(const workbench *bench, const value_summary *input, fsc_range known)
{
    const value_summary *original = &bench->display.values[SIDE_ORIGINAL];
    if (range_span(known) > 0) {
        return known;
    }
    return values_comparable(original, input) && range_span(original->extremes) > 0
               ? original->extremes
               : input->units.range;
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double step)
{
    const double power = pow(10, floor(log10(step)));
    return power * (step < 1.5 * power ? 1 : step < 3.5 * power ? 2 : step < 7.5 * power ? 5 : 10);
}

/* The slider and the steps cover the values that are there, as they cover 0 to 255 in 8 bits. */
static void fit_to_values(shown_parameter *self, fsc_range values)
{
    const fsc_parameter *parameter = self->parameter;
    const double level = range_span(values) / range_span(LEVELS);
    const bool difference = parameter->scale == FSC_SCALE_DIFFERENCE;
    const double start =
        fmax(difference ? parameter->minimum * level : values.black, self->minimum);
    const double end = fmin(difference ? parameter->maximum * level : values.white, self->maximum);
    self->slider_start = start < end ? start : self->minimum;
    self->slider_end = start < end ? end : self->maximum;
    self->step = round_step(difference ? parameter->step * level
                                       : (self->slider_end - self->slider_start) / LEVELS.white);
}

shown_parameter own_units_describe(const workbench *bench, int stage, int index, fsc_range input)
{
    const fsc_parameter *parameter = fsc_chain_parameter(workbench_chain(bench), stage, index);
    shown_parameter self = {.parameter = parameter,
                            .whole_numbers = parameter->type != FSC_PARAMETER_REAL,
                            .factor = 1,
                            .step = parameter->step};
    value_summary values = {0};
    if (parameter->scale != FSC_SCALE_NONE) {
        values = describe_input(bench, stage);
        self.follows_image = follows_image(parameter, &values);
        self.whole_numbers = values_sample(&values) != FSC_SAMPLE_F32;
    }
    if (self.follows_image && parameter->scale != FSC_SCALE_OWN_UNITS) {
        self.factor = range_span(values.units.range) / range_span(LEVELS);
        self.offset = parameter->scale == FSC_SCALE_LEVEL ? values.units.range.black : 0;
    }
    self.slider_start = self.minimum = own_units_shown(&self, parameter->minimum);
    self.slider_end = self.maximum = own_units_shown(&self, parameter->maximum);
    if (self.follows_image) {
        fit_to_values(&self, likely_values(bench, &values, input));
        self.step = fmax(self.step, self.whole_numbers);
    }
    self.grain = self.whole_numbers ? fmin(self.step, 1) : self.step / GRAINS_IN_A_STEP;
    return self;
}

double own_units_shown(const shown_parameter *self, double stored)
{
    return stored * self->factor + self->offset;
}

fsc_status own_units_check(const shown_parameter *self, double shown, fsc_error *error)
{
    if ((float)shown >= (float)self->minimum && (float)shown <= (float)self->maximum) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_ARGUMENT, "%s goes from %.7g to %.7g%s", self->parameter->name,
                    self->minimum, self->maximum,
                    self->parameter->scale == FSC_SCALE_OWN_UNITS
                        ? ""
                        : " in this image; --white or a normalize stage changes that");
}

/* Rounds upwards, since a level just under a whole sample would stand for the sample below. */
static double shorten(double value, double tolerance)
{
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        const double scale = pow(10, decimals);
        const double rounded = ceil(value * scale - 1e-6) / scale;
        if (fabs(rounded - value) <= tolerance) {
            return rounded;
        }
    }
    return value;
}

double own_units_stored(const shown_parameter *self, double shown)
{
    const fsc_parameter *parameter = self->parameter;
    double stored = (shown - self->offset) / self->factor;
    if (self->follows_image) {
        const double tolerance = self->whole_numbers ? 1e-3 : 1e-8 * fmax(fabs(shown), self->step);
        stored = shorten(stored, tolerance / self->factor);
    } else {
        const double scale = parameter->type == FSC_PARAMETER_REAL ? 1e6 : 1;
        stored = round(stored * scale) / scale;
    }
    return fmin(fmax(stored, parameter->minimum), parameter->maximum) + 0.0;
}

void own_units_append(const shown_parameter *self, double stored, char *text, size_t size)
{
    const double shown = own_units_shown(self, stored);
    if (!self->follows_image) {
        text_append(text, size, "%.10g", shown);
    } else {
        text_append(text, size, "%.7g", self->whole_numbers ? round(shown * 100) / 100 : shown);
    }
}
