/* convolve. Each row is converted to floats once, as it enters. */
#include "backends/cpu/stencil.h"
#include "kernels/convolve/settings.h"

enum { MOST_TAPS = FSC_MAX_CONVOLVE_SIDE * FSC_MAX_CONVOLVE_SIDE, WIDEST = 1024 };

static void convert_row(const uint8_t *row, int span, float *converted)
{
    for (int x = 0; x < span + FSC_VECTOR_BYTES; x += FSC_LANES_32) {
        fsc_store(converted + x, (fsc_u8s)fsc_to_floats(fsc_load_widened(row + x)));
    }
}

typedef struct tap {
    const float *values;
    float weight;
} tap;

/* Leaves out zeros, which change no sum. */
static int list_taps(const fsc_window *window, tap taps[MOST_TAPS])
{
    const fsc_convolve_settings *settings = window->data;
    const float *weight = settings->taps;
    int count = 0;
    for (int row = 0; row < settings->rows; row++) {
        float *values =
            (float *)window->state + (window->step + row) % settings->rows * window->pitch;
        if (window->step == 0 || row == settings->rows - 1) {
            convert_row(window->rows[row], window->width + settings->columns - 1, values);
        }
        for (int column = 0; column < settings->columns; column++, weight++) {
            if (*weight != 0) {
                taps[count++] = (tap){values + column, *weight};
            }
        }
    }
    return count;
}

static void convolve_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const fsc_floats bias = fsc_splat(((const fsc_convolve_settings *)window.data)->bias);
    tap taps[MOST_TAPS];
    const int count = list_taps(shared, taps);
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_floats sums[4] = {bias, bias, bias, bias};
        for (int index = 0; index < count; index++) {
            const fsc_floats weight = fsc_splat(taps[index].weight);
            for (size_t part = 0; part < 4; part++) {
                const fsc_u8s values = fsc_load(taps[index].values + x + part * FSC_LANES_32);
                sums[part] = fsc_multiply_add((fsc_floats)values, weight, sums[part]);
            }
        }
        const fsc_u32s results[4] = {fsc_round_to_bytes(sums[0]), fsc_round_to_bytes(sums[1]),
                                     fsc_round_to_bytes(sums[2]), fsc_round_to_bytes(sums[3])};
        fsc_store(window.result + x, fsc_narrow(results));
    }
}

FSC_TUNED_CPU(convolve)
{
    const fsc_convolve_settings *settings = job->settings;
    const fsc_stencil stencil = {
        .filter = convolve_row,
        .data = settings,
        .radius_x = settings->columns / 2,
        .radius_y = settings->rows / 2,
        .border = settings->border,
        .state_rows = settings->rows * (int)sizeof(float),
        .widest = WIDEST,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
