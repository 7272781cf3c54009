#include "filters/descriptor.h"
#include "filters/move/lower.h"
#include "kernels/move/settings.h"

static void lower_move(fsc_lowering *lowering, fsc_walk columns, fsc_walk rows, bool transposed)
{
    fsc_move_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.columns = columns;
    settings.rows = rows;
    settings.transposed = transposed;
    fsc_value value = fsc_lowering_input(lowering);
    const fsc_operation operation = {.kernel = &fsc_move_kernel,
                                     .keeps_mask = true,
                                     .keeps_no_data = true,
                                     .per_channel = value.opaque};
    if (value.sample == FSC_SAMPLE_U8 || fsc_layout_is_planar(value.layout)) {
        fsc_lower_placed_pass(lowering, operation, &settings, sizeof settings);
        return;
    }
    /* Deep pixels move whole, with no need to split their channels. */
    value.width = (int)lowering->placement.width;
    value.height = (int)lowering->placement.height;
    fsc_lower_pass_to(lowering, operation, &settings, sizeof settings, &value);
}

void fsc_lower_exact_move(const fsc_stage *stage, fsc_lowering *lowering)
{
    (void)stage;
    const fsc_value input = fsc_lowering_input(lowering);
    const fsc_placement *placement = &lowering->placement;
    const double *matrix = placement->to_input;
    const bool unchanged = matrix[0] == 1 && matrix[4] == 1 && placement->width == input.width &&
                           placement->height == input.height;
    if (!unchanged) {
        lower_move(lowering, (fsc_walk){matrix[0] + matrix[1], (int)matrix[2], input.width - 1},
                   (fsc_walk){matrix[3] + matrix[4], (int)matrix[5], input.height - 1},
                   matrix[0] == 0);
    }
}

void fsc_lower_nearest(fsc_lowering *lowering, double column_step, double row_step)
{
    const fsc_value input = fsc_lowering_input(lowering);
    lower_move(lowering, (fsc_walk){column_step, 0, input.width - 1},
               (fsc_walk){row_step, 0, input.height - 1}, false);
}

enum { X, Y, WIDTH, HEIGHT };
static const fsc_parameter crop_parameters[] = {
    [X] = FSC_INTEGER("x", "The first column to keep", 0, 0, FSC_MAX_SIDE - 1, 1),
    [Y] = FSC_INTEGER("y", "The first row to keep", 0, 0, FSC_MAX_SIDE - 1, 1),
    [WIDTH] = FSC_INTEGER("width", "Columns to keep; 0 is to the edge", 0, 0, FSC_MAX_SIDE, 1),
    [HEIGHT] = FSC_INTEGER("height", "Rows to keep; 0 is to the edge", 0, 0, FSC_MAX_SIDE, 1),
};

static int cut_to(double wanted, int room)
{
    return wanted == 0 ? room : fsc_min((int)wanted, room);
}

static fsc_status place_crop(const fsc_stage *stage, int width, int height,
                             fsc_placement *placement, fsc_error *error)
{
    const int x = (int)stage->values[X];
    const int y = (int)stage->values[Y];
    if (x >= width || y >= height) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the crop is empty, since it starts at %d,%d and the image is only %dx%d",
                        x, y, width, height);
    }
    *placement = (fsc_placement){cut_to(stage->values[WIDTH], width - x),
                                 cut_to(stage->values[HEIGHT], height - y),
                                 {1, 0, x, 0, 1, y, 0, 0, 1}};
    return FSC_OK;
}

const fsc_descriptor fsc_crop_filter = {
    .filter = {"crop", "Keep a rectangle", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(crop_parameters), 0},
    .group = FSC_GROUP_GEOMETRY,
    .keywords = "cut trim region",
    .parameters = crop_parameters,
    .operation = {.kernel = &fsc_move_kernel},
    .place = place_crop,
    .lower = fsc_lower_exact_move,
};

enum { HORIZONTAL, VERTICAL, BOTH };
static const char *const axes[] = {
    [HORIZONTAL] = "horizontal", [VERTICAL] = "vertical", [BOTH] = "both", NULL};
static const fsc_parameter flip_parameters[] = {
    FSC_CHOICE("axis", "Swap left and right, top and bottom, or both", axes),
};

static fsc_status place_flip(const fsc_stage *stage, int width, int height,
                             fsc_placement *placement, fsc_error *error)
{
    (void)error;
    const bool across = stage->values[0] != VERTICAL;
    const bool down = stage->values[0] != HORIZONTAL;
    *placement = (fsc_placement){width,
                                 height,
                                 {across ? -1 : 1, 0, across ? width - 1 : 0, 0, down ? -1 : 1,
                                  down ? height - 1 : 0, 0, 0, 1}};
    return FSC_OK;
}

const fsc_descriptor fsc_flip_filter = {
    .filter = {"flip", "Mirror the image", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(flip_parameters), 0},
    .group = FSC_GROUP_GEOMETRY,
    .keywords = "reflect horizontal vertical",
    .parameters = flip_parameters,
    .operation = {.kernel = &fsc_move_kernel},
    .place = place_flip,
    .lower = fsc_lower_exact_move,
};
