#include "backends/cpu/stencil.h"

#include "backends/cpu/grid.h"
#include "backends/cpu/transposed.h"

enum { USUAL_WIDEST = 4096, SLACK_BYTES = 3 * FSC_ALIGNMENT, ROWS_BETWEEN_CANCELS = 16 };
/* A frame is transposed if it is narrower than this and half the radius, and so many times as tall.
 */
enum { NARROW_WIDTH = 48, TALL_RATIO = 4 };

/* What all tasks share. A task's scratch holds its ring, its result, its state, and for each
 * plane the ring's row pointers twice over, so that any window of them is contiguous. */
typedef struct layout {
    const fsc_stencil *stencil;
    const fsc_job *job;
    fsc_row row;
    int planes;
    int calls; /* of the filter, for each row */
    int slots;
    bool holds_frame; /* the ring has a slot for each of its rows, which border rows point to */
    fsc_grid grid;
    size_t slot_bytes;
    size_t state_bytes;
} layout;

static void choose_planes(layout *plan)
{
    const fsc_input input = plan->stencil->input;
    const fsc_job *job = plan->job;
    const bool grey = input == FSC_INPUT_LUMA || input == FSC_INPUT_NONE || job->grey ||
                      job->source.channels == 1 || job->before->has_luma;
    plan->row.alpha = input == FSC_INPUT_RGBA && !job->opaque;
    plan->row.colours = grey && !plan->row.alpha ? 1 : 3;
    plan->planes = plan->row.colours + plan->row.alpha;
    plan->calls = input == FSC_INPUT_JOINT ? 1 : plan->planes;
}

static void copy_reversed(uint8_t *to, const uint8_t *from, int count)
{
    int x = 0;
    for (uint64_t eight; x + 8 <= count; x += 8) {
        memcpy(&eight, from + count - 8 - x, sizeof eight);
        eight = __builtin_bswap64(eight);
        memcpy(to + x, &eight, sizeof eight);
    }
    for (; x < count; x++) {
        to[x] = from[count - 1 - x];
    }
}

/* Fills `count` columns from `first`, all on one side of the frame. `pixels` holds the columns
 * from `left` onwards, of which those inside the frame are loaded. */
static void fill_border(uint8_t *pixels, int left, int first, int count, int width,
                        fsc_border border)
{
    if (count <= 0) {
        return;
    }
    uint8_t *outside = pixels + (first - left);
    const int last_source = fsc_border_index(first + count - 1, width, border);
    if (border == FSC_BORDER_REPLICATE) {
        memset(outside, pixels[last_source - left], (size_t)count);
    } else if (count < width) {
        copy_reversed(outside, pixels + (last_source - left), count);
    } else {
        /* Reflections repeat, so one period is worked out, and then doubled. */
        int done = fsc_min(count, fsc_max(2 * width - 2, 1));
        for (int x = 0; x < done; x++) {
            outside[x] = pixels[fsc_border_index(first + x, width, border) - left];
        }
        for (; done < count; done *= 2) {
            memcpy(outside + done, outside, (size_t)fsc_min(done, count - done));
        }
    }
}

static void load_row(const layout *plan, uint8_t *slot, const fsc_window *window, int y)
{
    const fsc_stencil *stencil = plan->stencil;
    const fsc_plane *frame = &plan->job->source;
    const int left = window->x - stencil->radius_x;
    const int right = window->x + window->width + stencil->radius_x;
    const int first = fsc_max(left, 0);
    fsc_row row = plan->row;
    row.planes = slot + (first - left);
    row.weigh = row.alpha && stencil->premultiply;
    fsc_row_load(plan->job, &row, first, fsc_border_index(y, frame->height, stencil->border),
                 fsc_min(right, frame->width) - first);
    for (int plane = 0; plane < plan->planes; plane++, slot += row.pitch) {
        fill_border(slot, left, left, -left, frame->width, stencil->border);
        fill_border(slot, left, frame->width, right - frame->width, frame->width, stencil->border);
    }
}

/* The first pointer is for the row before the first window, of a region that starts at `top`. */
static void point_at_ring(const layout *plan, uint8_t *ring, int top, uint8_t **pointers)
{
    const fsc_stencil *stencil = plan->stencil;
    for (int plane = 0; plane < plan->planes; plane++) {
        for (int index = 0; index < 2 * plan->slots; index++) {
            const int y = top - stencil->radius_y - 1 + index;
            const int slot = plan->holds_frame
                                 ? fsc_border_index(y, plan->job->source.height, stencil->border)
                                 : index % plan->slots;
            *pointers++ = ring + slot * plan->slot_bytes + plane * plan->row.pitch;
        }
    }
}

static void walk_region(const fsc_task *task, fsc_window window, int height)
{
    const layout *plan = task->data;
    const fsc_stencil *stencil = plan->stencil;
    const int taps = 2 * stencil->radius_y + 1;
    uint8_t *result = task->scratch + plan->slots * plan->slot_bytes;
    uint8_t *state = result + plan->slot_bytes;
    uint8_t **pointers = (uint8_t **)(state + plan->calls * plan->state_bytes);
    point_at_ring(plan, task->scratch, window.y, pointers);
    for (int y = 0; plan->holds_frame && y < plan->job->source.height; y++) {
        load_row(plan, task->scratch + y * plan->slot_bytes, &window, y);
    }
    const bool loads = stencil->input != FSC_INPUT_NONE && !plan->holds_frame;
    fsc_row output = plan->row;
    output.weigh = output.alpha && stencil->unpremultiply;

    for (; window.step < height; window.step++, window.y++) {
        if (window.step % ROWS_BETWEEN_CANCELS == ROWS_BETWEEN_CANCELS - 1 &&
            fsc_cpu_cancelled(task->cpu)) {
            return;
        }
        uint8_t *const *rows = pointers + window.step % plan->slots + 1;
        for (int tap = window.step ? taps - 1 : 0; loads && tap < taps; tap++) {
            load_row(plan, rows[tap], &window, window.y - stencil->radius_y + tap);
        }
        for (size_t call = 0; stencil->filter && call < (size_t)plan->calls; call++) {
            window.rows = rows + call * 2 * (size_t)plan->slots;
            window.result = result + call * window.pitch;
            window.state = state + call * plan->state_bytes;
            stencil->filter(&window);
        }
        output.planes = stencil->filter ? result : rows[0];
        fsc_row_store(plan->job, &output, window.x, window.y, window.width);
    }
}

static void run_region(const fsc_task *task)
{
    const layout *plan = task->data;
    const fsc_region region = fsc_grid_region(&plan->grid, task->index);
    const fsc_window window = {
        .data = plan->stencil->data,
        .pitch = plan->row.pitch,
        .colour_gap = plan->row.colours == 3 ? plan->row.pitch : 0,
        .x = region.x,
        .y = region.y,
        .width = region.width,
    };
    if (window.width > 0) {
        walk_region(task, window, region.height);
        fsc_finish_streaming();
    }
}

static fsc_status run_regions(const fsc_stencil *stencil, const fsc_job *job, fsc_cpu *cpu,
                              fsc_error *error)
{
    layout plan = {.stencil = stencil, .job = job, .slots = 2 * stencil->radius_y + 2};
    choose_planes(&plan);
    plan.holds_frame = stencil->keeps_rows && job->source.height <= plan.slots;
    plan.grid = (fsc_grid){
        .width = job->source.width,
        .height = job->source.height,
        .radius_x = stencil->radius_x,
        .radius_y = stencil->radius_y,
        .widest = stencil->widest ? stencil->widest : USUAL_WIDEST,
        .granule = FSC_ALIGNMENT,
    };
    fsc_grid_choose(&plan.grid, cpu);
    const size_t widest = fsc_grid_widest(&plan.grid);
    /* An odd number of cache lines spreads a window's rows over the cache's sets. */
    plan.row.pitch = (widest + fsc_align(2 * (size_t)stencil->radius_x) + SLACK_BYTES) | 64;
    plan.slot_bytes = (size_t)plan.planes * plan.row.pitch;
    plan.state_bytes = (size_t)stencil->state_rows * plan.row.pitch;
    const size_t scratch = (size_t)(plan.slots + 1) * plan.slot_bytes +
                           (size_t)plan.calls * plan.state_bytes +
                           sizeof(uint8_t *) * 2 * (size_t)plan.slots * (size_t)plan.planes;
    return fsc_cpu_run(cpu, plan.grid.columns * plan.grid.bands, scratch, run_region, &plan, error);
}

fsc_status fsc_stencil_run(const fsc_stencil *stencil, const fsc_job *job, fsc_cpu *cpu,
                           fsc_error *error)
{
    const int width = job->source.width;
    if (!stencil->symmetric || width >= NARROW_WIDTH + stencil->radius_x / 2 ||
        job->source.height < TALL_RATIO * width) {
        return run_regions(stencil, job, cpu, error);
    }
    fsc_job turned;
    fsc_status status = fsc_transposed_prepare(job, cpu, &turned, error);
    status = status == FSC_OK ? run_regions(stencil, &turned, cpu, error) : status;
    if (status == FSC_OK) {
        fsc_transposed_deliver(&turned, job);
    }
    return status;
}
