/* box on one channel of floats. They are never subtracted from a sum, which would keep the trace of
 * a NaN or a huge value after it had left. Sums are trees instead, which also keeps their error
 * small. A step makes four rows, whose squares share a core of side - 3 rows, and most of that is
 * in quads: sums of four rows, which later steps use again.
 *
 * The state is the four rows' column sums, the sums of runs of 4, 16 and 64 columns, and a ring of
 * quads that is padded with zeros to a multiple of four. */
#include <float.h>
#include <stdatomic.h>

#include "filters/box/cpu_deep.h"
#include "kernels/box/settings.h"

typedef struct box {
    int radius;
    atomic_bool *overflows; /* set if a sum might have */
} box;

enum { AT_ONCE = 4, RUNS_ROW = AT_ONCE, QUADS_ROW = RUNS_ROW + 3, MOST_TERMS = 16 };

static int quad_count(int radius)
{
    return (radius - 1) / 2;
}

FSC_INLINE fsc_floats sum_of_four(const uint8_t *first, size_t gap)
{
    return (fsc_load_floats(first) + fsc_load_floats(first + gap)) +
           (fsc_load_floats(first + 2 * gap) + fsc_load_floats(first + 3 * gap));
}

/* Sums the quads that end the core and are not in the ring yet. */
static void add_quads(fsc_window window, int bytes, int radius)
{
    const int count = quad_count(radius);
    for (int quad = window.step ? fsc_max(count - 1, 0) : 0; quad < count; quad++) {
        const uint8_t *rows[4];
        memcpy(rows, window.rows + 2 * radius + 1 - 4 * (count - quad), sizeof rows);
        uint8_t *sums =
            window.state + (QUADS_ROW + (window.step / AT_ONCE + quad) % count) * window.pitch;
        for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
            fsc_store_floats(sums + x,
                             (fsc_load_floats(rows[0] + x) + fsc_load_floats(rows[1] + x)) +
                                 (fsc_load_floats(rows[2] + x) + fsc_load_floats(rows[3] + x)));
        }
    }
}

FSC_INLINE fsc_floats sum_of_quads(const uint8_t *quads, size_t pitch, int count)
{
    fsc_floats sum = {0};
    for (int start = 0; start < count; start += 16) {
        fsc_floats sixteen = sum_of_four(quads + start * pitch, pitch);
        for (int quad = start + 4; quad < fsc_min(count, start + 16); quad += 4) {
            sixteen += sum_of_four(quads + quad * pitch, pitch);
        }
        sum += sixteen;
    }
    return sum;
}

/* The radius is 2 or more. */
static void sum_columns(fsc_window window, const fsc_output *outputs, int bytes, int radius)
{
    const uint8_t *top[5];
    const uint8_t *bottom[3];
    memcpy(top, window.rows, sizeof top);
    memcpy(bottom, window.rows + 2 * radius + 1, sizeof bottom);
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        for (int row = 0; row < AT_ONCE; row++) {
            fsc_output_prefetch(outputs[row], x);
        }
        fsc_floats core = sum_of_quads(window.state + QUADS_ROW * window.pitch + x, window.pitch,
                                       quad_count(radius));
        if (radius % 2 == 0) {
            core += fsc_load_floats(top[3] + x) + fsc_load_floats(top[4] + x);
        }
        const fsc_floats above = fsc_load_floats(top[2] + x);
        const fsc_floats below = fsc_load_floats(bottom[0] + x);
        const fsc_floats two_above = above + fsc_load_floats(top[1] + x);
        const fsc_floats two_below = below + fsc_load_floats(bottom[1] + x);
        const fsc_floats others[AT_ONCE] = {two_above + fsc_load_floats(top[0] + x),
                                            two_above + below, above + two_below,
                                            two_below + fsc_load_floats(bottom[2] + x)};
        for (int row = 0; row < AT_ONCE; row++) {
            fsc_store_floats(window.state + row * window.pitch + x, core + others[row]);
        }
    }
}

/* Lists rows whose sum is that of `side` neighbouring columns: one for each unit of each digit of
 * `side` in base 4, from rows of the sums of runs of 1, 4, 16 and 64. Returns how many. */
static int list_terms(fsc_window window, const uint8_t *runs, int side, const uint8_t **terms)
{
    uint8_t *longer = window.state + RUNS_ROW * window.pitch;
    int count = 0;
    for (int length = 1, covered = 0;; length *= 4, longer += window.pitch) {
        const int left = (side - covered) / length;
        for (int term = 0; term < (left < 8 ? left : left % 4); term++, covered += length) {
            terms[count++] = runs + 4 * covered;
        }
        if (covered == side) {
            return count;
        }
        const int bytes = 4 * (window.width + side - 4 * length);
        for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
            fsc_store_floats(longer + x, sum_of_four(runs + x, 4 * (size_t)length));
        }
        runs = longer;
    }
}

/* A mean that is not finite may come of an overflow, if the window's `rows` hold huge values. Such
 * frames are rare, and are left to the definition, which sums in doubles. */
static void look_for_huge_values(const fsc_window *window, int rows)
{
    const box *square = window->data;
    const int side = 2 * square->radius + 1;
    const float huge = FLT_MAX / (float)(2 * side * side);
    fsc_i32s found = {0};
    for (int row = 0; row < rows; row++) {
        for (int x = 0; x < 4 * (window->width + side - 1); x += FSC_VECTOR_BYTES) {
            const fsc_floats size =
                (fsc_floats)(fsc_load_u32(window->rows[row] + x) & ~FSC_SIGN_BIT);
            found |= (size > huge) & (size < INFINITY);
        }
    }
    if (fsc_top_bits((fsc_u8s)found)) {
        atomic_store(square->overflows, true);
    }
}

/* Returns lanes that are 0 where the sum is finite. */
FSC_INLINE fsc_u32s put_mean(fsc_output output, int x, fsc_floats sum, float scale)
{
    fsc_output_put(output, x, fsc_canonical(sum * scale));
    return (fsc_u32s)(sum * 0) & ~FSC_SIGN_BIT;
}

FSC_INLINE fsc_u32s put_means(fsc_output output, const uint8_t *const *terms, int count, int width,
                              float scale)
{
    fsc_u32s not_finite = {0};
    for (int x = 0; x < 4 * width; x += FSC_VECTOR_BYTES) {
        fsc_floats sum = fsc_load_floats(terms[0] + x);
        for (int term = 1; term < count; term++) {
            sum += fsc_load_floats(terms[term] + x);
        }
        not_finite |= put_mean(output, x, sum, scale);
    }
    return not_finite;
}

static void box_f32(const fsc_window *shared, const fsc_output *outputs)
{
    const fsc_window window = *shared;
    const int radius = ((const box *)window.data)->radius;
    const int side = 2 * radius + 1;
    const int bytes = 4 * (window.width + side - 1);
    const float scale = 1.0F / (float)(side * side);
    add_quads(window, bytes, radius);
    sum_columns(window, outputs, bytes, radius);
    fsc_u32s not_finite = {0};
    for (int row = 0; row < AT_ONCE; row++) {
        const uint8_t *terms[MOST_TERMS] = {window.state};
        const int count = list_terms(window, window.state + row * window.pitch, side, terms);
        /* Five terms serve radii 2, 8 and 32. */
        if (count == 5) {
            not_finite |= put_means(outputs[row], terms, 5, window.width, scale);
        } else {
            not_finite |= put_means(outputs[row], terms, count, window.width, scale);
        }
    }
    if (fsc_top_bits((fsc_u8s)not_finite)) {
        look_for_huge_values(shared, side + AT_ONCE - 1);
    }
}

FSC_INLINE fsc_floats column_of_3(const uint8_t *const rows[3], int x)
{
    return fsc_load_floats(rows[0] + x) + fsc_load_floats(rows[1] + x) +
           fsc_load_floats(rows[2] + x);
}

/* The smallest square takes one pass. */
static void mean_of_9_f32(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output output = *outputs;
    const uint8_t *const rows[3] = {window->rows[0], window->rows[1], window->rows[2]};
    fsc_u32s not_finite = {0};
    for (int x = 0, bytes = 4 * window->width; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        const fsc_floats sum =
            column_of_3(rows, x) + column_of_3(rows, x + 4) + column_of_3(rows, x + 8);
        not_finite |= put_mean(output, x, sum, 1.0F / 9);
    }
    if (fsc_top_bits((fsc_u8s)not_finite)) {
        look_for_huge_values(window, 3);
    }
}

fsc_status fsc_box_of_floats(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_box_settings *settings = job->settings;
    atomic_bool overflows = false;
    const box square = {settings->radius, &overflows};
    fsc_deep_stencil stencil = {
        .filter = mean_of_9_f32,
        .data = &square,
        .radius = settings->radius,
        .border = settings->border,
    };
    if (settings->radius > 1) {
        stencil.filter = box_f32;
        stencil.rows_at_once = AT_ONCE;
        stencil.state_rows = QUADS_ROW + (int)fsc_round_up((size_t)quad_count(settings->radius), 4);
    }
    const fsc_status status = fsc_deep_stencil_run(&stencil, job, cpu, error);
    return status == FSC_OK && atomic_load(&overflows) ? FSC_ERROR_UNSUPPORTED : status;
}
