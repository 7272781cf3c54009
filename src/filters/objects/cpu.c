/* objects and fill_holes. Each piece's note is its summary, and the roots' then take in the rest.
 */
#include "backends/cpu/rows.h"
#include "backends/cpu/vector.h"
#include "filters/objects/labelling.h"
#include "kernels/objects/settings.h"

/* Wider stores would seldom fit in a cache line, which short runs would pay for. */
enum { STORE_BYTES = 16 };

static uint32_t with_part(uint32_t summary, uint32_t part)
{
    return (summary + (part & ~FSC_AT_EDGE)) | (part & FSC_AT_EDGE);
}

static void summarise_band(const fsc_task *task)
{
    const fsc_labelling labels = *(const fsc_labelling *)task->data;
    const fsc_plane *mask = &labels.job->source;
    const uint32_t *first_piece = labels.first_piece + task->index;
    uint32_t *summaries = labels.notes + first_piece[0];
    memset(summaries, 0, (first_piece[1] - first_piece[0]) * sizeof *summaries);
    for (int y = fsc_band_top(&labels, task->index); y < fsc_band_top(&labels, task->index + 1);
         y++) {
        const bool outer_row = y == 0 || y == mask->height - 1;
        for (size_t run = labels.first_run[y], last = labels.first_run[y + 1]; run < last; run++) {
            const int start = labels.ends[2 * run];
            const int end = labels.ends[2 * run + 1];
            const bool at_edge = outer_row || start == 0 || end == mask->width;
            uint32_t *summary = summaries + labels.piece[run];
            *summary = with_part(*summary, (uint32_t)(end - start) | (at_edge ? FSC_AT_EDGE : 0));
        }
    }
}

/* Runs are painted from the left in whole stores, and one more store repairs the overshoot. */
static void paint_band(const fsc_task *task)
{
    const fsc_labelling labels = *(const fsc_labelling *)task->data;
    const fsc_objects_settings rule = *(const fsc_objects_settings *)labels.job->settings;
    const int width = labels.job->source.width;
    const fsc_row row = {.planes = task->scratch, .colours = 1};
    const uint32_t *roots = labels.root + labels.first_piece[task->index];
    const uint8_t between = rule.holes ? UINT8_MAX : 0;
    for (int y = fsc_band_top(&labels, task->index); y < fsc_band_top(&labels, task->index + 1);
         y++) {
        memset(row.planes, between, (size_t)width);
        for (size_t run = labels.first_run[y], last = labels.first_run[y + 1]; run < last; run++) {
            const uint8_t level =
                fsc_is_chosen(rule, labels.notes[roots[labels.piece[run]]]) ? UINT8_MAX : 0;
            const int end = labels.ends[2 * run + 1];
            for (int x = labels.ends[2 * run]; x < end; x += STORE_BYTES) {
                memset(row.planes + x, level, STORE_BYTES);
            }
            memset(row.planes + end, between, STORE_BYTES);
        }
        fsc_row_store(labels.job, &row, 0, y, width);
    }
    fsc_finish_streaming();
}

FSC_TUNED_CPU(objects)
{
    const fsc_objects_settings *rule = job->settings;
    fsc_labelling labels = {.job = job, .background = rule->holes};
    fsc_status status = fsc_label_runs(&labels, cpu, error);
    if (status == FSC_OK) {
        status = fsc_cpu_run(cpu, labels.bands, 0, summarise_band, &labels, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    for (uint32_t piece = 0; piece < labels.first_piece[labels.bands]; piece++) {
        const uint32_t root = labels.root[piece];
        if (root != piece) {
            labels.notes[root] = with_part(labels.notes[root], labels.notes[piece]);
        }
    }
    return fsc_cpu_run(cpu, labels.bands, (size_t)job->source.width + STORE_BYTES, paint_band,
                       &labels, error);
}
