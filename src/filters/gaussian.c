/* gaussian and unsharp: down the columns in 16 bits, then along the row in 32, both exact. */
#include <math.h>

#include "cpu/stencil.h"
#include "filters/filters.h"

enum { MOST_GROUPS = (2 * FSC_MAX_GAUSSIAN_RADIUS + 4) / 4 };

typedef struct blur {
    const fsc_gaussian_settings *settings;
    uint32_t column_taps[FSC_MAX_GAUSSIAN_RADIUS + 1]; /* each in both halves */
    /* Four taps to a group, paired as a phase holds their pixels: 0 with 2, and 1 with 3. */
    uint32_t row_taps[MOST_GROUPS][2];
} blur;

static void prepare_blur(const fsc_gaussian_settings *settings, blur *taps)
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
FSC_INLINE void blur_columns(fsc_window window, const blur *restrict taps, int radius)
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

FSC_INLINE void blur_along(fsc_window window, const blur *restrict taps, int groups)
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
static void gaussian_row(const fsc_window *window)
{
    const int radius = ((const blur *)window->data)->settings->radius;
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

/* As fsc_unsharp. */
static void unsharp_row(const fsc_window *shared)
{
    gaussian_row(shared);
    const fsc_window window = *shared;
    const fsc_gaussian_settings *settings = ((const blur *)window.data)->settings;
    const fsc_floats source_weight = fsc_splat(settings->source_weight);
    const fsc_floats blur_weight = fsc_splat(settings->blur_weight);
    const uint8_t *centre = window.rows[settings->radius] + settings->radius;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s source = fsc_load(centre + x);
        const fsc_u8s blurred = fsc_load(window.result + x);
        fsc_u32s phases[4];
        for (int phase = 0; phase < 4; phase++) {
            phases[phase] = fsc_round_to_bytes(
                fsc_multiply_add(fsc_to_floats(fsc_phase(source, phase)), source_weight,
                                 fsc_to_floats(fsc_phase(blurred, phase)) * blur_weight));
        }
        fsc_store(window.result + x, fsc_join_four(phases));
    }
}

static fsc_status run_blur(const fsc_job *job, bool sharpen, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_gaussian_settings *settings = job->settings;
    blur taps;
    prepare_blur(settings, &taps);
    const fsc_stencil stencil = {
        .filter = sharpen ? unsharp_row : gaussian_row,
        .data = &taps,
        .input = sharpen ? FSC_INPUT_COLOURS : FSC_INPUT_RGBA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = settings->border,
        .premultiply = true,
        .unpremultiply = true,
        .state_rows = 2,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}

FSC_CPU_ENTRY(fsc_gaussian_cpu)
{
    return run_blur(job, false, cpu, error);
}

FSC_CPU_ENTRY(fsc_unsharp_cpu)
{
    return run_blur(job, true, cpu, error);
}

#if FSC_BASELINE

FSC_DECLARE_KERNEL(gaussian);
FSC_DECLARE_KERNEL(unsharp);

static const fsc_operation gaussian = {.cpu = fsc_gaussian_cpu, .cuda = FSC_KERNEL(gaussian)};
static const fsc_operation unsharp = {.cpu = fsc_unsharp_cpu, .cuda = FSC_KERNEL(unsharp)};

static double bell(int distance, double sigma)
{
    return exp(-0.5 * distance * distance / (sigma * sigma));
}

/* OpenCV's taps: rounded from the outside in with the error carried along, and the centre takes
 * what is left of 256. A radius of 0 is the identity. */
static void make_settings(double sigma, double border, fsc_gaussian_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    settings->border = (fsc_border)border;
    const int reach = ((int)rint(6 * sigma + 1) | 1) / 2;
    double total = 0;
    for (int distance = reach; distance > 0; distance--) {
        total += bell(distance, sigma);
    }
    const double scale = 1 / (2 * total + 1);
    double carried = 0;
    int centre = 256;
    for (int distance = reach; distance > 0; distance--) {
        const double exact = bell(distance, sigma) * scale * 256 + carried;
        const int tap = (int)rint(exact);
        carried = exact - tap;
        centre -= 2 * tap;
        if (tap > 0 && settings->radius == 0) {
            settings->radius = distance;
        }
        if (settings->radius > 0) {
            settings->taps[settings->radius - distance] = (uint8_t)tap;
            settings->taps[settings->radius + distance] = (uint8_t)tap;
        }
    }
    settings->taps[settings->radius] = (uint8_t)centre;
}

static int radius_for(double sigma)
{
    fsc_gaussian_settings settings;
    make_settings(sigma, FSC_BORDER_REFLECT, &settings);
    return settings.radius;
}

enum { GAUSSIAN_SIGMA, GAUSSIAN_BORDER };
static const fsc_parameter gaussian_parameters[] = {
    [GAUSSIAN_SIGMA] = FSC_REAL("sigma", "The standard deviation, in pixels", 1.5, 0.1, 40, 0.25),
    [GAUSSIAN_BORDER] = FSC_BORDER,
};

static int gaussian_halo(const fsc_stage *stage)
{
    return radius_for(stage->values[GAUSSIAN_SIGMA]);
}

static void lower_gaussian(const fsc_stage *stage, fsc_planner *planner)
{
    fsc_gaussian_settings settings;
    make_settings(stage->values[GAUSSIAN_SIGMA], stage->values[GAUSSIAN_BORDER], &settings);
    if (settings.radius > 0) {
        fsc_planner_pass(planner, &gaussian, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_gaussian_filter = {
    .filter = {"gaussian", "Blur by a Gaussian", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(gaussian_parameters), 0},
    .parameters = gaussian_parameters,
    .halo = gaussian_halo,
    .lower = lower_gaussian,
};

enum { UNSHARP_AMOUNT, UNSHARP_SIGMA, UNSHARP_BORDER };
static const fsc_parameter unsharp_parameters[] = {
    [UNSHARP_AMOUNT] = FSC_REAL("amount", "How much of the detail to add again", 1, 0, 10, 0.25),
    [UNSHARP_SIGMA] = FSC_REAL("sigma", "The size of the detail, in pixels", 2, 0.1, 40, 0.25),
    [UNSHARP_BORDER] = FSC_BORDER,
};

static int unsharp_halo(const fsc_stage *stage)
{
    return radius_for(stage->values[UNSHARP_SIGMA]);
}

static void lower_unsharp(const fsc_stage *stage, fsc_planner *planner)
{
    const double amount = stage->values[UNSHARP_AMOUNT];
    fsc_gaussian_settings settings;
    make_settings(stage->values[UNSHARP_SIGMA], stage->values[UNSHARP_BORDER], &settings);
    settings.source_weight = (float)(1 + amount);
    settings.blur_weight = (float)-amount;
    if (settings.radius > 0 && amount > 0) {
        fsc_planner_pass(planner, &unsharp, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_unsharp_filter = {
    .filter = {"unsharp", "Sharpen, by adding the difference from a Gaussian blur",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(unsharp_parameters), 0},
    .parameters = unsharp_parameters,
    .halo = unsharp_halo,
    .lower = lower_unsharp,
};

#endif
