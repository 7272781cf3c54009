/* The Gaussian on the CPU: down the columns in 16 bits, then along the row in 32, both exact. */
#include "filters/gaussian/cpu.h"

static void prepare_blur(const fsc_gaussian_settings *settings, fsc_blur *taps)
{
    memset(taps, 0, sizeof *taps);
    taps->settings = settings;
    for (int tap = 0; tap <= settings->radius; tap++) {
        taps->column_taps[tap] = settings->taps[tap] * 0x10001U;
    }
    for (int tap = 0; tap <= 2 * settings->radius; tap++) {
        taps->row_taps[tap / 4][tap % 2] |= (uint32_t)settings->taps[tap] << (tap & 2 ? 16 : 0);
    }
}

/* Summing whole pairs of bytes, and taking the odd ones' sum away at the end, saves masking the
 * even ones. Sums are stored less 2^15, since the row's multiply is signed. */
FSC_INLINE void blur_columns(fsc_window window, const fsc_blur *restrict taps, int radius)
{
    const int last = 2 * radius;
    uint8_t *const *restrict rows = window.rows;
    for (int x = 0; x < window.width + last; x += 2 * FSC_VECTOR_BYTES) {
        fsc_u16s pairs[2];
        fsc_u16s odd[2];
        fsc_u16s tap = (fsc_u16s)((fsc_u32s){0} + taps->column_taps[radius]);
        for (size_t part = 0; part < 2; part++) {
            const fsc_u16s centre = fsc_load_u16(rows[radius] + x + part * FSC_VECTOR_BYTES);
            pairs[part] = centre * tap;
            odd[part] = (centre >> 8) * tap;
        }
        for (int row = 0; row < radius; row++) {
            tap = (fsc_u16s)((fsc_u32s){0} + taps->column_taps[row]);
            for (size_t part = 0; part < 2; part++) {
                const size_t offset = (size_t)x + part * FSC_VECTOR_BYTES;
                const fsc_u16s above = fsc_load_u16(rows[row] + offset);
                const fsc_u16s below = fsc_load_u16(rows[last - row] + offset);
                pairs[part] += (above + below) * tap;
                odd[part] += ((above >> 8) + (below >> 8)) * tap;
            }
        }
        for (size_t part = 0; part < 2; part++) {
            uint8_t *sums = window.state + x + part * FSC_VECTOR_BYTES;
            fsc_store_u16(sums, (pairs[part] - (odd[part] << 8)) ^ 0x8000);
            fsc_store_u16(sums + window.pitch, odd[part] ^ 0x8000);
        }
    }
}

FSC_INLINE void blur_along(fsc_window window, const fsc_blur *restrict taps, int groups)
{
    const fsc_u32s start = (fsc_u32s){0} + (256 * 0x8000 + 32768);
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const uint8_t *columns = window.state + x;
        fsc_u32s sums[4] = {start, start, start, start};
        fsc_u16s these = fsc_load_u16(columns);
        for (int group = 0; group < groups; group++, columns += 4) {
            for (int phase = 0; phase < 4; phase++) {
                const fsc_u16s next =
                    fsc_load_u16(columns + fsc_phase_offset(phase + 1, 2, window.pitch));
                sums[phase] += fsc_dot_pairs(these, taps->row_taps[group][0]) +
                               fsc_dot_pairs(next, taps->row_taps[group][1]);
                these = next;
            }
        }
        const fsc_u32s even = sums[0] >> 16 | (sums[2] & 0xFF0000);
        const fsc_u32s odd = sums[1] >> 16 | (sums[3] & 0xFF0000);
        fsc_store(window.result + x, fsc_join_two((fsc_u16s)even, (fsc_u16s)odd));
    }
}

FSC_INLINE void blur_row(const fsc_window *window, int radius)
{
    blur_columns(*window, window->data, radius);
    blur_along(*window, window->data, radius / 2 + 1);
}

/* Where the radius is a constant, the taps and rows stay in registers. */
void fsc_blur_row(const fsc_window *window)
{
    const int radius = ((const fsc_blur *)window->data)->settings->radius;
    switch (radius) {
    case 1:
        blur_row(window, 1);
        break;
    case 2:
        blur_row(window, 2);
        break;
    case 3:
        blur_row(window, 3);
        break;
    case 4:
        blur_row(window, 4);
        break;
    default:
        blur_row(window, radius);
    }
}

fsc_stencil fsc_blur_stencil(const fsc_gaussian_settings *settings, fsc_blur *taps)
{
    prepare_blur(settings, taps);
    return (fsc_stencil){
        .filter = fsc_blur_row,
        .data = taps,
        .input = FSC_INPUT_RGBA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = settings->border,
        .premultiply = true,
        .unpremultiply = true,
        .symmetric = true,
        .keeps_rows = true,
        .state_rows = 2,
    };
}

FSC_TUNED_CPU(gaussian)
{
    fsc_blur taps;
    const fsc_stencil stencil = fsc_blur_stencil(job->settings, &taps);
    return fsc_stencil_run(&stencil, job, cpu, error);
}
