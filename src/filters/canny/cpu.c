/* canny: one pass finds the gradient's ridges and maps them as weak or as edges, hysteresis
 * completes the map, and a last pass paints it. */
#include "backends/cpu/stencil.h"
#include "filters/canny/hysteresis.h"
#include "filters/common/gradient.h"
#include "kernels/canny/settings.h"

/* The state is three rows of gradients, from the column before the region to the one after. Each
 * holds these, in two phases. */
enum { LOW = 0, SECTOR = 2, HIGH = 4, STATE_ROWS_PER_ROW = 6 };
enum { ACROSS = 1, DOWN = 2, RISING = 0x8000 };

typedef struct ridge_search {
    fsc_canny_settings settings;
    int width;
    int height;
} ridge_search;

/* L1's fits the low half. L2's square has 15 bits there and the rest in the high half. */
typedef struct magnitude {
    fsc_u16s low;
    fsc_u16s high;
} magnitude;

FSC_INLINE magnitude magnitude_of(fsc_u16s x, fsc_u16s y, bool l2)
{
    if (!l2) {
        return (magnitude){.low = x + y};
    }
    const fsc_u16s low = (x * x & 0x7FFF) + (y * y & 0x7FFF);
    const fsc_u16s high = fsc_multiply_high_u16(x + x, x) + fsc_multiply_high_u16(y + y, y);
    return (magnitude){low & 0x7FFF, high + (low >> 15)};
}

FSC_INLINE magnitude magnitude_from(int threshold)
{
    return (magnitude){(fsc_u16s){0} + (uint16_t)(threshold & 0x7FFF),
                       (fsc_u16s){0} + (uint16_t)(threshold >> 15)};
}

/* Where `ties` is -1, equal counts as greater. */
FSC_INLINE fsc_i16s greater(magnitude first, magnitude second, fsc_i16s ties, bool l2)
{
    const fsc_i16s low = (fsc_i16s)first.low > (fsc_i16s)(second.low + (fsc_u16s)ties);
    return l2 ? (fsc_i16s)first.high > (fsc_i16s)(second.high + (fsc_u16s)low) : low;
}

/* x tan(22.5) is never whole, so comparing with its floor is exact; tan(67.5) is 2 more. */
FSC_INLINE fsc_u16s sector_of(fsc_gradient gradient, fsc_u16s x, fsc_u16s y)
{
    const fsc_u16s slope = (fsc_u16s){0} + (FSC_CANNY_TAN_22 << (16 - FSC_CANNY_SHIFT));
    const fsc_u16s shallow = fsc_multiply_high_u16(x, slope);
    const fsc_u16s across = (fsc_u16s)((fsc_i16s)y <= (fsc_i16s)shallow);
    const fsc_u16s down = (fsc_u16s)((fsc_i16s)y > (fsc_i16s)(shallow + x + x));
    return (across & ACROSS) | (down & DOWN) | ((fsc_u16s)(gradient.x ^ gradient.y) & RISING);
}

static void clear_column(uint8_t *gradients, int column, size_t pitch)
{
    memset(gradients + LOW * pitch + fsc_phase_offset(column, 2, pitch), 0, sizeof(uint16_t));
    memset(gradients + HIGH * pitch + fsc_phase_offset(column, 2, pitch), 0, sizeof(uint16_t));
}

/* `row` is 0 for the one above the result's. Outside the frame the magnitude is 0. */
FSC_INLINE void measure_row(fsc_window window, int row, uint8_t *gradients, bool l2)
{
    const ridge_search *search = window.data;
    if (window.y + row < 1 || window.y + row > search->height) {
        memset(gradients, 0, STATE_ROWS_PER_ROW * window.pitch);
        return;
    }
    const uint8_t *luma[3] = {window.rows[row], window.rows[row + 1], window.rows[row + 2]};
    for (int x = 0; x < window.width + 2; x += FSC_VECTOR_BYTES) {
        fsc_gradient phases[2];
        fsc_gradients(luma[0] + x, luma[1] + x, luma[2] + x, phases);
        for (int phase = 0; phase < 2; phase++) {
            const fsc_u16s across = fsc_absolute(phases[phase].x);
            const fsc_u16s down = fsc_absolute(phases[phase].y);
            const magnitude size = magnitude_of(across, down, l2);
            uint8_t *place = gradients + phase * window.pitch + x;
            fsc_store_u16(place + LOW * window.pitch, size.low);
            fsc_store_u16(place + SECTOR * window.pitch, sector_of(phases[phase], across, down));
            if (l2) {
                fsc_store_u16(place + HIGH * window.pitch, size.high);
            }
        }
    }
    if (window.x == 0) {
        clear_column(gradients, 0, window.pitch);
    }
    if (window.x + window.width == search->width) {
        clear_column(gradients, window.width + 1, window.pitch);
    }
}

typedef struct sectors {
    fsc_i16s across;
    fsc_i16s down;
    fsc_i16s rising;
} sectors;

/* One half of the magnitude of the neighbour along the gradient, before (-1) or after (1). */
FSC_INLINE fsc_u16s neighbour_half(uint8_t *const rows[3], size_t offset, int column, int side,
                                   sectors sector, size_t pitch)
{
    const uint8_t *other = rows[1 + side] + offset;
    const size_t level = fsc_phase_offset(column, 2, pitch);
    const size_t with = fsc_phase_offset(column + side, 2, pitch);
    const size_t against = fsc_phase_offset(column - side, 2, pitch);
    const fsc_u16s diagonal =
        fsc_select(sector.rising, fsc_load_u16(other + against), fsc_load_u16(other + with));
    return fsc_select(sector.across, fsc_load_u16(rows[1] + offset + with),
                      fsc_select(sector.down, fsc_load_u16(other + level), diagonal));
}

FSC_INLINE magnitude neighbour(uint8_t *const rows[3], size_t x, int column, int side,
                               sectors sector, size_t pitch)
{
    return (magnitude){neighbour_half(rows, x + LOW * pitch, column, side, sector, pitch),
                       neighbour_half(rows, x + HIGH * pitch, column, side, sector, pitch)};
}

FSC_INLINE fsc_u16s classify(uint8_t *const rows[3], size_t x, int column, size_t pitch,
                             const magnitude thresholds[2], bool l2)
{
    const fsc_i16s strictly = {0};
    const uint8_t *centre = rows[1] + x + fsc_phase_offset(column, 2, pitch);
    const magnitude size = {fsc_load_u16(centre + LOW * pitch),
                            fsc_load_u16(centre + HIGH * pitch)};
    const fsc_u16s code = fsc_load_u16(centre + SECTOR * pitch);
    const sectors sector = {(fsc_i16s)(code << 15) >> 15, (fsc_i16s)(code << 14) >> 15,
                            (fsc_i16s)code >> 15};
    const fsc_i16s ridge =
        greater(size, thresholds[0], strictly, l2) &
        greater(size, neighbour(rows, x, column, -1, sector, pitch), strictly, l2) &
        greater(size, neighbour(rows, x, column, 1, sector, pitch), sector.across | sector.down,
                l2);
    const fsc_u16s strong = (fsc_u16s)greater(size, thresholds[1], strictly, l2);
    return (fsc_u16s)ridge & ((strong & (FSC_EDGE ^ FSC_WEAK)) ^ FSC_WEAK);
}

FSC_INLINE void find_ridges(fsc_window window, bool l2)
{
    const fsc_canny_settings *settings = &((const ridge_search *)window.data)->settings;
    const magnitude thresholds[2] = {magnitude_from((int)settings->low),
                                     magnitude_from((int)settings->high)};
    uint8_t *rows[3];
    for (int row = 0; row < 3; row++) {
        rows[row] = window.state + (window.step + row) % 3 * window.pitch * STATE_ROWS_PER_ROW;
    }
    for (int row = window.step ? 2 : 0; row < 3; row++) {
        measure_row(window, row, rows[row], l2);
    }
    for (size_t x = 0; x < (size_t)window.width; x += FSC_VECTOR_BYTES) {
        fsc_store(window.result + x,
                  fsc_join_two(classify(rows, x, 1, window.pitch, thresholds, l2),
                               classify(rows, x, 2, window.pitch, thresholds, l2)));
    }
}

static void find_l1_ridges(const fsc_window *window)
{
    find_ridges(*window, false);
}

static void find_l2_ridges(const fsc_window *window)
{
    find_ridges(*window, true);
}

static void paint_edges(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const fsc_plane *map = window.data;
    const uint8_t *row = map->pixels + window.y * map->stride + window.x;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_store(window.result + x, (fsc_u8s)((fsc_i8s)fsc_load(row + x) < 0));
    }
}

static fsc_status map_ridges(const fsc_job *job, const fsc_plane *map, fsc_cpu *cpu,
                             fsc_error *error)
{
    static const fsc_point identity;
    const ridge_search search = {*(const fsc_canny_settings *)job->settings, map->width,
                                 map->height};
    const fsc_stencil stencil = {
        .filter = search.settings.l2 ? find_l2_ridges : find_l1_ridges,
        .data = &search,
        .input = FSC_INPUT_LUMA,
        .radius_x = 2,
        .radius_y = 2,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = 3 * STATE_ROWS_PER_ROW,
    };
    fsc_job mapping = *job;
    mapping.destination = *map;
    mapping.after = &identity;
    return fsc_stencil_run(&stencil, &mapping, cpu, error);
}

FSC_TUNED_CPU(canny)
{
    const size_t stride = fsc_align((size_t)job->source.width + 2 * (size_t)FSC_MAP_MARGIN);
    uint8_t *memory = fsc_cpu_workspace(cpu, stride * (size_t)job->source.height, error);
    if (!memory) {
        return FSC_ERROR_MEMORY;
    }
    const fsc_plane map = {.pixels = memory + FSC_MAP_MARGIN,
                           .stride = (ptrdiff_t)stride,
                           .width = job->source.width,
                           .height = job->source.height,
                           .channels = 1,
                           .layout = FSC_LAYOUT_GREY};
    const fsc_stencil painting = {.filter = paint_edges, .data = &map, .input = FSC_INPUT_NONE};
    fsc_status status = map_ridges(job, &map, cpu, error);
    if (status == FSC_OK) {
        status = fsc_follow_edges(&map, cpu, error);
    }
    return status == FSC_OK ? fsc_stencil_run(&painting, job, cpu, error) : status;
}
