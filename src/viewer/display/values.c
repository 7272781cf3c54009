#include "viewer/display/values.h"

enum { SAMPLED_PIXELS = 1 << 20 };

static const double TAIL_PERCENT = 0.25;
static const double HIGHLIGHT_PERCENT = 98;

value_summary values_describe(fsc_format format, const fsc_units *units)
{
    value_summary summary = {.format = format, .geometry.to_source = transform_shift(0, 0)};
    if (units) {
        summary.units = *units;
    }
    summary.units.range = fsc_format_range(format, units);
    return summary;
}

value_summary values_of_source(const fsc_frame *frame, const fsc_units *units)
{
    value_summary summary = values_describe(frame->format, units);
    summary.geometry.width = frame->width;
    summary.geometry.height = frame->height;
    summary.opaque = frame->opaque;
    return summary;
}

value_summary values_of_result(const fsc_result *result)
{
    /* The library's whole numbers are pixels' centres, and its w may have either sign. */
    const double *given = result->to_source;
    const double w =
        given[6] * (result->width - 1) / 2 + given[7] * (result->height - 1) / 2 + given[8];
    transform to_source;
    for (int i = 0; i < 9; i++) {
        to_source.matrix[i] = given[i] / w;
    }
    to_source = transform_then(transform_then(transform_shift(-0.5, -0.5), to_source),
                               transform_shift(0.5, 0.5));
    value_summary summary = values_describe(result->format, &result->units);
    summary.geometry = (frame_geometry){result->width, result->height, to_source};
    summary.opaque = result->opaque;
    return summary;
}

static fsc_frame sampled_rows(const fsc_frame *frame)
{
    /* An odd step does not keep to one phase of a Bayer mosaic or an interlaced frame. */
    int step = (int)((int64_t)frame->width * frame->height / SAMPLED_PIXELS) | 1;
    fsc_frame rows = *frame;
    rows.stride *= (size_t)step;
    rows.height = (frame->height + step - 1) / step;
    return rows;
}

fsc_status values_measure(fsc_context *context, const fsc_frame *frame, value_summary *summary,
                          fsc_error *error)
{
    const fsc_units *units = &summary->units;
    const fsc_frame rows = sampled_rows(frame);
    fsc_range middle = {0};
    fsc_status status =
        fsc_frame_percentiles(context, frame, units, 0, 100, &summary->extremes, error);
    if (status == FSC_OK) {
        status = fsc_frame_percentiles(context, &rows, units, TAIL_PERCENT, 100 - TAIL_PERCENT,
                                       &summary->bulk, error);
    }
    if (status == FSC_OK) {
        status =
            fsc_frame_percentiles(context, &rows, units, 50, HIGHLIGHT_PERCENT, &middle, error);
    }
    summary->median = middle.black;
    summary->highlight = middle.white;
    summary->measured = status == FSC_OK;
    return status;
}

fsc_sample values_sample(const value_summary *summary)
{
    return fsc_format_sample(summary->format);
}

bool values_are_grey(const value_summary *summary)
{
    return fsc_format_layout(summary->format) == FSC_LAYOUT_GREY;
}

bool values_comparable(const value_summary *first, const value_summary *second)
{
    return values_sample(first) == values_sample(second) &&
           range_equal(first->units.range, second->units.range) &&
           first->units.linear == second->units.linear;
}

double values_luma(const float pixel[4])
{
    return pixel[0] == pixel[1] && pixel[1] == pixel[2]
               ? pixel[0]
               : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

double range_span(fsc_range range)
{
    return (double)range.white - range.black;
}

bool range_equal(fsc_range first, fsc_range second)
{
    return first.black == second.black && first.white == second.white;
}

double range_share_of(fsc_range range, double value)
{
    return (value - range.black) / range_span(range);
}

double range_value_at(fsc_range range, double share)
{
    return range.black + share * range_span(range);
}
