/* bilateral. Two pixels give each other the same weight, and looking it up is most of the work,
 * so it is found once, for the earlier of the two, and kept until both have used it. */
#include "backends/cpu/stencil.h"
#include "kernels/bilateral/settings.h"

enum { MOST_ROWS = 2 * FSC_MAX_BILATERAL_RADIUS + 1, MOST_TAPS = MOST_ROWS * MOST_ROWS };

/* The state is lines of four bytes a pixel. Each row has one for each of R, G and B as floats and
 * one of packed pixels; then come a line of ones, and the weights. */
enum { PACKED = 3, LINES_PER_ROW = 4 };

typedef struct tap {
    int8_t dx;
    int8_t dy;
    int16_t first_line; /* of its weights, which it shares with the opposite tap */
} tap;

typedef struct disc {
    const fsc_bilateral_settings *settings;
    int count; /* the centre is the middle one */
    int lines;
    tap taps[MOST_TAPS];
} disc;

static void list_taps(const fsc_bilateral_settings *settings, disc *shape)
{
    const int radius = settings->radius;
    shape->settings = settings;
    shape->count = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy <= radius * radius) {
                shape->taps[shape->count++] = (tap){(int8_t)dx, (int8_t)dy, 0};
            }
        }
    }
    shape->lines = (2 * radius + 1) * LINES_PER_ROW;
    for (int index = shape->count / 2; index < shape->count; index++) {
        shape->taps[index].first_line = (int16_t)shape->lines;
        shape->taps[shape->count - 1 - index].first_line = (int16_t)shape->lines;
        shape->lines += shape->taps[index].dy + 1;
    }
}

static float *line_at(const fsc_window *window, int line)
{
    return (float *)window->state + (size_t)line * window->pitch;
}

/* `row` counts from the window's top. */
static float *lines_of_row(const fsc_window *window, int row)
{
    const int side = 2 * ((const disc *)window->data)->settings->radius + 1;
    return line_at(window, (window->step + row) % side * LINES_PER_ROW);
}

/* The weights between each pixel of `row` and the one that is `offset` further down or right. */
static float *weights_of_row(const fsc_window *window, tap offset, int row)
{
    return line_at(window, offset.first_line + (window->step + row) % (abs(offset.dy) + 1));
}

static void convert_row(fsc_window window, int row, int span)
{
    const uint8_t *bytes = window.rows[row];
    float *lines = lines_of_row(&window, row);
    for (int x = 0; x < span + FSC_ALIGNMENT + FSC_LANES_32; x += FSC_LANES_32) {
        fsc_u32s packed = {0};
        for (size_t colour = 0; colour < 3; colour++) {
            const fsc_u32s values = fsc_load_widened(bytes + colour * window.colour_gap + x);
            fsc_store(lines + colour * window.pitch + x, (fsc_u8s)fsc_to_floats(values));
            packed |= values << (8 * colour);
        }
        fsc_store(lines + PACKED * window.pitch + x, (fsc_u8s)packed);
    }
}

/* Covers the columns where either pixel of a pair is one of the results'. */
static void find_weights(const fsc_window *window, tap offset, int row)
{
    const fsc_bilateral_settings *settings = ((const disc *)window->data)->settings;
    const fsc_floats space =
        fsc_splat(settings->space[offset.dx * offset.dx + offset.dy * offset.dy]);
    const float *near = lines_of_row(window, row) + PACKED * window->pitch;
    const float *far = lines_of_row(window, row + offset.dy) + PACKED * window->pitch + offset.dx;
    float *weights = weights_of_row(window, offset, row);
    const int end =
        settings->radius + fsc_max(-offset.dx, 0) + (int)fsc_align((size_t)window->width);
    for (int x = settings->radius - fsc_max(offset.dx, 0); x < end; x += FSC_LANES_32) {
        const fsc_u8s first = fsc_load(near + x);
        const fsc_u8s second = fsc_load(far + x);
        const fsc_u32s distance =
            fsc_sum_bytes(fsc_max_u8(first, second) - fsc_min_u8(first, second));
        fsc_store(weights + x,
                  (fsc_u8s)(space * (fsc_floats)fsc_gather(settings->colour, distance)));
    }
}

static void update_state(const fsc_window *window)
{
    const disc *shape = window->data;
    const int radius = shape->settings->radius;
    for (int row = window->step ? 2 * radius : 0; row <= 2 * radius; row++) {
        convert_row(*window, row, window->width + 2 * radius);
    }
    float *ones = line_at(window, shape->taps[shape->count / 2].first_line);
    for (size_t x = 0; window->step == 0 && x < window->pitch; x++) {
        ones[x] = 1;
    }
    for (int index = shape->count / 2 + 1; index < shape->count; index++) {
        const tap offset = shape->taps[index];
        for (int row = window->step ? radius : radius - offset.dy; row <= radius; row++) {
            find_weights(window, offset, row);
        }
    }
}

typedef struct term {
    const float *values;
    const float *weights;
} term;

/* Two vectors at once hide the latency of each one's chain of sums. */
FSC_INLINE void sum_terms(const term *terms, int count, int x, size_t pitch, fsc_u32s results[3][4],
                          int first_part)
{
    fsc_floats totals[2] = {{0}};
    fsc_floats sums[2][3] = {{{0}}};
    x += first_part * FSC_LANES_32;
    for (int index = 0; index < count; index++) {
        for (int part = 0; part < 2; part++) {
            const int column = x + part * FSC_LANES_32;
            const fsc_floats weight = (fsc_floats)fsc_load(terms[index].weights + column);
            totals[part] += weight;
            for (size_t colour = 0; colour < 3; colour++) {
                const fsc_u8s values = fsc_load(terms[index].values + colour * pitch + column);
                sums[part][colour] =
                    fsc_multiply_add((fsc_floats)values, weight, sums[part][colour]);
            }
        }
    }
    for (int part = 0; part < 2; part++) {
        const fsc_floats scale = 1.0F / totals[part];
        for (int colour = 0; colour < 3; colour++) {
            results[colour][first_part + part] = fsc_round(sums[part][colour] * scale);
        }
    }
}

static void bilateral_row(const fsc_window *shared)
{
    update_state(shared);
    const fsc_window window = *shared;
    const disc *shape = window.data;
    const int radius = shape->settings->radius;
    term terms[MOST_TAPS];
    for (int index = 0; index < shape->count; index++) {
        const tap offset = shape->taps[index];
        const tap earlier = index < shape->count / 2 ? offset : (tap){0};
        terms[index].values = lines_of_row(shared, radius + offset.dy) + radius + offset.dx;
        terms[index].weights =
            weights_of_row(shared, offset, radius + earlier.dy) + radius + earlier.dx;
    }
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_u32s planes[3][4];
        sum_terms(terms, shape->count, x, window.pitch, planes, 0);
        sum_terms(terms, shape->count, x, window.pitch, planes, 2);
        for (size_t colour = 0; colour < 3; colour++) {
            fsc_store(window.result + colour * window.colour_gap + x, fsc_narrow(planes[colour]));
        }
    }
}

FSC_TUNED_CPU(bilateral)
{
    const fsc_bilateral_settings *settings = job->settings;
    disc shape;
    list_taps(settings, &shape);
    const fsc_stencil stencil = {
        .filter = bilateral_row,
        .data = &shape,
        .input = FSC_INPUT_JOINT,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = settings->border,
        .state_rows = shape.lines * (int)sizeof(float),
        .widest = settings->radius <= 8 ? 512 : 256,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
