/* The adaptive threshold on the CPU: a row of means, compared with the luma. A plain mean is box's.
 * A Gaussian one is taken along each row as it arrives, into a ring of 16-bit rows in the state,
 * and then down that ring. */
#include "filters/box/cpu.h"
#include "kernels/adaptive_threshold/settings.h"

enum { WIDEST_GAUSSIAN = 2048 }; /* so that the tallest ring stays in a core's cache */

typedef struct comparison {
    fsc_box square; /* first, since fsc_box_row takes the stencil's data for one */
    const fsc_adaptive_settings *settings;
} comparison;

/* A vector of pixels in 16 bits: the even ones, and the odd. */
typedef struct wide_pixels {
    fsc_u16s even;
    fsc_u16s odd;
} wide_pixels;

/* The sums over a window whose taps are symmetric, rounded and shifted down. Opposite pixels are
 * added before they are multiplied, and the centre is its own opposite with half its tap. */
FSC_INLINE wide_pixels weigh(const fsc_adaptive_settings *settings, int shift,
                             wide_pixels (*load)(const void *from, int tap, int x),
                             const void *from, int x)
{
    const int radius = settings->radius;
    const fsc_u32s half = (fsc_u32s){0} + (1U << shift) / 2;
    fsc_u32s phases[4] = {half, half, half, half};
    for (int tap = 0; tap <= radius; tap++) {
        const uint32_t weight = settings->taps[tap] >> (tap == radius);
        const wide_pixels first = load(from, tap, x);
        const wide_pixels second = load(from, 2 * radius - tap, x);
        phases[0] += fsc_dot_pairs(first.even + second.even, weight);
        phases[1] += fsc_dot_pairs(first.odd + second.odd, weight);
        phases[2] += fsc_dot_pairs(first.even + second.even, weight << 16);
        phases[3] += fsc_dot_pairs(first.odd + second.odd, weight << 16);
    }
    return (wide_pixels){(fsc_u16s)(phases[0] >> shift | phases[2] >> shift << 16),
                         (fsc_u16s)(phases[1] >> shift | phases[3] >> shift << 16)};
}

static inline wide_pixels load_along(const void *row, int tap, int x)
{
    const fsc_u8s bytes = fsc_load((const uint8_t *)row + x + tap);
    return (wide_pixels){fsc_even(bytes), fsc_odd(bytes)};
}

/* The means along each of the window's rows. */
typedef struct row_ring {
    uint8_t *start;
    size_t pitch;
    int side;
    int top; /* the slot of the window's first row */
} row_ring;

static inline wide_pixels *in_ring(const row_ring *ring, int tap, int x)
{
    const int slot = ring->top + tap - (ring->top + tap < ring->side ? 0 : ring->side);
    return (wide_pixels *)(ring->start + ring->pitch * (size_t)slot + sizeof(uint16_t) * (size_t)x);
}

static inline wide_pixels load_down(const void *ring, int tap, int x)
{
    return *in_ring(ring, tap, x);
}

static void gaussian_row(fsc_window window, const fsc_adaptive_settings *settings)
{
    const int side = 2 * settings->radius + 1;
    const row_ring ring = {window.state, sizeof(uint16_t) * window.pitch, side, window.step % side};
    for (int tap = window.step > 0 ? side - 1 : 0; tap < side; tap++) {
        for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
            *in_ring(&ring, tap, x) =
                weigh(settings, FSC_TAP_BITS - FSC_ROW_MEAN_BITS, load_along, window.rows[tap], x);
        }
    }
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const wide_pixels means =
            weigh(settings, FSC_TAP_BITS + FSC_ROW_MEAN_BITS, load_down, &ring, x);
        fsc_store(window.result + x, fsc_join_two(means.even, means.odd));
    }
}

static void adaptive_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const fsc_adaptive_settings *settings = ((const comparison *)window.data)->settings;
    if (settings->gaussian) {
        gaussian_row(window, settings);
    } else {
        fsc_box_row(shared);
    }
    const uint8_t *centre = window.rows[settings->radius] + settings->radius;
    const int16_t offset = (int16_t)settings->offset;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s luma = fsc_load(centre + x);
        const fsc_u8s means = fsc_load(window.result + x);
        const fsc_i16s even = (fsc_i16s)(fsc_even(means) - fsc_even(luma)) < offset;
        const fsc_i16s odd = (fsc_i16s)(fsc_odd(means) - fsc_odd(luma)) < offset;
        fsc_store(window.result + x, fsc_join_two((fsc_u16s)even >> 8, (fsc_u16s)odd >> 8));
    }
}

FSC_TUNED_CPU(adaptive_threshold)
{
    const fsc_adaptive_settings *settings = job->settings;
    const comparison with = {fsc_box_for(settings->radius), settings};
    const fsc_stencil stencil = {
        .filter = adaptive_row,
        .data = &with,
        .input = FSC_INPUT_LUMA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = settings->gaussian ? 2 * (2 * settings->radius + 1) : FSC_BOX_STATE_ROWS,
        .widest = settings->gaussian ? WIDEST_GAUSSIAN : 0,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
