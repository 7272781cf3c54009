#include "filters/mask_morphology/lower.h"

#include <string.h>

/* A larger rectangle is two steps, a column and a row, or its definition would cost its area. */
enum { LARGEST_WHOLE_RECTANGLE = 4 };

extern const fsc_kernel fsc_mask_morphology_kernel;

static bool append(void *settings, const void *next)
{
    fsc_mask_steps *list = settings;
    const fsc_mask_steps *more = next;
    if (list->count + more->count > FSC_MAX_MASK_STEPS ||
        list->reach_x + more->reach_x > FSC_MAX_MASK_REACH ||
        list->reach_y + more->reach_y > FSC_MAX_MASK_REACH) {
        return false;
    }
    memcpy(list->steps + list->count, more->steps, (size_t)more->count * sizeof *more->steps);
    list->count += more->count;
    list->reach_x += more->reach_x;
    list->reach_y += more->reach_y;
    return true;
}

void fsc_lower_mask_morphology(fsc_lowering *lowering, const fsc_morphology_settings *settings)
{
    static const fsc_operation operation = {
        .kernel = &fsc_mask_morphology_kernel, .writes_mask = true, .append = append};
    const uint8_t radius = (uint8_t)settings->radius;
    fsc_mask_steps list;
    memset(&list, 0, sizeof list);
    list.count = 1;
    list.reach_x = list.reach_y = radius;
    list.steps[0] = (fsc_mask_step){.erode = settings->erode, .rows = radius};
    if (!settings->rect) {
        memcpy(list.steps[0].half_widths, settings->half_widths, sizeof settings->half_widths);
    } else if (radius <= LARGEST_WHOLE_RECTANGLE) {
        memset(list.steps[0].half_widths, radius, radius + 1U);
    } else {
        list.steps[list.count++] =
            (fsc_mask_step){.erode = settings->erode, .half_widths = {radius}};
    }
    fsc_lower_pass(lowering, operation, &list, sizeof list);
}
