/* canny, to find edges
 *
 * Keeps the ridges of the luma's Sobel gradient that are above `low` and are joined, through any
 * of eight neighbours and over any distance, to one above `high`. Reversed thresholds are swapped.
 * It does not blur first, so put a `gaussian` before it on a noisy image.
 *
 * OpenCV: `Canny(luma, low, high, L2gradient=(norm == "l2"))`
 *
 * Example: `canny=100:250` */
#include "kernels/canny/settings.h"
#include "kernels/common/derivatives.h"
#include "kernels/common/union_find.h"

#define HAS_STEPS

typedef fsc_canny_settings settings;

/* The workspace is a union-find. Node 0 stands for every pixel above `high`, and each pixel has a
 * node after it, which is used if the pixel is on a ridge. An edge is a pixel in node 0's set. */
enum { STRONG = 0 };
#define NOT_ON_RIDGE UINT32_MAX

enum { FIND_RIDGES, JOIN_NEIGHBOURS };

/* Doubles hold the products of 16-bit gradients exactly. */
typedef struct gradient {
    double across;
    double down;
    double size; /* squared for L2, as the thresholds are */
} gradient;

FUNCTION bool is_inside(const image *source, int x, int y)
{
    return x >= 0 && x < source->width && y >= 0 && y < source->height;
}

/* Its size is 0 outside the frame. */
FUNCTION gradient gradient_at(const image *source, int x, int y, bool l2)
{
    const derivatives slope = derivatives_at(source, x, y, FSC_BORDER_REPLICATE, true);
    const double across = slope.across.r;
    const double down = slope.down.r;
    const double size = l2 ? across * across + down * down : fabs(across) + fabs(down);
    const gradient found = {across, down, is_inside(source, x, y) ? size : 0};
    return found;
}

/* Whether the gradient is larger than at the two neighbours that it points between, its direction
 * being rounded to 45 degrees. Of two equal pixels in a row or a column, the first is the ridge. */
FUNCTION bool is_ridge(const image *source, int x, int y, gradient here, bool l2)
{
    const double run = fabs(here.across);
    const double rise = fabs(here.down) * (1 << FSC_CANNY_SHIFT);
    const bool level = rise < run * FSC_CANNY_TAN_22;
    const bool upright = rise > run * (FSC_CANNY_TAN_22 + (2 << FSC_CANNY_SHIFT)); /* tan 67.5 */
    const int diagonal = (here.across < 0) == (here.down < 0) ? 1 : -1;
    const int dx = level ? 1 : (upright ? 0 : diagonal);
    const int dy = level ? 0 : 1;
    const double before = gradient_at(source, x - dx, y - dy, l2).size;
    const double after = gradient_at(source, x + dx, y + dy, l2).size;
    return here.size > before && (level || upright ? here.size >= after : here.size > after);
}

FUNCTION uint32_t node_of(const image *source, int x, int y)
{
    return 1 + (uint32_t)index_of(source, x, y);
}

FUNCTION bool has_ridge(const operands *in, int x, int y)
{
    GLOBAL uint32_t *parents = (GLOBAL uint32_t *)in->workspace;
    return is_inside(&in->source, x, y) &&
           shared_read(parents + node_of(&in->source, x, y)) != NOT_ON_RIDGE;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_extent frame = {in->source.width, in->source.height};
    const fsc_schedule schedule = {(pixel_count(&in->source) + 1) * sizeof(uint32_t),
                                   {frame, frame}};
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL uint32_t *parents = (GLOBAL uint32_t *)in->workspace;
    const uint32_t node = node_of(&in->source, x, y);
    if (step == FIND_RIDGES) {
        const gradient here = gradient_at(&in->source, x, y, given->l2);
        const bool ridge = here.size > given->low &&
                           !isnan(luma(&in->source, inside(&in->source, x, y))) &&
                           is_ridge(&in->source, x, y, here, given->l2);
        parents[node] = !ridge ? NOT_ON_RIDGE : (here.size > given->high ? (uint32_t)STRONG : node);
        return;
    }
    /* The four neighbours that come earlier in reading order. The others join this pixel. */
    for (int neighbour = 0; neighbour < 4 && has_ridge(in, x, y); neighbour++) {
        const int there_x = x + neighbour % 3 - 1;
        const int there_y = y + neighbour / 3 - 1;
        if (has_ridge(in, there_x, there_y)) {
            join_sets(parents, node, node_of(&in->source, there_x, there_y));
        }
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    GLOBAL uint32_t *parents = (GLOBAL uint32_t *)in->workspace;
    const bool edge =
        has_ridge(in, x, y) && find_root(parents, node_of(&in->source, x, y)) == STRONG;
    return black_or_white(in, edge, inside(&in->source, x, y).a);
}
