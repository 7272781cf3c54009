// Unsharp masking, on the separable kernel.
#include "kernels/gaussian/launch.h"

namespace
{

int launch_unsharp(const fsc_cuda_job *job)
{
    return launch_taps(job, Finish::Unsharp);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_unsharp_cuda = {launch_unsharp};
