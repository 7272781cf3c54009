#include "viewer/display/display.h"

#include <float.h>
#include <math.h>

/* As shares of the nominal range. */
static const double OVERSHOOT = 0.05;
static const double LEAST_GREY_SPAN = 0.5;
static const double DIMMEST_COLOUR_HIGHLIGHT = 0.25;
static const double DIMMEST_LINEAR_HIGHLIGHT = 0.05;
static const double BRIGHTEST_LINEAR_WHITE = 4;

/* The result is shown in the original's range if its median lies there, it fills this much of that
 * range, and this much of its own lies there. */
static const double LEAST_SHARE_FILLED = 0.25;
static const double LEAST_SHARE_INSIDE = 0.5;

image_display display_create(void)
{
    const value_summary plain = values_describe(FSC_FORMAT_RGBA8, NULL);
    return (image_display){.values = {plain, plain}};
}

/* Whether the nominal range shows the values well, as it does a photograph's. A photograph in
 * colour may be dark, or outside that range where it is outside sRGB. */
static bool suits_nominal_range(const value_summary *values, fsc_range subject)
{
    const fsc_range nominal = values->units.range;
    const double low = range_share_of(nominal, subject.black);
    const double high = range_share_of(nominal, subject.white);
    const bool mostly_below_white = values->median <= nominal.white;
    if (!values_are_grey(values)) {
        return mostly_below_white && values->median >= nominal.black &&
               high >= DIMMEST_COLOUR_HIGHLIGHT;
    }
    return low >= -OVERSHOOT && high <= 1 + OVERSHOOT && high - low >= LEAST_GREY_SPAN;
}

/* Linear light keeps its black, so that only its exposure changes and not its colours. A scene that
 * is near the nominal range is darkened by at most two stops, to keep its highlights. */
static fsc_range expose(const value_summary *values, fsc_range subject)
{
    const fsc_range nominal = values->units.range;
    if (subject.white <= nominal.black) {
        return subject;
    }
    if (values->median > nominal.white ||
        range_share_of(nominal, subject.white) < DIMMEST_LINEAR_HIGHLIGHT) {
        return (fsc_range){nominal.black, subject.white};
    }
    const double brightest = range_value_at(nominal, BRIGHTEST_LINEAR_WHITE);
    return (fsc_range){nominal.black,
                       (float)fmin(fmaxf(values->highlight, nominal.white), brightest)};
}

fsc_range display_own_range(const value_summary *values)
{
    const fsc_range nominal = values->units.range;
    if (values_sample(values) == FSC_SAMPLE_U8 || !values->measured) {
        return nominal;
    }
    /* Where nearly all pixels are alike, the subject is the few others. */
    fsc_range subject = range_span(values->bulk) > 0 ? values->bulk : values->extremes;
    if (range_span(subject) <= 0) {
        return nominal;
    }
    if (values->units.linear) {
        return expose(values, subject);
    }
    return suits_nominal_range(values, subject) ? nominal : subject;
}

/* A blur shares its original's range, so that the two can be compared. Edges need their own. */
static fsc_range automatic_range(const value_summary values[SIDE_COUNT], display_side side)
{
    if (values[SIDE_ORIGINAL].graded && values_sample(&values[side]) != FSC_SAMPLE_F32) {
        return values[side].units.range;
    }
    const fsc_range own = display_own_range(&values[side]);
    if (side == SIDE_ORIGINAL || !values_comparable(&values[SIDE_ORIGINAL], &values[side])) {
        return own;
    }
    const fsc_range original = display_own_range(&values[SIDE_ORIGINAL]);
    const double overlap =
        range_span((fsc_range){fmaxf(own.black, original.black), fminf(own.white, original.white)});
    const float median = values[side].median;
    const bool shares = median >= original.black && median <= original.white &&
                        overlap >= LEAST_SHARE_FILLED * range_span(original) &&
                        overlap >= LEAST_SHARE_INSIDE * range_span(own);
    return shares ? original : own;
}

fsc_range display_range(const image_display *display, display_side side)
{
    const value_summary *values = &display->values[side];
    if (display->mode == RANGE_NOMINAL) {
        return values->units.range;
    }
    if (display->mode == RANGE_EXTREMES && values->measured && range_span(values->extremes) > 0) {
        return values->extremes;
    }
    if (display->mode == RANGE_HELD && values_comparable(&display->held[side].values, values)) {
        return display->held[side].range;
    }
    return automatic_range(display->values, side);
}

bool display_is_grey(const image_display *display)
{
    return values_are_grey(&display->values[SIDE_ORIGINAL]) &&
           values_are_grey(&display->values[SIDE_RESULT]);
}

display_channel display_shown_channel(const image_display *display)
{
    return display_is_grey(display) ? CHANNEL_ALL : display->channel;
}

fsc_range display_channel_range(const image_display *display, display_side side)
{
    return display_shown_channel(display) == CHANNEL_ALPHA
               ? fsc_format_range(display->values[side].format, NULL)
               : display_range(display, side);
}

bool display_encodes(const image_display *display, display_side side)
{
    return display->values[side].units.linear && display_shown_channel(display) != CHANNEL_ALPHA;
}

bool display_is_shared(const image_display *display)
{
    return values_comparable(&display->values[SIDE_ORIGINAL], &display->values[SIDE_RESULT]) &&
           range_equal(display_range(display, SIDE_ORIGINAL), display_range(display, SIDE_RESULT));
}

fsc_status display_hold(image_display *display, display_side side, double black, double white,
                        fsc_error *error)
{
    if (!(fabs(black) <= FLT_MAX && fabs(white) <= FLT_MAX && (float)black < (float)white)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a display range needs two finite floats, the lower first");
    }
    const fsc_range range = {(float)black, (float)white};
    const image_display before = *display;
    for (display_side each = 0; each < SIDE_COUNT; each++) {
        const bool changes = each == side || display_is_shared(&before);
        display->held[each] =
            (held_range){before.values[each], changes ? range : display_range(&before, each)};
    }
    display->mode = RANGE_HELD;
    return FSC_OK;
}

fsc_range display_histogram_axis(const value_summary values[SIDE_COUNT], display_side side)
{
    const fsc_range range = automatic_range(values, side);
    if (values_sample(&values[side]) == FSC_SAMPLE_U8 || !values[side].measured) {
        return range;
    }
    const fsc_range extremes = values[side].extremes;
    const double span = range_span(range);
    const fsc_range axis = {(float)fmax(fminf(extremes.black, range.black), range.black - span),
                            (float)fmin(fmaxf(extremes.white, range.white), range.white + span)};
    /* The library counts only over a span that a float holds. */
    return range_span(axis) <= FLT_MAX
               ? axis
               : (fsc_range){fmaxf(axis.black, -FLT_MAX / 2), fminf(axis.white, FLT_MAX / 2)};
}

double display_brightness(fsc_range range, bool encoded, double value)
{
    const double share = fmin(fmax(range_share_of(range, value), 0), 1);
    if (!encoded) {
        return share;
    }
    return share <= 0.0031308 ? 12.92 * share : 1.055 * pow(share, 1 / 2.4) - 0.055;
}

double display_value(fsc_range range, bool encoded, double brightness)
{
    if (encoded) {
        brightness =
            brightness <= 0.04045 ? brightness / 12.92 : pow((brightness + 0.055) / 1.055, 2.4);
    }
    return range_value_at(range, brightness);
}

const char *display_channel_name(display_channel channel)
{
    static const char *const names[] = {"all channels", "red", "green", "blue", "alpha"};
    return names[channel];
}
