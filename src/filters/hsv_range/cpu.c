/* A range of colours on the CPU: channel's HSV, compared with the limits. */
#include "filters/channel/cpu.h"
#include "kernels/hsv_range/settings.h"

/* Bytes wrap as hues do, so one comparison serves a range that passes the end. */
FSC_INLINE fsc_i8s are_within(fsc_u8s levels, int low, int high)
{
    return levels - (uint8_t)low <= (uint8_t)(high - low);
}

static void range_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const fsc_hsv_range_settings limits = *(const fsc_hsv_range_settings *)window.data;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_hsv colour = fsc_load_hsv(&window, x);
        const fsc_i8s chosen =
            are_within(colour.hue, limits.hue_low, limits.hue_high) &
            are_within(colour.saturation, limits.saturation_low, limits.saturation_high) &
            are_within(colour.value, limits.value_low, limits.value_high);
        fsc_store_grey(&window, x, (fsc_u8s)chosen);
    }
}

FSC_TUNED_CPU(hsv_range)
{
    const fsc_stencil stencil = {
        .filter = range_row, .data = job->settings, .input = FSC_INPUT_JOINT};
    return fsc_stencil_run(&stencil, job, cpu, error);
}
