#include "filters/common/level_table.h"

#include "backends/cpu/pieces.h"
#include "backends/cpu/portable/definition.h"

enum { SIDE = 256, LEVELS = SIDE * SIDE };

static void look_up_bytes(const void *table, const fsc_samples *from, fsc_samples *to, int count)
{
#pragma GCC unroll 4
    for (int x = 0; x < count; x++) {
        to->bytes[x] = ((const uint8_t *)table)[from->words[x]];
    }
}

static void look_up_words(const void *table, const fsc_samples *from, fsc_samples *to, int count)
{
#pragma GCC unroll 4
    for (int x = 0; x < count; x++) {
        to->words[x] = ((const uint16_t *)table)[from->words[x]];
    }
}

/* A square with a pixel for each level, in the plane's sample type and units. */
static fsc_plane square_like(const fsc_plane *plane, void *pixels)
{
    fsc_value value = fsc_plane_value(plane);
    value.width = SIDE;
    value.height = SIDE;
    value.layout = FSC_LAYOUT_GREY;
    return fsc_value_plane(&value, pixels, (ptrdiff_t)fsc_value_row_bytes(&value), FSC_MEMORY_HOST);
}

fsc_status fsc_map_levels(const fsc_job *job, void *workspace, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_plane *source = &job->source;
    if (source->sample != FSC_SAMPLE_U16 || job->destination.sample == FSC_SAMPLE_F32 ||
        (int64_t)source->width * source->height < 2 * LEVELS) {
        return fsc_run_definition_step(job, workspace, FSC_PIXEL_STEP, cpu, error);
    }
    uint16_t *levels = fsc_cpu_table(cpu, 2 * sizeof *levels * LEVELS, error);
    if (!levels) {
        return FSC_ERROR_MEMORY;
    }
    for (int level = 0; level < LEVELS; level++) {
        levels[level] = (uint16_t)level;
    }
    fsc_job filling = *job;
    filling.source = square_like(source, levels);
    filling.destination = square_like(&job->destination, levels + LEVELS);
    const fsc_status status =
        fsc_run_definition_step(&filling, workspace, FSC_PIXEL_STEP, cpu, error);
    const bool bytes = job->destination.sample == FSC_SAMPLE_U8;
    return status == FSC_OK ? fsc_map_colours(job, bytes ? look_up_bytes : look_up_words,
                                              levels + LEVELS, cpu, error)
                            : status;
}

fsc_status fsc_map_lumas(const fsc_job *job, void *workspace, fsc_cpu *cpu, fsc_error *error)
{
    return job->source.channels == 1
               ? fsc_map_levels(job, workspace, cpu, error)
               : fsc_run_definition_step(job, workspace, FSC_PIXEL_STEP, cpu, error);
}
