/* grayscale, invert and levels, which lower to tables that other passes apply as they load and
 * store; and the pass that applies them when there is no other. */
#include <math.h>

#include "cpu/stencil.h"
#include "filters/filters.h"

static void copy_band(const fsc_task *task)
{
    const fsc_job *job = task->data;
    const fsc_plane *from = &job->source;
    const fsc_plane *to = &job->destination;
    const int end = fsc_part_start(from->height, task->index + 1, task->count);
    for (int y = fsc_part_start(from->height, task->index, task->count); y < end; y++) {
        memmove(to->pixels + y * to->stride, from->pixels + y * from->stride,
                (size_t)from->width * (size_t)from->channels);
    }
}

FSC_CPU_ENTRY(fsc_point_cpu)
{
    if (fsc_point_is_identity(job->before) && fsc_point_is_identity(job->after) &&
        job->source.channels == job->destination.channels) {
        const int bands = fsc_cpu_band_count(cpu, job->source.width, job->source.height);
        return fsc_cpu_run(cpu, bands, 0, copy_band, job, error);
    }
    const fsc_stencil stencil = {.input = FSC_INPUT_COLOURS};
    return fsc_stencil_run(&stencil, job, cpu, error);
}

#if FSC_BASELINE

FSC_DECLARE_KERNEL(point);

const fsc_operation fsc_point_operation = {
    .in_place = true, .cpu = fsc_point_cpu, .cuda = FSC_KERNEL(point)};

static void lower_grayscale(const fsc_stage *stage, fsc_planner *planner)
{
    (void)stage;
    fsc_planner_luma(planner);
}

const fsc_descriptor fsc_grayscale_filter = {
    .filter = {"grayscale", "Replace colour by its luma", FSC_FILTER_PER_PIXEL, 0, 0},
    .lower = lower_grayscale,
};

static void lower_invert(const fsc_stage *stage, fsc_planner *planner)
{
    (void)stage;
    uint8_t table[256];
    for (int value = 0; value < 256; value++) {
        table[value] = (uint8_t)(255 - value);
    }
    fsc_planner_table(planner, table);
}

const fsc_descriptor fsc_invert_filter = {
    .filter = {"invert", "The negative", FSC_FILTER_PER_PIXEL, 0, 0},
    .lower = lower_invert,
};

enum { GAMMA, BLACK, WHITE };
static const fsc_parameter levels_parameters[] = {
    [GAMMA] = FSC_REAL("gamma", "Above 1 brightens the middle tones", 1, 0.1, 10, 0.1),
    [BLACK] = FSC_INTEGER("black", "The level that becomes black; below white", 0, 0, 255, 5),
    [WHITE] = FSC_INTEGER("white", "The level that becomes white", 255, 0, 255, 5),
};

static fsc_status check_levels(const fsc_stage *stage, fsc_error *error)
{
    if (stage->values[BLACK] >= stage->values[WHITE]) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "black (%d) must be below white (%d)",
                        (int)stage->values[BLACK], (int)stage->values[WHITE]);
    }
    return FSC_OK;
}

static void lower_levels(const fsc_stage *stage, fsc_planner *planner)
{
    const double black = stage->values[BLACK];
    const double range = stage->values[WHITE] - black;
    uint8_t table[256];
    for (int value = 0; value < 256; value++) {
        const double share = fmin(fmax((value - black) / range, 0), 1);
        table[value] = (uint8_t)rint(255 * pow(share, 1 / stage->values[GAMMA]));
    }
    fsc_planner_table(planner, table);
}

const fsc_descriptor fsc_levels_filter = {
    .filter = {"levels", "Set the black point, white point and gamma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(levels_parameters), 0},
    .parameters = levels_parameters,
    .check = check_levels,
    .lower = lower_levels,
};

#endif
