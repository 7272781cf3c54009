// A small box and then Sobel, as one strip. A lane blurs two rows more than it stores, and the halo
// of both fits in the quad at each end of the warp.
#include "backends/cuda/joins.h"
#include "kernels/box/strip_means.cuh"
#include "kernels/sobel/edges.cuh"

extern "C" const fsc_cuda_tuned fsc_box_cuda;
extern "C" const fsc_cuda_tuned fsc_sobel_cuda;

namespace
{

constexpr int ROWS = 4;

struct BothWork {
    SmallBox box;
    SobelWork sobel;
};

template <int Radius>
__global__ __launch_bounds__(STRIP_THREADS) void box_then_sobel(const BothWork work)
{
    const Strip strip(ROWS, Radius + 1);
    Quad means[ROWS + 2];
    find_strip_means<Radius, 3>(work.box, strip.x, strip.y - 1, means);
    Quad edges[ROWS];
    find_edges(work.sobel, means, LUMA, edges);
    if (strip.stores) {
        store_levels<ROWS>(work.sobel.frames, strip.x, strip.y, edges);
    }
}

// Sobel's border is the blur's result, reflected. That is also the blur of the reflected source, so
// the edges need no care; it is not so for a replicated border.
bool takes(const fsc_job *first, const fsc_job *second)
{
    const auto &box = *static_cast<const fsc_box_settings *>(first->settings);
    const auto &sobel = *static_cast<const fsc_sobel_settings *>(second->settings);
    const bool no_tables = !first->after->has_colour_table && !first->after->has_grey_table &&
                           fsc_point_is_identity(second->before);
    return box.radius <= LARGEST_STRIP_RADIUS && !sobel.per_channel && first->opaque && no_tables &&
           box.border == FSC_BORDER_REFLECT && sobel.border == FSC_BORDER_REFLECT;
}

int launch_both(const fsc_cuda_job *first, const fsc_cuda_job *second)
{
    const int radius = settings_of<fsc_box_settings>(first).radius;
    const BothWork work = {small_box_of(first), sobel_work_of(second)};
    return launch_strips(radius == 1 ? box_then_sobel<1> : box_then_sobel<2>, second, ROWS,
                         radius + 1, work);
}

} // namespace

extern "C" const fsc_cuda_join fsc_box_then_sobel = {&fsc_box_cuda, &fsc_sobel_cuda, takes,
                                                     launch_both};
