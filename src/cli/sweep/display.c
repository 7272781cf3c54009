#include "cli/sweep/display.h"

#include <filterscope/measure.h>

#include <math.h>

/* At each end, so that a few hot pixels do not decide the range. */
static const double percent_left_out = 0.5;

fsc_status sweep_display_add(sweep_display *display, fsc_context *context, const fsc_frame *frame,
                             const fsc_units *units, fsc_error *error)
{
    fsc_range found = {0};
    fsc_status status = fsc_frame_percentiles(context, frame, units, percent_left_out,
                                              100 - percent_left_out, &found, error);
    if (status == FSC_OK && found.black == found.white) {
        status = fsc_frame_percentiles(context, frame, units, 0, 100, &found, error);
    }
    const double black = units->range.black;
    const double low = (found.black - black) / (units->range.white - black);
    const double high = (found.white - black) / (units->range.white - black);
    *display = (sweep_display){.seen = true,
                               .low = display->seen ? fmin(display->low, low) : low,
                               .high = display->seen ? fmax(display->high, high) : high};
    return status;
}

bool sweep_display_apply(const sweep_display *display, fsc_format format, fsc_units *units)
{
    const fsc_sample sample = fsc_format_sample(format);
    /* Linear light is meant to pass white in its highlights. */
    const bool fits =
        units->linear ? fabs(display->low) < 0.5 : display->low >= 0 && display->high <= 1;
    if (sample == FSC_SAMPLE_U8 || (fits && display->high - display->low >= 0.5)) {
        return false;
    }
    const double black = units->range.black;
    const double low = black + display->low * (units->range.white - black);
    const double high = black + display->high * (units->range.white - black);
    const fsc_range range =
        sample == FSC_SAMPLE_F32
            ? (fsc_range){(float)low, (float)high}
            : (fsc_range){(float)fmax(round(low), 0), (float)fmin(round(high), UINT16_MAX)};
    if (range.black < range.white) {
        units->range = range;
    }
    return range.black < range.white;
}
