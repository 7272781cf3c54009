/* bilateral. Each row is converted once, as it enters: to floats for the sums, and to packed RGB
 * for the colour distance. */
#include <math.h>

#include "cpu/stencil.h"
#include "filters/filters.h"

enum { MOST_ROWS = 2 * FSC_MAX_BILATERAL_RADIUS + 1, WIDEST = 512 };

/* A converted row is R, G and B as floats and then the packed pixels, at four bytes a pixel. */
enum { PACKED = 3, PARTS = 4, STATE_ROWS_PER_ROW = 4 * PARTS };

typedef struct disc {
    const fsc_bilateral_settings *settings;
    int half_widths[MOST_ROWS];
} disc;

static void convert_row(fsc_window window, int span, const uint8_t *row, uint8_t *converted)
{
    for (int x = 0; x < span + FSC_LANES_32; x += FSC_LANES_32, converted += FSC_VECTOR_BYTES) {
        fsc_u32s packed = {0};
        for (size_t colour = 0; colour < 3; colour++) {
            const fsc_u32s values = fsc_load_widened(row + colour * window.colour_gap + x);
            fsc_store(converted + colour * 4 * window.pitch, (fsc_u8s)fsc_to_floats(values));
            packed |= values << (8 * colour);
        }
        fsc_store(converted + window.pitch * 4 * PACKED, (fsc_u8s)packed);
    }
}

/* `rows` point at the centre column of the first pixel; `gap` is from one part to the next. */
FSC_INLINE void filter_pixels(const disc *shape, uint8_t *const *rows, size_t offset, size_t gap,
                              fsc_u32s results[3])
{
    const fsc_bilateral_settings *settings = shape->settings;
    const int radius = settings->radius;
    const fsc_u8s centre = fsc_load(rows[radius] + offset + PACKED * gap);
    fsc_floats total = {0};
    fsc_floats sums[3] = {{0}};
    for (int dy = -radius; dy <= radius; dy++) {
        const int reach = shape->half_widths[dy + radius];
        const uint8_t *tap = rows[dy + radius] + offset - 4 * (size_t)reach;
        for (int dx = -reach; dx <= reach; dx++, tap += 4) {
            const fsc_u8s pixels = fsc_load(tap + PACKED * gap);
            const fsc_u32s distance =
                fsc_sum_bytes(fsc_max_u8(pixels, centre) - fsc_min_u8(pixels, centre));
            const fsc_floats weight = settings->space[dx * dx + dy * dy] *
                                      (fsc_floats)fsc_gather(settings->colour, distance);
            total += weight;
            for (size_t colour = 0; colour < 3; colour++) {
                sums[colour] = fsc_multiply_add((fsc_floats)fsc_load(tap + colour * gap), weight,
                                                sums[colour]);
            }
        }
    }
    const fsc_floats scale = 1.0F / total;
    for (int colour = 0; colour < 3; colour++) {
        results[colour] = fsc_round_to_bytes(sums[colour] * scale);
    }
}

static void bilateral_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const disc *shape = window.data;
    const int radius = shape->settings->radius;
    const int side = 2 * radius + 1;
    uint8_t *rows[MOST_ROWS];
    for (int row = 0; row < side; row++) {
        uint8_t *slot =
            window.state + (window.step + row) % side * window.pitch * STATE_ROWS_PER_ROW;
        if (window.step == 0 || row == side - 1) {
            convert_row(window, window.width + side - 1, window.rows[row], slot);
        }
        rows[row] = slot + 4 * (size_t)radius;
    }
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_u32s planes[3][4] = {{{0}}};
        for (int part = 0; part < 4 && x + part * FSC_LANES_32 < window.width; part++) {
            fsc_u32s results[3];
            filter_pixels(shape, rows, 4 * (size_t)(x + part * FSC_LANES_32), 4 * window.pitch,
                          results);
            for (int colour = 0; colour < 3; colour++) {
                planes[colour][part] = results[colour];
            }
        }
        for (size_t colour = 0; colour < 3; colour++) {
            fsc_store(window.result + colour * window.colour_gap + x, fsc_narrow(planes[colour]));
        }
    }
}

FSC_CPU_ENTRY(fsc_bilateral_cpu)
{
    const fsc_bilateral_settings *settings = job->settings;
    const int radius = settings->radius;
    disc shape = {.settings = settings};
    for (int dy = -radius; dy <= radius; dy++) {
        shape.half_widths[dy + radius] = (int)sqrt(radius * radius - dy * dy);
    }
    const fsc_stencil stencil = {
        .filter = bilateral_row,
        .data = &shape,
        .input = FSC_INPUT_JOINT,
        .radius_x = radius,
        .radius_y = radius,
        .border = settings->border,
        .state_rows = (2 * radius + 1) * STATE_ROWS_PER_ROW,
        .widest = WIDEST,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}

#if FSC_BASELINE

FSC_DECLARE_KERNEL(bilateral);

static const fsc_operation bilateral = {.cpu = fsc_bilateral_cpu, .cuda = FSC_KERNEL(bilateral)};

enum { RADIUS, SIGMA_COLOR, SIGMA_SPACE, BORDER };
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Of the circular window, in pixels", 4, 1,
                           FSC_MAX_BILATERAL_RADIUS, 1),
    [SIGMA_COLOR] =
        FSC_REAL("sigma_color", "How unlike two colours may be and still mix", 30, 1, 255, 5),
    [SIGMA_SPACE] =
        FSC_REAL("sigma_space", "How far apart two pixels may be and still mix", 3, 0.5, 30, 0.5),
    [BORDER] = FSC_BORDER,
};

/* Beside the centre's weight of 1, a tiny one changes nothing; cutting it keeps every product
 * clear of denormals, which are slow and which devices treat differently. */
static float weight_at(int distance_squared, double sigma)
{
    const double weight = exp(-0.5 * distance_squared / (sigma * sigma));
    return weight < 1e-15 ? 0.0F : (float)weight;
}

static void lower(const fsc_stage *stage, fsc_planner *planner)
{
    fsc_bilateral_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.radius = (int)stage->values[RADIUS];
    settings.border = (fsc_border)stage->values[BORDER];
    for (int squared = 0; squared <= settings.radius * settings.radius; squared++) {
        settings.space[squared] = weight_at(squared, stage->values[SIGMA_SPACE]);
    }
    for (int distance = 0; distance < FSC_COUNT(settings.colour); distance++) {
        settings.colour[distance] = weight_at(distance * distance, stage->values[SIGMA_COLOR]);
    }
    fsc_planner_pass(planner, &bilateral, &settings, sizeof settings);
}

const fsc_descriptor fsc_bilateral_filter = {
    .filter = {"bilateral", "Smooth noise and keep edges", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 1},
    .parameters = parameters,
    .halo = fsc_halo_of_radius,
    .lower = lower,
};

#endif
