#include "viewer/model/files/save_choice.h"

/* PNG leads, since it keeps the chain. */
const char *save_choice_format_for(const value_summary *values)
{
    static const char *const usual[] = {"png", "tif", "npy", NULL};
    static const char *const for_linear_light[] = {"exr", "tif", "npy", NULL};
    const char *const *format = values->units.linear ? for_linear_light : usual;
    while (format[1] && !save_choice_suits(*format, DEPTH_SAME, values)) {
        format++;
    }
    return *format;
}

/* A PNG cannot say that a deep video's white is 1023, and would look black. */
result_depth save_choice_depth_for(const value_summary *values, const value_summary *source)
{
    return source->graded && values_sample(values) == FSC_SAMPLE_U16 ? DEPTH_16 : DEPTH_SAME;
}

bool save_choice_suits(const char *format, result_depth depth, const value_summary *values)
{
    save_options options = {.format = format};
    const fsc_format saved = save_choice_apply(depth, values, &options);
    return (depth != DEPTH_1 || values->opaque) &&
           save_check_sample("", &options, fsc_format_sample(saved), NULL) == FSC_OK;
}

void save_choice_settle(save_choice *choice, const value_summary *values)
{
    static const result_depth losing_least[] = {DEPTH_SAME, DEPTH_FLOAT, DEPTH_16, DEPTH_8};
    if (!choice->format) {
        choice->format = save_choice_format_for(values);
    }
    for (size_t i = 0; i < sizeof losing_least / sizeof *losing_least &&
                       !save_choice_suits(choice->format, choice->depth, values);
         i++) {
        choice->depth = losing_least[i];
    }
}

fsc_format save_choice_apply(result_depth depth, const value_summary *values, save_options *options)
{
    static const fsc_sample samples[] = {
        [DEPTH_8] = FSC_SAMPLE_U8, [DEPTH_16] = FSC_SAMPLE_U16, [DEPTH_FLOAT] = FSC_SAMPLE_F32};
    fsc_format format = values->format;
    options->depth = SAVE_DEPTH_FRAME;
    if (depth == DEPTH_1) {
        format = FSC_FORMAT_GREY8;
        options->depth = SAVE_DEPTH_BILEVEL;
    } else if (depth == DEPTH_8_COLOUR) {
        format = FSC_FORMAT_RGBA8;
        options->depth = SAVE_DEPTH_RELEASED;
    } else if (depth != DEPTH_SAME) {
        format = fsc_format_of(fsc_format_layout(format), samples[depth]);
    }
    const fsc_sample sample = fsc_format_sample(format);
    const fsc_range usual = fsc_format_range(format, NULL);
    const bool unchanged = depth == DEPTH_SAME || (sample == values_sample(values) &&
                                                   range_equal(usual, values->units.range));
    const fsc_units converted = {.range = usual,
                                 .linear = values->units.linear && sample == FSC_SAMPLE_F32};
    options->units = unchanged ? values->units : converted;
    return format;
}
