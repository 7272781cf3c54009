// crop, flip, right angles and nearest on 16 bits and floats: one channel, or four as one access.
#include "kernels/move/moving.cuh"

namespace
{

bool has_aligned_pixels(const fsc_plane &plane)
{
    return has_aligned_rows(plane, fsc_pixel_bytes(plane.layout, plane.sample));
}

bool takes(const fsc_job *job)
{
    const fsc_plane &source = job->source;
    return fsc_job_is_deep_grey(job) ||
           (source.layout == job->destination.layout && source.channels == 4 &&
            !fsc_layout_is_planar(source.layout) && has_aligned_pixels(source) &&
            has_aligned_pixels(job->destination));
}

int launch_deep(const fsc_cuda_job *job)
{
    const auto run = [&](const auto &pixels) { return launch_move(job, pixels); };
    if (job->job.source.channels == 1) {
        return with_deep_grey_pixels(job, run);
    }
    return has_floats(job) ? run(PlainPixels<float4>(job->job)) : run(PlainPixels<uint2>(job->job));
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_move_deep_cuda = {launch_deep, nullptr, takes};
