// Box, by whichever of three kernels is quickest at the radius.
#include "kernels/box/running_box.h"
#include "kernels/box/strip_means.cuh"
#include "kernels/common/separable.h"

namespace
{

constexpr int ROWS = 4;
constexpr int LARGEST_SEPARABLE_RADIUS = 40;

template <int Radius, int Channels>
__global__ __launch_bounds__(STRIP_THREADS) void small_box(const SmallBox box)
{
    const Strip strip(ROWS, Radius);
    Quad means[ROWS];
    find_strip_means<Radius, Channels>(box, strip.x, strip.y, means);
    constexpr Alpha alpha = Channels == 4 ? Alpha::Given : Alpha::Kept;
    if (strip.stores) {
        store_quads<alpha, ROWS, 1, 0>(box.frames, strip.x, strip.y, means);
    }
}

template <int Radius>
int launch_small_box(const fsc_cuda_job *job)
{
    return launch_strips(job->job.opaque ? small_box<Radius, 3> : small_box<Radius, 4>, job, ROWS,
                         Radius, small_box_of(job));
}

size_t box_workspace(const fsc_job *job)
{
    const int radius = static_cast<const fsc_box_settings *>(job->settings)->radius;
    return radius > LARGEST_SEPARABLE_RADIUS
               ? running_box_workspace(job->source.width, job->source.height)
               : 0;
}

int launch_box(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const int radius = settings.radius;
    if (radius > LARGEST_SEPARABLE_RADIUS) {
        return launch_running_box(job);
    }
    if (radius <= LARGEST_STRIP_RADIUS) {
        return radius == 1 ? launch_small_box<1>(job) : launch_small_box<2>(job);
    }
    Separable filter = {};
    filter.radius = radius;
    filter.border = settings.border;
    filter.premultiply = settings.premultiply;
    filter.unpremultiply = settings.unpremultiply;
    return launch_separable(job, filter);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_box_cuda = {launch_box, box_workspace};
