/* The CPU's Gaussian blur, which unsharp shares. */
#ifndef FSC_FILTERS_GAUSSIAN_CPU_H
#define FSC_FILTERS_GAUSSIAN_CPU_H

#include "backends/cpu/stencil.h"
#include "kernels/gaussian/settings.h"

#define fsc_blur_row FSC_PER_LEVEL(fsc_blur_row)
#define fsc_blur_stencil FSC_PER_LEVEL(fsc_blur_stencil)

enum { FSC_MOST_TAP_GROUPS = (2 * FSC_MAX_GAUSSIAN_RADIUS + 4) / 4 };

typedef struct fsc_blur {
    const fsc_gaussian_settings *settings;
    uint32_t column_taps[FSC_MAX_GAUSSIAN_RADIUS + 1]; /* each in both halves */
    /* Four taps to a group, paired as a phase holds their pixels: 0 with 2, and 1 with 3. */
    uint32_t row_taps[FSC_MOST_TAP_GROUPS][2];
} fsc_blur;

/* Fills `taps`, which is the stencil's data and must live as long. */
fsc_stencil fsc_blur_stencil(const fsc_gaussian_settings *settings, fsc_blur *taps);
void fsc_blur_row(const fsc_window *window);

#endif
