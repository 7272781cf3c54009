/* The CPU's HSV, and its way from colours to grey, which hsv_range shares. */
#ifndef FSC_FILTERS_CHANNEL_CPU_H
#define FSC_FILTERS_CHANNEL_CPU_H

#include "backends/cpu/stencil.h"

typedef struct fsc_hsv {
    fsc_u8s hue;
    fsc_u8s saturation;
    fsc_u8s value;
} fsc_hsv;

FSC_INLINE fsc_u8s fsc_select_bytes(fsc_i8s mask, fsc_u8s if_set, fsc_u8s otherwise)
{
    return (fsc_u8s)fsc_select((fsc_i16s)mask, (fsc_u16s)if_set, (fsc_u16s)otherwise);
}

/* The low byte of kernels/channel/hsv.h's `scaled`. Adding 3072 rounds the ratio to 4096ths, from
 * whose halves it is too far for a float's error to matter; the rest is exact. */
FSC_INLINE fsc_u32s fsc_scaled_by_ratio(fsc_floats part, fsc_floats ratio)
{
    const fsc_floats rounded_ratio = ratio + 3072.0F - 3072.0F;
    return (fsc_u32s)(part * rounded_ratio + 0x1p-13F + 0x1.8p23F) & 255;
}

/* As hsv_of, for a vector of a window's pixels. */
FSC_INLINE fsc_hsv fsc_load_hsv(const fsc_window *window, int x)
{
    const fsc_u8s red = fsc_load(window->rows[0] + x);
    const fsc_u8s green = fsc_load(window->rows[0] + window->colour_gap + x);
    const fsc_u8s blue = fsc_load(window->rows[0] + 2 * window->colour_gap + x);
    const fsc_u8s value = fsc_max_u8(red, fsc_max_u8(green, blue));
    const fsc_u8s spread = value - fsc_min_u8(red, fsc_min_u8(green, blue));
    const fsc_i8s by_red = value == red;
    const fsc_i8s by_green = value == green;
    const fsc_u8s ahead = fsc_select_bytes(by_red, green, fsc_select_bytes(by_green, blue, red));
    const fsc_u8s behind = fsc_select_bytes(by_red, blue, fsc_select_bytes(by_green, red, green));
    const fsc_u8s sixths = (fsc_u8s)(~by_red & (4 + by_green + by_green));
    const fsc_u8s one = (fsc_u8s){0} + 1;
    fsc_u32s hues[4];
    fsc_u32s saturations[4];
    for (int phase = 0; phase < 4; phase++) {
        const fsc_floats spreads = fsc_to_floats(fsc_phase(spread, phase));
        const fsc_floats places = fsc_to_floats(fsc_phase(sixths, phase)) * spreads +
                                  fsc_to_floats(fsc_phase(ahead, phase) - fsc_phase(behind, phase));
        /* One division serves both ratios. */
        const fsc_floats hue_whole = fsc_to_floats(fsc_phase(fsc_max_u8(spread, one), phase));
        const fsc_floats values = fsc_to_floats(fsc_phase(fsc_max_u8(value, one), phase));
        const fsc_floats inverse = 1.0F / (hue_whole * values);
        hues[phase] = fsc_scaled_by_ratio(places, 30.0F * values * inverse);
        saturations[phase] = fsc_scaled_by_ratio(spreads, 255.0F * hue_whole * inverse);
    }
    const fsc_u8s hue = fsc_join_four(hues);
    const fsc_u8s negative = (fsc_u8s)(hue >= 180);
    return (fsc_hsv){hue + (negative & 180), fsc_join_four(saturations), value};
}

FSC_INLINE void fsc_store_grey(const fsc_window *window, int x, fsc_u8s levels)
{
    for (size_t colour = 0; colour < 3; colour++) {
        fsc_store(window->result + colour * window->colour_gap + x, levels);
    }
}

#endif
