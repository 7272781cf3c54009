#include "io/user_filters/transparency.h"

static bool are_rows_clear(fsc_context *context, const fsc_input *picture, int top, int count)
{
    const int width = picture->frame.width;
    const fsc_run_options options = {.size = sizeof options, .source_units = picture->units};
    fsc_frame rows;
    fsc_frame copy = {0};
    bool clear =
        !(fsc_frame_crop(&picture->frame, 0, top, width, count, &rows, NULL) ||
          fsc_frame_create_as(NULL, width, count, fsc_format_of(FSC_LAYOUT_RGBA, FSC_SAMPLE_U8),
                              FSC_MEMORY_HOST, &copy, NULL) ||
          fsc_run(context, NULL, &rows, &copy, &options, NULL));
    for (int y = 0; clear && y < count; y++) {
        const uint8_t *row = (const uint8_t *)copy.pixels + (ptrdiff_t)y * (ptrdiff_t)copy.stride;
        for (int x = 0; x < width; x++) {
            clear &= row[4 * x + 3] == 0;
        }
    }
    fsc_frame_destroy(&copy);
    return clear;
}

/* One row nearly always settles it, and spares copying the picture from its device. */
bool transparency_is_total(fsc_context *context, const fsc_input *picture)
{
    const int height = picture->frame.height;
    return are_rows_clear(context, picture, height / 2, 1) &&
           are_rows_clear(context, picture, 0, height);
}
