#include "cli/sweep/display.h"

#include <math.h>

#include "viewer/display/display.h"

fsc_status sweep_display_add(sweep_display *display, fsc_context *context, const fsc_frame *frame,
                             const fsc_units *units, fsc_error *error)
{
    value_summary values = values_describe(frame->format, units);
    const fsc_status status = values_measure(context, frame, &values, error);
    /* A result of one value would widen the range to the whole nominal one. */
    const fsc_range own =
        range_span(values.extremes) > 0 ? display_own_range(&values) : values.extremes;
    const double low = range_share_of(units->range, own.black);
    const double high = range_share_of(units->range, own.white);
    *display = (sweep_display){.seen = true,
                               .low = display->seen ? fmin(display->low, low) : low,
                               .high = display->seen ? fmax(display->high, high) : high};
    return status;
}

bool sweep_display_apply(const sweep_display *display, fsc_format format, fsc_units *units)
{
    const fsc_sample sample = fsc_format_sample(format);
    if (sample == FSC_SAMPLE_U8 || (display->low == 0 && display->high == 1)) {
        return false;
    }
    const double low = range_value_at(units->range, display->low);
    const double high = range_value_at(units->range, display->high);
    const fsc_range range =
        sample == FSC_SAMPLE_F32
            ? (fsc_range){(float)low, (float)high}
            : (fsc_range){(float)fmax(round(low), 0), (float)fmin(round(high), UINT16_MAX)};
    if (range.black < range.white) {
        units->range = range;
    }
    return range.black < range.white;
}
