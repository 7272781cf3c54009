#include "filters/descriptor.h"
#include "filters/move/lower.h"
#include "kernels/warp/settings.h"

static void lower_interpolation(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value input = fsc_lowering_input(lowering);
    const double *matrix = lowering->placement.to_input;
    const float black = input.units.range.black;
    fsc_warp_settings settings;
    memset(&settings, 0, sizeof settings);
    memcpy(settings.to_input.at, matrix, sizeof settings.to_input.at);
    settings.black = fsc_lowering_is_whole(lowering)
                         ? rintf(fminf(fmaxf(black, 0), fsc_sample_full(input.sample)))
                         : black;
    settings.perspective = matrix[6] != 0 || matrix[7] != 0;
    settings.weigh = !input.opaque;
    fsc_operation operation = stage->descriptor->operation;
    operation.per_channel = input.opaque;
    fsc_lower_placed_pass(lowering, operation, &settings, sizeof settings);
}

enum { DEGREES, EXPAND };
static const fsc_parameter rotate_parameters[] = {
    [DEGREES] = FSC_REAL("degrees", "How far to turn, clockwise", 90, -360, 360, 1),
    [EXPAND] = {"expand", "Grow to hold the corners, or else keep the size", FSC_PARAMETER_BOOLEAN,
                1, 0, 1, 1, NULL, FSC_SCALE_NONE},
};

static bool is_right_angle(const fsc_stage *stage)
{
    return fmod(stage->values[DEGREES], 90) == 0;
}

static fsc_status place_rotation(const fsc_stage *stage, int width, int height,
                                 fsc_placement *placement, fsc_error *error)
{
    (void)error;
    const double angle = stage->values[DEGREES] * (M_PI / 180);
    const double cosine = is_right_angle(stage) ? rint(cos(angle)) : cos(angle);
    const double sine = is_right_angle(stage) ? rint(sin(angle)) : sin(angle);
    const bool expand = stage->values[EXPAND] != 0;
    const double slack = 1e-6; /* or a rounding error could add a pixel */
    const double across = expand ? ceil(width * fabs(cosine) + height * fabs(sine) - slack) : width;
    const double down = expand ? ceil(width * fabs(sine) + height * fabs(cosine) - slack) : height;
    const double x = (across - 1) / 2;
    const double y = (down - 1) / 2;
    *placement = (fsc_placement){(int64_t)across,
                                 (int64_t)down,
                                 {cosine, sine, (width - 1) / 2.0 - cosine * x - sine * y, -sine,
                                  cosine, (height - 1) / 2.0 + sine * x - cosine * y, 0, 0, 1}};
    return FSC_OK;
}

static void lower_rotation(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value input = fsc_lowering_input(lowering);
    const bool fits = stage->values[EXPAND] != 0 || input.width == input.height ||
                      fmod(stage->values[DEGREES], 180) == 0;
    if (is_right_angle(stage) && fits) {
        fsc_lower_exact_move(stage, lowering);
    } else {
        lower_interpolation(stage, lowering);
    }
}

const fsc_descriptor fsc_rotate_filter = {
    .filter = {"rotate", "Turn by any angle", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(rotate_parameters),
               1},
    .group = FSC_GROUP_GEOMETRY,
    .keywords = "rotation straighten deskew",
    .parameters = rotate_parameters,
    .operation = {.kernel = &fsc_warp_kernel, .keeps_no_data = true},
    .place = place_rotation,
    .lower = lower_rotation,
};

#define COORDINATE(name, help) FSC_REAL(name, help, 0, -100000, 100000, 1)
enum { CORNERS = 4, WIDTH = 2 * CORNERS, HEIGHT };
static const fsc_parameter warp_parameters[] = {
    COORDINATE("x1", "The column of the corner that becomes the top left"),
    COORDINATE("y1", "The row of the top left corner"),
    COORDINATE("x2", "The column of the top right corner"),
    COORDINATE("y2", "The row of the top right corner"),
    COORDINATE("x3", "The column of the bottom right corner"),
    COORDINATE("y3", "The row of the bottom right corner"),
    COORDINATE("x4", "The column of the bottom left corner"),
    COORDINATE("y4", "The row of the bottom left corner"),
    [WIDTH] =
        FSC_INTEGER("width", "Of the result; 0 takes it from the corners", 0, 0, FSC_MAX_SIDE, 16),
    [HEIGHT] =
        FSC_INTEGER("height", "Of the result; 0 takes it from the corners", 0, 0, FSC_MAX_SIDE, 16),
};

typedef struct corner {
    double x, y;
} corner;

static bool has_corners(const fsc_stage *stage)
{
    bool any = false;
    for (int index = 0; index < 2 * CORNERS; index++) {
        any |= stage->values[index] != 0;
    }
    return any;
}

/* Twice the area between a corner and its two neighbours: negative if the outline turns left there.
 */
static double turn_at(const corner corners[CORNERS], int index)
{
    const corner before = corners[(index + CORNERS - 1) % CORNERS];
    const corner here = corners[index];
    const corner after = corners[(index + 1) % CORNERS];
    return (here.x - before.x) * (after.y - here.y) - (here.y - before.y) * (after.x - here.x);
}

/* This is no rule of the descriptor's, since corners are edited one at a time. A turn that is
 * minute beside the others would put the horizon within rounding of the result. */
static fsc_status check_convex(const corner corners[CORNERS], fsc_error *error)
{
    const double whole = turn_at(corners, 0) + turn_at(corners, 2);
    for (int index = 0; index < CORNERS; index++) {
        if (!(turn_at(corners, index) * whole > 1e-6 * whole * whole)) {
            return fsc_fail(
                error, FSC_ERROR_CONFIG,
                "the corners are not a convex quadrilateral, at corner %d (%g,%g); give "
                "all four, clockwise from the top left",
                index + 1, corners[index].x, corners[index].y);
        }
    }
    return FSC_OK;
}

static double distance(corner from, corner to)
{
    return hypot(to.x - from.x, to.y - from.y);
}

static int64_t side_of(double given, double one_edge, double other_edge)
{
    return (int64_t)(given > 0 ? given : rint(fmax(one_edge, other_edge)) + 1);
}

/* A corner's w is in proportion to the turn at the corner opposite. The matrix follows from three
 * of them, as (wx, wy, w) is linear along the result's top and left sides. */
static fsc_status place_warp(const fsc_stage *stage, int width, int height,
                             fsc_placement *placement, fsc_error *error)
{
    corner at[CORNERS] = {{0, 0}, {width - 1, 0}, {width - 1, height - 1}, {0, height - 1}};
    double right_w = 1;
    double bottom_w = 1;
    if (has_corners(stage)) {
        for (int index = 0; index < CORNERS; index++) {
            at[index] = (corner){stage->values[2 * index], stage->values[2 * index + 1]};
        }
        const fsc_status status = check_convex(at, error);
        if (status != FSC_OK) {
            return status;
        }
        right_w = turn_at(at, 3) / turn_at(at, 2);
        bottom_w = turn_at(at, 1) / turn_at(at, 2);
    }
    const int64_t across =
        side_of(stage->values[WIDTH], distance(at[0], at[1]), distance(at[3], at[2]));
    const int64_t down =
        side_of(stage->values[HEIGHT], distance(at[0], at[3]), distance(at[1], at[2]));
    if (!has_corners(stage) && across == width && down == height) {
        *placement = (fsc_placement){width, height, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
        return FSC_OK;
    }
    const double right = fmax((double)across - 1, 1);
    const double bottom = fmax((double)down - 1, 1);
    *placement = (fsc_placement){
        across,
        down,
        {(at[1].x * right_w - at[0].x) / right, (at[3].x * bottom_w - at[0].x) / bottom, at[0].x,
         (at[1].y * right_w - at[0].y) / right, (at[3].y * bottom_w - at[0].y) / bottom, at[0].y,
         (right_w - 1) / right, (bottom_w - 1) / bottom, 1}};
    return FSC_OK;
}

static void lower_warp(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value input = fsc_lowering_input(lowering);
    if (has_corners(stage) || lowering->placement.width != input.width ||
        lowering->placement.height != input.height) {
        lower_interpolation(stage, lowering);
    }
}

const fsc_descriptor fsc_warp_filter = {
    .filter = {"warp", "Straighten four corners into a rectangle", FSC_FILTER_WHOLE_FRAME,
               FSC_COUNT(warp_parameters), 1},
    .group = FSC_GROUP_GEOMETRY,
    .keywords = "perspective keystone homography document",
    .parameters = warp_parameters,
    .operation = {.kernel = &fsc_warp_kernel, .keeps_no_data = true},
    .place = place_warp,
    .lower = lower_warp,
};
