/* The public API's formats. Each is a layout and a type of sample. */
#include "base/plane.h"

enum { SAMPLE_TYPES = FSC_SAMPLE_F32 + 1 };

fsc_format fsc_format_of(fsc_layout layout, fsc_sample sample)
{
    return (fsc_format)(layout * SAMPLE_TYPES + sample);
}

const char *fsc_format_name(fsc_format format)
{
    static const char *const names[][SAMPLE_TYPES] = {
        [FSC_LAYOUT_RGBA] = {"rgba8", "rgba16", "rgba32f"},
        [FSC_LAYOUT_GREY] = {"grey8", "grey16", "grey32f"},
        [FSC_LAYOUT_RGB] = {"rgb8", "rgb16", "rgb32f"},
        [FSC_LAYOUT_BGR] = {"bgr8", "bgr16", "bgr32f"},
        [FSC_LAYOUT_BGRA] = {"bgra8", "bgra16", "bgra32f"},
        [FSC_LAYOUT_PLANAR_RGB] = {"planar-rgb8", "planar-rgb16", "planar-rgb32f"},
        [FSC_LAYOUT_PLANAR_RGBA] = {"planar-rgba8", "planar-rgba16", "planar-rgba32f"},
    };
    return (unsigned)format <= FSC_FORMAT_PLANAR_RGBA32F
               ? names[fsc_format_layout(format)][fsc_format_sample(format)]
               : NULL;
}

fsc_layout fsc_format_layout(fsc_format format)
{
    return (fsc_layout)(format / SAMPLE_TYPES);
}

fsc_sample fsc_format_sample(fsc_format format)
{
    return (fsc_sample)(format % SAMPLE_TYPES);
}

size_t fsc_format_pixel_bytes(fsc_format format)
{
    return (size_t)fsc_pixel_bytes(fsc_format_layout(format), fsc_format_sample(format));
}

fsc_range fsc_format_range(fsc_format format, const fsc_units *units)
{
    return units && !fsc_range_equal(units->range, (fsc_range){0, 0})
               ? units->range
               : fsc_usual_units(fsc_format_sample(format)).range;
}
