#include "backends/cpu/deep_stencil.h"

#include "backends/cpu/grid.h"
#include "backends/cpu/streaming.h"

enum { SLACK_BYTES = 8 * FSC_ALIGNMENT, ROWS_BETWEEN_CANCELS = 16 };

/* Long rows suit the memory, but a task's rows must stay in its core's second-level cache. */
enum { CACHED_BYTES = 320 << 10, LEAST_ROW_BYTES = 2048, MOST_ROW_BYTES = 16384 };

/* What all tasks share. A task's scratch holds its ring, its outputs' rows, its state, and the
 * ring's row pointers twice over, so that any window of them is contiguous. */
typedef struct layout {
    fsc_deep_stencil stencil;
    const fsc_plane *source;
    const fsc_plane *destination;
    fsc_grid grid;
    int size;       /* of a sample */
    bool streaming; /* to the destination */
    bool direct;    /* by fsc_output_put */
    int lead; /* the grid starts this far left of the frame, on a cache line of the destination */
    int slots;
    size_t pitch;
    size_t data_bytes; /* the scratch before the pointers */
} layout;

/* Columns `first` to `end` of a row, which may be outside it, go to `to`. */
FSC_INLINE void copy_border(uint8_t *to, const uint8_t *row, int first, int end, int width,
                            fsc_border border, size_t size)
{
    for (int x = first; x < end; x++, to += size) {
        memcpy(to, row + (size_t)fsc_border_index(x, width, border) * size, size);
    }
}

/* `nan_bits` is as in the stencil. */
FSC_INLINE void copy_vectors(uint8_t *to, const uint8_t *from, int bytes, uint32_t nan_bits)
{
    if (nan_bits) {
        for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
            fsc_store(to + x, fsc_flip_keys(fsc_replace_nans(fsc_load_floats(from + x), nan_bits)));
        }
        return;
    }
#pragma GCC unroll 2
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_store(to + x, fsc_load(from + x));
    }
}

/* The slot's vectors that lie wholly inside the frame are copied as such, and the rest a sample at
 * a time. Lanes beyond the border get zeros, since stale bytes may be denormals, which are slow. */
FSC_INLINE void load_samples(const layout *plan, uint8_t *slot, const fsc_window *window, int y,
                             int size)
{
    const fsc_plane *frame = plan->source;
    const fsc_border border = plan->stencil.border;
    const uint32_t nan_bits = size == sizeof(float) ? plan->stencil.nan_bits : 0;
    const uint8_t *row = frame->pixels + fsc_border_index(y, frame->height, border) * frame->stride;
    const int lanes = FSC_VECTOR_BYTES / size;
    const int left = window->x - plan->stencil.radius;
    const int span = window->width + 2 * plan->stencil.radius;
    const int end = fsc_min(span, frame->width - left) / lanes * lanes;
    const int first = fsc_min(end, (fsc_max(-left, 0) + lanes - 1) / lanes * lanes);
    uint8_t *tail = slot + end * size;
    copy_border(slot, row, left, left + first, frame->width, border, size);
    copy_border(tail, row, left + end, left + span, frame->width, border, size);
    if (first < end) {
        copy_vectors(slot + first * size, row + (left + first) * size, (end - first) * size,
                     nan_bits);
    }
    if (nan_bits) {
        copy_vectors(slot, slot, first * size, nan_bits);
        copy_vectors(tail, tail, (span - end) * size, nan_bits);
    }
    memset(slot + span * size, 0, (size_t)(-window->width & (plan->grid.granule - 1)) * size);
}

static void load_row(const layout *plan, uint8_t *slot, const fsc_window *window, int y)
{
    if (plan->size == sizeof(float)) {
        load_samples(plan, slot, window, y, sizeof(float));
    } else {
        load_samples(plan, slot, window, y, sizeof(uint16_t));
    }
    if (plan->stencil.prepare) {
        plan->stencil.prepare(window, slot);
    }
}

/* For row `index` of the step; `kept` is false for one below the region. */
static fsc_output output_for(const layout *plan, const fsc_window *window, int index, bool kept)
{
    const fsc_plane *source = plan->source;
    const fsc_plane *frame = plan->destination;
    const int radius = plan->stencil.radius;
    const int y = window->y + index;
    const int next = fsc_min(y + plan->stencil.rows_at_once + radius, source->height - 1);
    const int bytes = window->width * plan->size;
    fsc_output output = {
        .row = window->result + (size_t)index * window->pitch,
        .next_input = (uintptr_t)(source->pixels + next * source->stride) +
                      (uintptr_t)((window->x - radius) * plan->size),
    };
    /* The filter prefetches all of that row but these. */
    for (int x = bytes; x < bytes + 2 * radius * plan->size + FSC_ALIGNMENT; x += FSC_ALIGNMENT) {
        fsc_output_prefetch(output, x);
    }
    const int first = window->x < 0 ? FSC_ALIGNMENT : 0;
    const int end = bytes / FSC_ALIGNMENT * FSC_ALIGNMENT;
    if (plan->direct && kept && end > first) {
        output.first = (uint32_t)first;
        output.streamed = (uint32_t)(end - first);
        output.frame = frame->pixels + y * frame->stride + (window->x * plan->size + first);
    }
    return output;
}

/* Copies what was not streamed. */
static void store_row(const layout *plan, const fsc_window *window, fsc_output output, int y)
{
    uint8_t *row = plan->destination->pixels + y * plan->destination->stride;
    const ptrdiff_t left = (ptrdiff_t)window->x * plan->size;
    const int bytes = window->width * plan->size;
    int start = left < 0 ? (int)-left : 0;
    if (output.streamed) {
        memcpy(row + (left + start), output.row + start, output.first - (size_t)start);
        start = (int)(output.first + output.streamed);
    }
    fsc_copy_out(row + (left + start), output.row + start, (size_t)(bytes - start),
                 plan->streaming);
}

static void walk_region(const fsc_task *task, fsc_window window, int height)
{
    const layout *plan = task->data;
    const int at_once = plan->stencil.rows_at_once;
    const int taps = plan->slots - 1;
    uint8_t **pointers = (uint8_t **)(task->scratch + plan->data_bytes);
    for (int slot = 0; slot < 2 * plan->slots; slot++) {
        pointers[slot] = task->scratch + slot % plan->slots * plan->pitch;
    }
    memset(task->scratch, 0, plan->data_bytes);

    for (; window.step < height; window.step += at_once, window.y += at_once) {
        if (window.step % ROWS_BETWEEN_CANCELS < at_once && fsc_cpu_cancelled(task->cpu)) {
            return;
        }
        window.rows = pointers + window.step % plan->slots + 1;
        for (int tap = window.step ? taps - at_once : 0; tap < taps; tap++) {
            load_row(plan, window.rows[tap], &window, window.y - plan->stencil.radius + tap);
        }
        const int kept = fsc_min(at_once, height - window.step);
        fsc_output outputs[FSC_MOST_ROWS_AT_ONCE];
        for (int index = 0; index < at_once; index++) {
            outputs[index] = output_for(plan, &window, index, index < kept);
        }
        plan->stencil.filter(&window, outputs);
        for (int index = 0; index < kept; index++) {
            store_row(plan, &window, outputs[index], window.y + index);
        }
    }
}

static void run_region(const fsc_task *task)
{
    const layout *plan = task->data;
    const fsc_region region = fsc_grid_region(&plan->grid, task->index);
    uint8_t *result = task->scratch + plan->slots * plan->pitch;
    const fsc_window window = {
        .result = result,
        .state = result + plan->stencil.rows_at_once * plan->pitch,
        .data = plan->stencil.data,
        .pitch = plan->pitch,
        .x = region.x - plan->lead,
        .y = region.y,
        .width = region.width,
    };
    if (window.width > 0) {
        walk_region(task, window, region.height);
        fsc_finish_streaming();
    }
}

fsc_status fsc_deep_stencil_run(const fsc_deep_stencil *stencil, const fsc_job *job, fsc_cpu *cpu,
                                fsc_error *error)
{
    if (!fsc_job_is_deep_grey(job)) {
        return FSC_ERROR_UNSUPPORTED;
    }
    const fsc_plane *frame = &job->destination;
    layout plan = {.stencil = *stencil, .source = &job->source, .destination = frame};
    const int at_once = plan.stencil.rows_at_once = fsc_max(stencil->rows_at_once, 1);
    plan.size = fsc_sample_bytes(frame->sample);
    plan.slots = 2 * stencil->radius + at_once + 1;
    plan.streaming = fsc_worth_streaming(frame);
    plan.direct = plan.streaming && !stencil->fills_rows && frame->stride % FSC_ALIGNMENT == 0;
    plan.lead = plan.direct ? (int)((uintptr_t)frame->pixels % FSC_ALIGNMENT) / plan.size : 0;

    const int room = stencil->widens ? (int)sizeof(float) : plan.size;
    const int rows = plan.slots + at_once + stencil->state_rows;
    plan.grid = (fsc_grid){
        .width = plan.lead + frame->width,
        .height = frame->height,
        .radius_x = stencil->radius,
        .radius_y = stencil->radius,
        .widest = fsc_max(LEAST_ROW_BYTES, fsc_min(CACHED_BYTES / rows, MOST_ROW_BYTES)) / room,
        .granule = fsc_max(stencil->granule, FSC_ALIGNMENT / plan.size),
    };
    fsc_grid_choose(&plan.grid, cpu);
    const size_t span = fsc_grid_widest(&plan.grid) + 2 * (size_t)stencil->radius;
    /* An odd number of cache lines spreads a window's rows over the cache's sets. */
    plan.pitch = (fsc_align(span * (size_t)room) + SLACK_BYTES) | FSC_ALIGNMENT;
    plan.data_bytes = (size_t)rows * plan.pitch + fsc_align(stencil->state_bytes);
    const size_t scratch = plan.data_bytes + sizeof(uint8_t *) * 2 * (size_t)plan.slots;
    return fsc_cpu_run(cpu, plan.grid.columns * plan.grid.bands, scratch, run_region, &plan, error);
}
